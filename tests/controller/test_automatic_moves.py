import pytest

from jambo_tui.app import practice
from tests.controller.frontend import hot_seat, seated
from tests.plain.consoles import moves, play, run
from tests.practice import setting
from tests.ui.driving import position

BOTH = {"auto_draw": True, "auto_end": True}
DANCER = {"hand": "dancer tea-tea-tea", "wares": "silk hide salt"}


@pytest.mark.parametrize(
    ("start", "settings", "made"),
    [
        (position(), {}, []),
        (position(), BOTH, ["draw"]),
        (position({"utilities": "mask", "hand": "guard"}, discard="well"), BOTH, []),
        (position({"utilities": "mask"}, discard="well"), BOTH, ["draw"]),
        (position({}, {"gold": 60}, last_turn=True), BOTH, []),
        (position({"hand": "guard"}, phase="playing", actions=3), {}, []),
        (position({"hand": "guard"}, phase="playing", actions=3), BOTH, ["end"]),
        (position({"hand": "well"}, phase="playing", actions=3), BOTH, []),
    ],
)
async def test_what_is_done_for_the_player(start, settings, made):
    async with seated(start, **settings) as ada:
        assert ada.moves() == made


async def test_only_the_first_card_is_drawn_and_the_recap_stays():
    start = position(
        {}, {"hand": "tea-tea-tea", "wares": "tea tea tea"}, active=1, phase="playing", actions=1
    )
    async with seated(start, auto_draw=True) as ada:
        await ada.until(lambda: "Keep" in ada.title)
        assert ada.table.question.recap
        ada.press("x")
        assert ada.moves().count("draw") == 1


@pytest.mark.parametrize(
    ("hand", "actions", "made"), [("guard", 3, []), ("", 3, ["end"]), ("guard", 0, ["end"])]
)
async def test_a_person_learns_nothing_from_a_turn_that_ends_by_itself(hand, actions, made):
    start = position({"hand": hand}, phase="playing", actions=actions)
    async with seated(start, "human", hot_seat, auto_end=True) as ada:
        ada.press("enter")
        assert ada.moves() == made


async def test_nothing_is_done_for_a_program_or_in_a_puzzle():
    lines = ["play dancer", "return silk", "return hide"]
    await play(lines, position(DANCER), is_interactive=False, **BOTH)
    assert moves()[0::2] == ["play dancer", "return silk", "return salt"]
    lines = ["play wise-man", "sell"]
    console = await run(lines, lambda s: practice.solve(s, setting.WISE_MAN_FIRST), **BOTH)
    assert "You sell" in console.text
    assert "Solved" not in console.text


async def test_a_dancer_takes_the_only_three_wares_unasked_and_can_be_undone():
    async with seated(position(DANCER)) as ada:
        ada.table.choose(ada.intents["play dancer"])
        assert not ada.table.scene.players[0].wares
        ada.press("u")
        assert ada.moves() == []
    async with seated(position(DANCER | {"wares": "silk hide salt tea"})) as ada:
        ada.table.choose(ada.intents["play dancer"])
        assert len(ada.table.scene.players[0].wares) == 4


async def test_following_a_hint_to_end_the_turn_asks_nothing():
    # Selling would reach the goal, and the other would then overtake.
    own = {"gold": 50, "hand": "tea-tea-tea", "wares": "tea tea tea"}
    other = {"gold": 59, "hand": "well", "wares": "trinket hide tea silk fruit salt"}
    async with seated(position(own, other, phase="playing", actions=1)) as ada:
        ada.press("e")
        assert ada.title == "End the turn?"
        ada.press("n h")
        await ada.until(lambda: ada.table.question.advice)
        ada.press("e")
        assert ada.moves()[:1] == ["end"]
