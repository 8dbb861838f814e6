from itertools import product

from jambo_tui.engine.core import wares


def test_ware_arithmetic_agrees_with_counting():
    assert wares.size_of(wares.FULL_SUPPLY) == 36
    for have, want in product(product((0, 1, 6), repeat=3), repeat=2):
        lacking = [max(0, wanted - had) for had, wanted in zip(have, want, strict=True)]
        had, wanted, gaps = (
            sum(count * ware.one for count, ware in zip(counts, wares.WARES[1::2], strict=True))
            for counts in (have, want, lacking)
        )
        assert (wares.lacking(had, wanted), wares.shortfall(had, wanted)) == (gaps, sum(lacking))
        assert wares.covers(had, wanted) == (gaps == 0)
