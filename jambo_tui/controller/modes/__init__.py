"""What is going on at a table. Each mode puts its questions through a `TableController`."""
