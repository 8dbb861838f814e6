"""Jambo in the terminal. Only `engine` and `opponents` are public; see docs/bots.md."""
