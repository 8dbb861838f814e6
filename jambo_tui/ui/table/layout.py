"""Where each part of the table goes. Every row and column of a window is given to some part."""

import functools
from collections import Counter
from itertools import chain, cycle
from typing import NamedTuple

from textual.geometry import Region, Size

from jambo_tui.engine.core.state import MAX_UTILITIES
from jambo_tui.ui.cards.card_art import LOWEST, width_for
from jambo_tui.ui.table.player_panes import (
    UTILITY_LIST_WIDTH,
    UTILITY_WIDTH,
    best_stand_size,
    width_in_one_row,
)


class Heights(NamedTuple):
    stall: int  # a player's stands and utilities; there are two, each under a banner
    market: int
    hand: int
    prompt: int

    @property
    def board(self) -> int:
        return 2 * (1 + self.stall) + self.market

    @property
    def total(self) -> int:
        return self.board + self.hand + self.prompt


class Demand(NamedTuple):
    """The rows that the prompt asks for."""

    needed: int = 0
    wanted: int = 0


class Contents(NamedTuple):
    """What a player has."""

    small_stands: int = 0
    utilities: int = 0
    has_cards: bool = True


class Side(NamedTuple):
    banner: Region
    stands: Region
    utilities: Region


class Regions(NamedTuple):
    far: Side
    near: Side
    market: Region
    log: Region
    hand: Region
    guide: Region
    prompt: Region


_LEAST = Heights(stall=1, market=2, hand=LOWEST, prompt=7)
# Who gets each further row. The lines end at windows of 24, 30, 35, 45 and 55 rows.
_GROWTH = """
    stall stall prompt
    hand hand stall hand market
    stall stall hand
    market market hand hand stall hand hand prompt prompt
    market market stall hand stall hand stall
    market hand stall market hand prompt market prompt
""".split()  # noqa: SIM905
_LEAST_USUAL_STALL = 2  # of a stall's rows, the last goes only to what the prompt needs
_LEAST_LISTED_HAND = 2
_LONG_LOG = Size(180, 40)  # from here on, the log runs down the whole side


@functools.cache
def heights_for(rows: int) -> Heights:
    """The usual heights. An odd row that the two stalls cannot share goes to the prompt."""
    grown, spare = Counter(_LEAST._asdict()), rows - _LEAST.total
    for part in chain(_GROWTH, cycle(("stall", "market"))):
        cost = 2 if part == "stall" else 1
        if cost > spare:
            break
        grown[part] += 1
        spare -= cost
    grown["prompt"] += max(0, spare)
    return Heights(**grown)


def log_width(size: Size) -> int:
    return min(64, 28 + (size.width - 80) // 5)


def lower_width(size: Size) -> int:
    """The width of the hand and the prompt."""
    is_long = size.width >= _LONG_LOG.width and size.height >= _LONG_LOG.height
    return size.width - log_width(size) - 1 if is_long else size.width


@functools.lru_cache(maxsize=1024)
def arrange(
    area: Region, stalls: tuple[Contents, ...], demand: Demand, guide_rows: int = 0
) -> Regions:
    """The far player's stall comes first."""
    board_width, lower = area.width - log_width(area.size) - 1, lower_width(area.size)
    least_stall = max(_least_stall(board_width, each) for each in stalls)
    heights = _make_room(area.height - guide_rows, demand, least_stall, stalls[1].has_cards)
    board, rest = area.split_horizontal(heights.board)
    far, market = board.split_vertical(board_width)[0].split_horizontal(1 + heights.stall)
    market, near = market.split_horizontal(heights.market)
    hand, rest = rest.split_vertical(lower)[0].split_horizontal(heights.hand)
    guide, prompt = rest.split_horizontal(guide_rows)
    log = (board if lower == area.width else area).split_vertical(board_width + 1)[1]
    return Regions(_side(far, stalls[0]), _side(near, stalls[1]), market, log, hand, guide, prompt)


def _make_room(rows: int, demand: Demand, least_stall: int, has_cards: bool) -> Heights:
    """For a taller prompt, the rest is laid out as it would be in a lower window."""
    heights = heights_for(rows)
    for fewer_rows in range(rows, _LEAST.total - 1, -1):
        lower = heights_for(fewer_rows)
        asked = max(demand) if lower.stall >= _LEAST_USUAL_STALL else demand.needed
        if heights.prompt >= asked or lower.stall < least_stall:
            break
        hand = lower.hand if has_cards else max(1, min(lower.hand, rows - lower.board - asked))
        heights = lower._replace(hand=hand, prompt=rows - lower.board - hand)
    # As a last resort the hand gives up rows, and its cards are listed by name.
    taken = max(0, min(demand.needed - heights.prompt, heights.hand - _LEAST_LISTED_HAND))
    return heights._replace(hand=heights.hand - taken, prompt=heights.prompt + taken)


def _least_stall(width: int, contents: Contents) -> int:
    is_one_row = best_stand_size(contents.small_stands, width, 1) is not None
    return (1 if is_one_row else 2) + (contents.utilities > 0)


def _side(region: Region, contents: Contents) -> Side:
    banner, stall = region.split_horizontal(1)
    if width := _width_for_utilities(stall.size, contents):
        left, right = stall.split_vertical(stall.width - width)
        return Side(banner, left.shrink((0, 1, 0, 0)), right)
    if stall.height >= LOWEST + 4:
        rows = max(LOWEST, stall.height // 2)
    else:
        rows = int(contents.utilities > 0 or stall.height > 2)
    return Side(banner, *stall.split_horizontal(stall.height - rows))


def _width_for_utilities(stall: Size, contents: Contents) -> int:
    """Beside the stands; or 0, if they have to go beneath."""
    spare = stall.width - 1 - width_in_one_row(contents.small_stands, stall.height)
    widths = []
    if stall.height >= LOWEST and spare >= MAX_UTILITIES * UTILITY_WIDTH:
        widths.append(min(spare, MAX_UTILITIES * max(width_for(stall.height), 20)))
    if stall.height >= MAX_UTILITIES:
        widths.append(max(spare, UTILITY_LIST_WIDTH))
    above = best_stand_size(contents.small_stands, stall.width, stall.height - 1)
    least_height = min(above.height, 3 if contents.utilities else 4) if above else 1
    for width in widths:
        rest = stall.width - 1 - width
        size = best_stand_size(contents.small_stands, rest, stall.height)
        if rest >= width_in_one_row(0, 1) and size and size.height >= least_height:
            return width
    return 0
