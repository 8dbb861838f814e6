"""The built-in opponents. They register through entry points, like anyone's bot."""
