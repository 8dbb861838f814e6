"""The exact solver for a last turn."""
