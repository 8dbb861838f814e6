"""The strategy guide: its figures bear out its advice, and both interfaces show all of it."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from typing import get_args

import pytest
from click.testing import CliRunner

from benchmarks import guide as benchmark
from jambo_tui.coach import guide, guide_figures
from jambo_tui.coach.guide_figures import STAGES, Figures, shipped
from jambo_tui.coach.review import DecisionKind
from jambo_tui.coach.unseen import Use
from jambo_tui.engine.cards.catalog import UTILITIES
from jambo_tui.engine.cards.trade import FIRST_STAND_PRICE, LATER_STAND_PRICE, WARE_CARDS
from jambo_tui.text.manual import read_out
from jambo_tui.text.spans import in_words
from tests.coach.positions import small_budgets
from tests.plain import consoles
from tests.ui.driving import game, using
from tests.ui.review.test_review import reviewing, thrown_away

__all__ = ["small_budgets"]

FIGURES = shipped().figures


def value(name):
    return FIGURES[name].value


def low(name):
    return value(name) - FIGURES[name].margin


def high(name):
    return value(name) + FIGURES[name].margin


def words_of(part):
    return " ".join(map(in_words, read_out([guide.section(part)])))


# If one of these fails after measuring again, reword that part of the guide.


@pytest.mark.parametrize("stage", STAGES)
def test_a_partner_makes_a_card_or_a_ware_worth_more(stage):
    others = set(Use) - {Use.SALE, Use.PAIR, Use.NEAR}
    for partnered in (Use.SALE, Use.PAIR):
        assert low(f"worth/card-{partnered}/{stage}") > max(
            high(f"worth/card-{use}/{stage}") for use in others
        )
    assert low(f"worth/ware-wanted/{stage}") > 1.3 * high(f"worth/ware-spare/{stage}")


@pytest.mark.parametrize("stage", STAGES)
def test_a_big_hand_is_not_wasted(stage):
    assert value(f"worth/card-of-many/{stage}") > 0.8 * value(f"worth/card-of-few/{stage}")


def test_the_cheapest_purchase_with_no_sale_in_sight_breaks_even():
    price = min(card.buy_price for card in WARE_CARDS)
    cost = price + value("worth/card-other-wares/early") + value("worth/action/early")
    assert 3 * value("worth/ware-spare/early") == pytest.approx(cost, abs=0.75)


def test_a_draw_is_a_bargain():
    assert low("worth/card/early") > 2 * high("worth/action/early")
    assert value("drew/early") > value("drew/late") > 0.5


def test_utilities_lose_their_worth_and_sales_keep_theirs():
    for card in UTILITIES:
        assert high(f"worth/{card.name}/late") < low(f"worth/{card.name}/early")
    assert value("worth/card-sale/late") > 0.8 * value("worth/card-sale/early")
    late = sorted(value(f"worth/{card.name}/late") for card in UTILITIES)
    assert late[1] < 1.25 * value("worth/action/late")


def test_a_small_stand_is_no_bargain():
    assert high("worth/stand/early") < FIRST_STAND_PRICE - 1
    assert value("worth/stand/early") < LATER_STAND_PRICE + value("worth/action/early") + 0.5


def test_only_a_small_stand_is_usually_discarded():
    assert all(low(f"kept/{use}/first") > 0.8 for use in (Use.SALE, Use.PAIR, Use.NEAR))
    assert [use for use in Use if value(f"kept/{use}/first") < 0.5] == [Use.STAND]
    assert all(value(f"kept/{use}/third") > 0.7 for use in set(Use) - {Use.STAND})


def test_no_lot_should_go_for_one_gold():
    assert min(low(name) for name in FIGURES if name.startswith("limit/")) > 2


@pytest.mark.parametrize("things", ["gold", "cards", "wares", "utilities", "actions"])
def test_games_played_out_agree_with_the_network(things):
    judged, played = (value(f"check/{things}/{way}") for way in ("judged", "played"))
    assert judged == pytest.approx(played, abs=0.04)


def test_the_text_follows_the_file(monkeypatch):
    other = shipped().model_copy(deep=True)
    other.figures["worth/drums/early"] = guide_figures.Figure(9.87, 0.1, 50)
    monkeypatch.setattr(guide, "shipped", lambda: other)
    assert "Drums: early 9.9 gold" in words_of("utilities")
    assert "Early on, the best is Drums" in words_of("utilities")


def test_a_margin_is_that_of_the_mean_over_games():
    figure = benchmark.ratio([(0, 1), (1, 1)] * 50)
    assert figure == (0.5, pytest.approx(1.96 * 0.5 / 10), 100)
    assert benchmark.ratio([(2, 1), (6, 3)]) == (2, 0, 2)


def test_the_command_writes_a_file_that_the_game_reads(monkeypatch, tmp_path):
    monkeypatch.setattr(benchmark, "PLAYER", "hard")  # which needs no search
    monkeypatch.setattr(benchmark.Turn, "wins", lambda _turn, state: state.player.gold > 25)
    monkeypatch.setattr(benchmark, "ProcessPoolExecutor", ThreadPoolExecutor)
    path = tmp_path / "figures.json"
    result = CliRunner().invoke(benchmark.main, ["--games", "1", "--output", str(path)])
    assert result.exit_code == 0, result.exception
    measured = Figures.model_validate_json(path.read_bytes())
    assert measured.figures.keys() <= FIGURES.keys()
    assert measured.figures["worth/ware/early"].value > 0


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
async def test_no_word_is_cut_off(tmp_path, size):
    async with using(tmp_path, size=size) as user:
        await user.press("r", "u")
        for parts in guide.PAGES.values():
            seen = [user.text]
            while len(seen) < 2 or seen[-1] != seen[-2]:
                await user.press("space")
                seen.append(user.text)
            lines = read_out(map(guide.section, parts))
            written = " ".join("".join(text for text, _ in line) for line in lines)
            shown = set(" ".join(seen).replace(":", " ").split())
            assert set(written.replace(":", " ").split()) <= shown
            await user.press("right")


async def test_it_opens_over_a_game_and_works_by_mouse(tmp_path):
    async with using(tmp_path, game()) as user:
        table = user.text
        await user.press("r")
        await user.click("u guide")
        await user.click("Drawing and bidding")
        assert "When to draw again" in user.text
        await user.press("escape", "escape")
        assert user.text == table


async def test_an_address_opens_at_its_part(tmp_path):
    async with using(tmp_path, lambda session: session.go("guide/wares")) as user:
        assert "Wares: buy with a sale in mind" in user.lines[2]


def test_the_costliest_part_is_that_of_the_greatest_sum():
    def part(*losses):
        faults = [SimpleNamespace(kind=k, verdict=SimpleNamespace(loss=n)) for k, n in losses]
        return guide.costliest_part(faults)

    assert part(("auction", 0.2), ("buying", 0.12), ("selling", 0.11)) == "wares"
    assert part() is None
    assert {part((kind, 0.1)) for kind in get_args(DecisionKind)} <= set(guide.PARTS)


async def test_a_review_links_to_the_part_that_cost_most(tmp_path, small_budgets):
    recorder = thrown_away(tmp_path)
    async with using(tmp_path, reviewing(recorder)) as user:
        await user.until('u The guide has advice on what cost most: "Near the end')
        await user.press("u")
        assert "Near the end" in user.lines[2]
        await user.press("escape", "s")
        assert "Chance to win" in user.text
        assert "The guide has" not in user.text  # the other side made no mistake
    replies = (await consoles.run(["guide"], reviewing(recorder), is_interactive=False)).replies
    assert "guide" in consoles.choices_in(replies[0])
    assert replies[1].splitlines()[1] == "Near the end: collect sales."


async def test_in_plain_it_is_all_words():
    replies = (await consoles.run(["guide", "2", "3", "guide/nothing"])).replies
    assert f"A card: early {value('worth/card/early'):.1f} gold, late" in replies[1]
    assert "Small stands" in replies[2]
    assert "What to bid" in replies[3]
    assert "There is no such part" in replies[4]
    assert not consoles.NOT_WORDS.search("".join(replies))


async def test_in_plain_a_part_can_be_read_at_the_table():
    first, parts, bidding = (
        await consoles.play(["guide", "guide 9"], is_interactive=False)
    ).replies[:3]
    assert "Guide 9: What to bid." in parts
    assert "highest bid worth making" in bidding
    assert consoles.choices_in(bidding) == consoles.choices_in(first)
