"""Text from users and files, made safe to show."""


def printable(text: str, limit: int | None = None) -> str:
    """The text with `?` for each control or invisible character, cut to `limit` if given."""
    return "".join(char if char.isprintable() else "?" for char in text[:limit])
