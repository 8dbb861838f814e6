"""Open tables, and games between people."""
