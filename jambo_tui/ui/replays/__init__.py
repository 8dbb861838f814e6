"""The list of saved games, and the viewer."""
