"""The table in a browser: a third frontend of the table's controller."""
