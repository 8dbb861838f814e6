"""The SQL for all that is between players, apart from their games."""
