"""How the window is shared out."""

from itertools import combinations, pairwise, product

import pytest
from textual.geometry import Region

from jambo_tui.ui.table.layout import Contents, Demand, arrange, heights_for
from jambo_tui.ui.table.player_panes import best_stand_size


def test_no_part_jumps_as_the_window_grows():
    for lower, taller in pairwise(map(heights_for, range(22, 100))):
        assert taller.total == lower.total + 1
        assert all(0 <= new - old <= 1 for old, new in zip(lower[:3], taller[:3], strict=True))
        assert abs(taller.prompt - lower.prompt) <= 1


@pytest.mark.parametrize("demand", [Demand(), Demand(10, 14), Demand(99, 99)], ids=str)
@pytest.mark.parametrize("stall", [Contents(), Contents(2, 1), Contents(5, 3)], ids=str)
def test_the_parts_fill_the_window_and_every_stand_has_room(stall, demand):
    for width, height in product((80, 93, 120, 179, 180, 300), (22, 23, 26, 34, 41, 70)):
        window = Region(0, 0, width, height)
        far, near, *rest = arrange(window, (Contents(), stall), demand)
        parts = [part for part in (*far, *near, *rest) if part]
        assert all(window.contains_region(part) for part in parts)
        assert not any(one.overlaps(other) for one, other in combinations(parts, 2))
        assert window.area - sum(part.area for part in parts) < 2 * height  # the gutters
        assert best_stand_size(stall.small_stands, *near.stands.size) is not None
        assert near.utilities or not stall.utilities
