"""The screens of games between people: their list, their table and their result."""
