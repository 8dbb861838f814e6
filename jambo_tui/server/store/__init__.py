"""What the server keeps on disk: a SQLite database, and a folder for each player."""
