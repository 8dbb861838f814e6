"""Jambo in the terminal. The public names are those in docs/bots.md."""
