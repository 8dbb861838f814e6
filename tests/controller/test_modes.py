"""The controller in each of its modes, with no screen."""

import pytest

from jambo_tui.coach.advice import judge
from jambo_tui.controller.modes.match import SpectatorMode
from jambo_tui.controller.modes.retry import RetryMode
from jambo_tui.controller.scene import Scene
from jambo_tui.engine.core.moves import parse_move
from jambo_tui.opponents import create_opponent
from jambo_tui.text.lessons import LESSONS
from tests.coach.positions import SILK_WINS, game_after, small_budgets
from tests.controller.frontend import Headless, hot_seat, seated
from tests.controller.test_lessons import Learner
from tests.controller.wording import text
from tests.ui.driving import position

__all__ = ["small_budgets"]

TRADER = {"hand": "tea-tea-silk fruit-fruit-fruit shaman", "wares": "tea tea silk"}


@pytest.mark.parametrize("opponent", ["dummy", "dummy:ruthless", "greedy"])
async def test_a_whole_game_by_intents_in_which_every_legal_move_is_offered(opponent):
    adviser = create_opponent("greedy")
    async with seated(opponent=opponent, confirmations=False) as user:
        while not user.opened:
            view, bids = user.table.scene.view, user.table.question.bids or ()
            offered = {text for text in user.intents if not text.startswith("<")}
            assert offered | {f"bid {each}" for each in bids} == set(map(str, view.legal_moves()))
            user.table.choose(adviser.choose(view))
            await user.until(lambda: user.mode.is_asked or user.opened)
        assert (user.opened, user.match.replay.finished) == (["result"], True)


async def test_it_holds_the_selection_and_backs_out_of_a_half_played_card():
    async with seated(position(TRADER)) as user:
        user.press("3")
        assert user.table.selection.pick.card == "shaman"
        user.press("p 3")
        assert user.moves() == ["play shaman", "return tea"]
        user.press("escape")
        assert (user.moves(), user.title) == ([], "Your turn: 5 actions left")


async def test_pointing_at_a_card_selects_it_and_then_plays_it():
    async with seated(position(TRADER)) as user:
        shaman = user.table.question.picks[2]
        user.table.select(shaman)
        assert user.moves() == []
        user.table.select(shaman)
        assert user.moves() == ["play shaman"]
        user.table.select(shaman)  # of the question before
        assert user.moves() == ["play shaman"]


async def test_keys_typed_while_a_trade_waits_for_its_reaction_count():
    async with seated(position(TRADER)) as user:
        user.press("2 s 1 b")
        assert user.moves() == ["sell tea-tea-silk"]
        await user.until(lambda: len(user.moves()) == 2)
        assert user.moves()[1] == "buy fruit-fruit-fruit"


async def test_the_opponents_turn_is_shown_move_by_move_until_it_is_skipped():
    start = position(them={"hand": "wise-man well ape"}, variant="solo", default_ware="salt")
    async with seated(start, "dummy", pace="slow") as user:
        user.press("e")
        await user.until(lambda: user.match.awaited == 0)
        assert [user.table.scene.players[1].gold, user.title] == [23, "Dummy plays"]
        user.timers[0]()
        assert str(user.table.log[-1]) == "Dummy flips Well"
        user.press("space")
        assert (user.title, user.timers) == ("Your turn: 5 actions left", [])


async def test_resigning_goes_through_two_menus():
    async with seated() as user:
        user.press("q")
        user.menu["Resign"]()
        assert not user.match.is_over
        user.menu["Resign"]()
        assert (user.match.replay.winner, user.opened) == (1, ["result"])


async def test_the_coach_warns_and_hints():
    async with seated(SILK_WINS, tutor=True) as user:
        user.press("e")
        await user.until(lambda: user.title.startswith("Tutor: that looks like"))
        user.press("s")
        await user.until(lambda: "your chance" in user.title)
        user.press("2")
        assert "Basket Maker for silk" in text(user.table.question.hinted_plan[0])
        assert (user.moves(), user.table.selection.pick.card) == ([], "basket-maker")


async def test_two_people_see_a_hand_only_after_sitting_down():
    async with seated(position({"hand": "ape"}, {"hand": "lion"}), "human", hot_seat) as user:
        hands = []
        for key in ("enter", "e", "enter"):
            user.press(key)
            hands.append([player.hand for player in user.table.scene.players])
        assert hands == [[("ape",), (None,)], [(None,), (None,)], [(None,), ("lion",)]]


async def test_a_spectator_is_asked_nothing_and_sees_no_hand():
    async with seated(opponent="human", mode=SpectatorMode) as user:
        user.press("enter d e s")
        assert (user.moves(), user.intents) == ([], {})
        assert {card for side in user.table.scene.players for card in side.hand} == {None}


async def test_the_tutorial_takes_only_the_move_that_it_teaches():
    user = Learner()
    for step in (step for lesson in LESSONS for step in lesson.steps):
        if step.move is None:
            user.press("enter")
            continue
        for wrong in user.intents.keys() - {step.move}:
            user.table.choose(parse_move(wrong))
            assert user.guidance.task[0][0] == "Not quite. "
        user.table.choose(parse_move(step.move))
    user.press("3 p 2 s 1 b 1 s e n")
    assert (user.mode.match.replay.winner, user.opened) == (0, ["first game"])


async def test_a_retry_grades_the_try_and_plays_on_with_it():
    user, view, tried = Headless(), game_after(SILK_WINS).view(0), []
    scene = Scene(view, ("Ada", "Bo"), 0, 0)
    RetryMode(user.table, scene, [], judge(view, "end"), tried.append).start()
    user.press("2 p")
    await user.until(lambda: user.title.startswith("Well done"))
    user.press("p q")
    assert (tried, user.opened) == (["play basket-maker"], ["menu"])
