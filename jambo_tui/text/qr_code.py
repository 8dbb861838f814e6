"""A link as a QR code, in block characters or as an SVG path."""

from functools import lru_cache
from itertools import groupby

import segno

QUIET_ZONE = 4  # modules around a code, by the standard. Phones read it with fewer.
_BLOCKS = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}  # by which halves are dark


def block_rows(link: str, border: int = QUIET_ZONE) -> list[str]:
    """Two modules to a character. Its light parts are drawn, so it is for a dark background."""
    rows = [*_code(link).matrix_iter(border=border)]
    rows.append(rows[-1])
    return [
        "".join(_BLOCKS[halves] for halves in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]


@lru_cache(maxsize=256)
def svg_path(link: str) -> tuple[int, str]:
    """The side of the square with its quiet zone, and the dark modules as a path to fill."""
    rows, parts = [*_code(link).matrix_iter(border=QUIET_ZONE)], []
    for y, row in enumerate(rows):
        x = 0
        for is_dark, run in groupby(row):
            width = len([*run])
            parts += [f"M{x} {y}h{width}v1h-{width}z"] * is_dark
            x += width
    return len(rows), "".join(parts)


@lru_cache(maxsize=256)  # making one takes milliseconds, and a page is drawn many times
def _code(link: str) -> segno.QRCode:
    return segno.make_qr(link, error="L")
