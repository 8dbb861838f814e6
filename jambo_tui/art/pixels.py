"""The notation of the pixel art: a row is a string, with a character for each pixel.

Each picture is a silhouette, so that it needs no colour. `#` stands for the style of what it shows,
such as its ware or kind of card.
"""

from collections.abc import Iterable

Pixels = tuple[str, ...]

BLANK = "."
ACCENTS = {"o": "gold", "~": "silk", "*": "tea", "w": "wood", "+": "salt", "r": "secondary"}


def read_pixel_sheet(sheet: str) -> dict[str, Pixels]:
    """Read rows of pictures that stand side by side, each under its name."""
    pictures: dict[str, Pixels] = {}
    for block in sheet.strip("\n").split("\n\n"):
        names, *rows = map(str.split, block.split("\n"))
        pictures |= zip(names, zip(*rows, strict=True), strict=True)
    return pictures


def doubled(pixels: Iterable[str]) -> Pixels:
    return tuple("".join(2 * each for each in row) for row in pixels for _ in range(2))
