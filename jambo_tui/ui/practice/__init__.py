"""The screens for puzzles, and for learning from one's own games."""
