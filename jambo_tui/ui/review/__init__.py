"""The coach's review of a finished game, and retrying a move."""
