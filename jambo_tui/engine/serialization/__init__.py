"""A state as plain data: positions and pickles."""
