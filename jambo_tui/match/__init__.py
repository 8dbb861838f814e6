"""One running game: who sits where, undo, recording, and thinking in a worker. No Textual."""
