"""What the server keeps on disk: accounts and unfinished games."""
