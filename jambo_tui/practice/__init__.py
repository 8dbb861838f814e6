"""Getting better between games: puzzles, and what the reviews of one's own games teach."""
