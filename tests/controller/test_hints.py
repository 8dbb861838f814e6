"""After a hint, Enter makes the hinted move."""

import pytest

from jambo_tui.coach import advice
from jambo_tui.coach.advice import Hint, Plan
from tests.controller.frontend import seated
from tests.ui.driving import position

HAND = "tea-tea-tea guard psychic traveling-merchant elephant basket-maker"
ME = {"hand": HAND, "wares": "tea tea tea", "utilities": "supplies kettle"}
AUCTION = ["play traveling-merchant", "offer silk", "offer silk"]


@pytest.mark.parametrize(
    "plan",
    [
        ["use supplies", "choose gold"],
        ["use supplies", "discard psychic"],
        ["use kettle", "discard guard", "done"],
        ["buy tea-tea-tea", "end"],
        ["sell tea-tea-tea", "play basket-maker", "take salt"],
        ["draw", "discard well", "draw"],
        ["play psychic", "take boat"],
        ["play elephant", "take salt"],
        [*AUCTION, "bid 4"],
        [*AUCTION, "pass"],
    ],
    ids=", ".join,
)
async def test_enter_follows_the_hinted_plan(plan, monkeypatch):
    monkeypatch.setattr(advice, "hint", lambda *_: Hint((Plan(tuple(plan), 0.5),), False))
    start = position(ME, {"wares": "salt hide"}, deck="well drums boat mask scale throne")
    async with seated(start, confirmations=False) as user:
        user.press("h")
        await user.until(lambda: "chance" in user.title)
        user.press("enter")
        for count in range(1, len(plan) + 1):
            await user.until(lambda: user.mode.is_asked and not user.table.question.is_pending)
            user.press("enter")
            assert user.moves()[:count] == plan[:count]


@pytest.mark.parametrize("move", ["play guard", "pass"])
async def test_enter_is_on_the_hinted_reaction(move, monkeypatch):
    monkeypatch.setattr(advice, "hint", lambda *_: Hint((Plan((move,), 0.5),), False))
    them = {"gold": 52, "hand": "parrot tea-tea-tea", "wares": "tea tea"}
    start = position({"gold": 60, "hand": "guard", "wares": "tea"}, them, active=1, last_turn=True)
    async with seated(start | {"phase": "playing", "actions": 2}, "mcts:50") as user:
        await user.until(lambda: user.mode.is_asked)
        user.press("h")
        await user.until(lambda: "chance" in user.title)
        user.press("enter enter")
        assert user.moves()[:2] == ["play parrot", move]


async def ask_for_hint(user, monkeypatch, move):
    monkeypatch.setattr(advice, "hint", lambda *_: Hint((Plan((move,), 0.5),), False))
    user.press("h")
    await user.until(lambda: "chance" in user.title)


async def test_a_bid_that_is_typed_at_a_hint_closes_it_and_counts(monkeypatch):
    async with seated(position({"hand": "arabian-merchant"})) as user:
        user.press("1 p")
        await ask_for_hint(user, monkeypatch, "pass")
        user.press("1 2 b")
        assert user.moves()[1] == "bid 12"


async def test_a_key_typed_at_a_hint_plays_no_card_that_nobody_named(monkeypatch):
    own = {"hand": "hide-hide-hide tea-tea-tea", "wares": "tea tea tea"}
    async with seated(position(own)) as user:
        user.press("1")
        await ask_for_hint(user, monkeypatch, "sell tea-tea-tea")
        user.press("b")
        assert (user.moves(), user.table.selection.pick.card) == ([], "tea-tea-tea")
        user.press("h s")
        assert user.moves() == ["sell tea-tea-tea"]


async def test_a_cards_key_closes_the_question_before_ending_and_counts():
    async with seated(position({"hand": "tea-tea-tea", "wares": "tea tea tea"})) as user:
        user.press("e 1 s")
        assert user.moves() == ["sell tea-tea-tea"]
