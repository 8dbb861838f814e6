"""Starting a game, playing it, and its result."""
