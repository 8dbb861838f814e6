"""The table in a browser, played through its controls alone."""

import itertools
import random

import pytest

from jambo_tui.controller import key_guard
from jambo_tui.engine.core.step import STEP_BY_NAME
from tests.ui.driving import position, seeded_secrets
from tests.web.clients import parse, text_of
from tests.web.tables import at_table, dealt, decisions

SELLER = position(
    {"hand": "tea-tea-tea hide-hide-tea well", "wares": "tea tea tea"}, phase="playing"
)


@pytest.fixture
def clock(monkeypatch):
    """A list with the time, which stands still."""
    time = [1.0]
    monkeypatch.setattr(key_guard, "now", lambda: time[0])
    return time


@pytest.mark.parametrize("opponent", ["greedy", "dummy"])
async def test_a_whole_game(tmp_path, opponent):
    chooser = random.Random(1)
    with seeded_secrets():
        async with at_table(tmp_path, dealt(opponent=opponent)) as table:
            while not table.match.is_over:
                if table.match.awaited == 0 and (cards := table.controls("card/")):
                    await table.tap(chooser.choice(cards))
                if answers := table.controls("move/", "option/"):
                    await table.tap(chooser.choice(answers))
                await table.settle()
            await table.until(lambda: "prompt" not in table.regions)
            assert "Rematch" in table.text(*table.regions)


async def moves_on_offer(table):
    found = set(table.controls("move/"))
    for card in table.controls("card/"):
        await table.tap(card)
        found |= set(table.controls("move/"))
    while table.controls("bid/+1"):
        await table.tap("bid/+1")
        if found >= set(table.controls("move/")):
            break
        found |= set(table.controls("move/"))
    return {name.removeprefix("move/") for name in found}


async def test_each_kind_of_decision_offers_just_its_legal_moves(tmp_path):
    kinds = set()
    for name, (seed, moves) in decisions().items():
        async with at_table(tmp_path, dealt(seed=seed, moves=moves)) as table:
            await table.until(lambda t=table: t.is_asked)
            game = table.match.replay.game_after()
            assert await moves_on_offer(table) == set(map(str, game.legal_moves())), name
            kinds.add(game.view(0).decision.kind)
    assert kinds == {step.kind for step in STEP_BY_NAME.values()} - {"flip"}


async def test_a_tap_reads_a_card_and_only_a_deliberate_second_one_plays_it(tmp_path, clock):
    async with at_table(tmp_path, dealt(SELLER)) as table:
        await table.tap("card/hand-hide-hide-tea")
        assert "needs 2 more hide" in table.text("moves")
        await table.tap("card/hand-tea-tea-tea", "confirm/hand-tea-tea-tea")
        assert "Sell" in table.text("moves")
        assert table.moves == []
        clock[0] += 1
        await table.tap("confirm/hand-tea-tea-tea")
        assert table.moves[0] == "sell tea-tea-tea"


async def test_no_control_of_an_old_question_makes_a_move(tmp_path, clock):
    async with at_table(tmp_path, dealt(SELLER)) as table:
        await table.tap("card/hand-well")
        shown, controls = table.updates[-1], table.controls("card/", "confirm/", "move/")
        clock[0] += 1
        await table.press("1", "s")
        await table.until(lambda: table.controls("move/end"))
        made = table.moves
        for control in controls * 3:
            clock[0] += 1
            await table.tap(control, shown=shown)
        assert table.moves == made == ["sell tea-tea-tea"]


async def test_undo_a_hint_and_its_plan_have_buttons(tmp_path):
    async with at_table(tmp_path, dealt(SELLER)) as table:
        await table.tap("card/hand-well", "move/play well", "tool/undo")
        assert table.moves == []
        await table.tap("tool/hint")
        await table.until(lambda: table.controls("tool/watch the best plan"))
        await table.tap("option/Back to your move", "tool/watch the plan", "option/Next move")
        assert "after move 1" in table.text("prompt")
        await table.tap("option/Done")
        assert "Hint:" in table.text("prompt")
        assert table.moves == []


async def test_the_reference_and_the_log_are_within_two_taps(tmp_path):
    async with at_table(tmp_path, dealt(SELLER)) as table:
        await table.tap("card/hand-well", "move/play well", "tool/log")
        assert "You play Well" in table.text("dialog")
        await table.tap("back", "more", "choice/Unseen")
        assert "unseen cards" in table.text(*table.regions)


async def test_the_opponents_turn_can_be_hurried_and_each_line_is_announced_once(tmp_path):
    async with at_table(tmp_path, dealt(), pace="slow") as table:
        await table.tap("move/end")
        await table.until(lambda: "Greedy plays" in table.text("prompt"))
        await table.tap("tool/faster")
        assert table.session.settings.pace == "normal"
        await table.tap("tool/skip")
        await table.until(lambda: table.controls("move/draw"))
        assert "They " in table.text("prompt")
        news = "".join(update["regions"].get("news", "") for update in table.updates)
        for line in ("You end the turn", "Greedy ends the turn", "Turn 3"):
            assert news.count(line) == 1


async def sit_down(table):
    await table.tap(*table.controls("option/I am"))
    if "dialog" in table.regions or "prompt" not in table.regions:
        await table.tap(table.submit)


async def test_two_people_pass_the_device_and_bid_in_secret(tmp_path):
    start = position({"hand": "arabian-merchant"}, {"hand": "lion"}, phase="playing")
    async with at_table(tmp_path, dealt(start, "human")) as table:
        assert not table.controls("card/hand")
        await sit_down(table)
        await table.tap("card/hand-arabian-merchant", "move/play arabian-merchant")
        await table.tap("bid/+5", "bid/+5", "bid/-1")
        await table.tap(*table.controls("option/Bid up to"))
        assert "Over to Bo" in table.text("prompt")
        assert "lion" not in "".join(table.regions.values())
        await sit_down(table)
        await table.tap("bid/+1", "bid/+1")
        await table.tap(*table.controls("option/Bid up to"))
        assert "Ada wins the auction" in table.log
        assert table.moves[-2:] == ["bid 5", "pass"]


async def test_a_draft_is_answered_with_an_order_of_preference(tmp_path):
    start = position(
        {"hand": "elephant", "wares": "tea salt"}, {"wares": "hide silk"}, phase="playing"
    )
    async with at_table(tmp_path, dealt(start, "human")) as table:
        await sit_down(table)
        await table.tap("card/hand-elephant", "move/play elephant")
        for _ in itertools.takewhile(lambda _: not table.controls("option/Prefer"), range(4)):
            await (sit_down(table) if table.controls("option/I am") else table.tap("move/pass"))
        await table.tap("option/Prefer tea", "tool/take one back", "option/Prefer silk")
        await table.tap("option/Done")
        assert table.moves[-1] == "take silk"


async def test_a_button_names_its_move_above_what_it_brings(tmp_path):
    async with at_table(tmp_path, dealt(SELLER)) as table:
        await table.tap("card/hand-tea-tea-tea")
        moves = parse(table.regions["moves"])
        names = [text_of(each) for each in moves.iterfind(".//span[@class='label']")]
        assert names == ["Sell", "Buy", "End the turn"]
        assert "gold, to 30" in text_of(moves.find(".//span[@class='detail']"))
