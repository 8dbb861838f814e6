"""What the templates of a page need worked out: the shape of a listing, and a graph's points."""

from collections.abc import Sequence

from jambo_tui.page import Graph, Listing, Option, Text, spans_of

_LETTERS_ON_A_PHONE = 38
_LEAST_NAME = 10
_LONG_VALUE = 24
_COLUMN_GAP = 2
_TICK_GAP = 22  # percent of the graph's width


def main_column(listing: Listing) -> int:
    """The one that names a row."""
    cells = zip(listing.columns, listing.rows[0].cells, strict=False)
    naming = (not (column.is_number or is_aside(cell)) for column, cell in cells)
    return next((at for at, is_name in enumerate(naming) if is_name), 0)


def fits_a_phone(listing: Listing) -> bool:
    """If not, each row's cells wrap there."""
    widths = [max(map(len, each.title.split()), default=0) * 3 // 4 for each in listing.columns]
    for row in listing.rows:
        if len(row.choices) > 1:
            return False
        for at, cell in enumerate(row.cells):
            widths[at] = max(widths[at], length_of(cell))
    if sum(not each.is_number for each in listing.columns) == 1:  # a long name may wrap
        main = main_column(listing)
        widths[main] = min(widths[main], _LEAST_NAME)
    return sum(widths) + _COLUMN_GAP * (len(widths) - 1) <= _LETTERS_ON_A_PHONE


def is_aside(text: Text) -> bool:
    return all(style == "muted" for _, style in spans_of(text))


def has_long_values(option: Option) -> bool:
    return any(len(each.label) > _LONG_VALUE for each in option.values)


def length_of(text: Text) -> int:
    return sum(len(piece) for piece, _ in spans_of(text))


def is_spaced_code(text: str) -> bool:
    """A game's code is shown as `K 7 M 2 X`, and copied without the spaces."""
    return all(len(word) == 1 for word in text.split())


def graph_x(graph: Graph, number: int) -> float:
    """In percent, from the left."""
    return round(100 * number / max(1, graph.last), 1)


def graph_y(graph: Graph, value: float) -> float:
    """In percent, from the top."""
    share = (graph.top - value) / max(1, graph.top - graph.bottom)
    return round(100 * min(1, max(0, share)), 1)


def graph_points(graph: Graph, values: Sequence[float]) -> str:
    return " ".join(f"{graph_x(graph, at)},{graph_y(graph, v)}" for at, v in enumerate(values))


def graph_ticks(graph: Graph) -> dict[float, str]:
    """Those that have room on a phone, by their place."""
    ticks: dict[float, str] = {}
    for number, label in sorted(graph.ticks.items()):
        if (x := graph_x(graph, number)) >= max(ticks, default=-_TICK_GAP) + _TICK_GAP:
            ticks[x] = label
    return ticks


def graph_in_words(graph: Graph) -> str:
    courses = [
        f"{each.name or 'It'} goes from {each.values[0]:.0f} to {each.values[-1]:.0f}{graph.unit}, "
        f"between {min(each.values):.0f} and {max(each.values):.0f}."
        for each in graph.series
    ]
    return " ".join([f"{graph.title}.", *courses])
