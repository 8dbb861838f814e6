"""Mining puzzles from self-play, and judging a player's moves in them."""
