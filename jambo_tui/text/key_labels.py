"""How a key is written. Keys go by Textual's names for them."""

from collections.abc import Sequence

# A key and what it does. One with no words shares those of the next.
KeyHints = Sequence[tuple[str, str]]

_LABELS = {
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "escape": "esc",
    "minus": "-",
    "plus": "+",
    "slash": "/",
    "question_mark": "?",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
}


def key_label(key: str) -> str:
    return _LABELS.get(key, key)
