"""The server's logic: open tables, games between people, and the club."""
