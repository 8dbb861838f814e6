"""Styled text as a terminal's escape codes, and whether a terminal can show Unicode."""

from collections.abc import Callable, Mapping

from jambo_tui.text.spans import Span

Encoded = tuple[str, str]  # text, and the codes of its colours and attributes


class Stretch:
    """Adjacent cells in one row."""

    def __init__(self, x: int, y: int, width: int, spans: list[Span]) -> None:
        self.x, self.y, self.width = x, y, width
        self.spans = spans


def encode_stretches(
    stretches: list[Stretch],
    left: int,
    top: int,
    encode: Callable[[list[Span]], list[Encoded]],
    codes_by_style: dict[str, str] | None,
) -> str:
    """Each goes to its place. Pass `codes_by_style`, as a cache, if `encode` ignores the text."""
    # Stretches in one style, such as the sides of a card, share its colour codes.
    by_codes: dict[str, list[Encoded]] = {}
    for stretch in stretches:
        if codes_by_style is None:
            pieces = encode(stretch.spans)
        else:
            pieces = []
            for text, style in stretch.spans:
                if style not in codes_by_style:
                    codes_by_style[style] = encode([(text, style)])[0][1]
                pieces.append((text, codes_by_style[style]))
        codes = pieces[0][1]
        group = by_codes.setdefault(codes, [])
        group.append((f"\x1b[{top + stretch.y + 1};{left + stretch.x + 1}H", codes))
        group.extend(pieces)
    return joined([piece for group in by_codes.values() for piece in group])


def joined(pieces: list[Encoded]) -> str:
    output, current = [], ""
    for text, codes in pieces:
        output.append(text if codes == current else f"\x1b[0;{codes or '0'}m{text}")
        current = codes
    return "".join(output) + ("\x1b[m" if current else "")


def lacks_unicode(term: str, variables: Mapping[str, str]) -> bool:
    """A locale that names no charset says nothing: containers have one, in modern terminals."""
    locale = variables.get("LC_ALL") or variables.get("LC_CTYPE") or variables.get("LANG") or ""
    charset = locale.partition(".")[2].lower().replace("-", "")
    return not charset.startswith("utf8") if charset else term.startswith("vt")
