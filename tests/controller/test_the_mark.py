"""Where the mark rests, so that Enter neither spends by accident nor throws a won game away."""

import random

import pytest

from jambo_tui.controller.modes.retry import RetryMode
from jambo_tui.controller.scene import Scene
from jambo_tui.engine import Game
from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.engine.core.moves import END
from jambo_tui.text.notation import WARE_LETTERS
from tests.controller.frontend import Headless, seated
from tests.plain import consoles
from tests.server.clients import keys_for
from tests.ui.driving import game, position, using

WARNING = "Give up a sure win?"
ONE_SALE_BEHIND = position(
    {"gold": 52, "hand": "tea-tea-silk hide-hide-hide", "wares": "tea tea silk"},
    {"gold": 62, "hand": "guard"},
    last_turn=True,
    phase="playing",
)


def level(actions=5, **own):
    """A last turn that is won on the tie, with nothing to spare."""
    gold = 61 if actions >= 2 else 62
    them = {"gold": 62, "wares": "salt", "hand": "well"}
    return position({"gold": gold, **own}, them, last_turn=True, actions=actions)


def random_last_turn(dice):
    hand = dice.sample([card.name for card in CARDS], dice.randint(0, 6))
    utilities = [card.name for card in CARDS if card.kind == "utility" and card.name not in hand]
    own = {
        "gold": dice.randint(59, 66),
        "hand": " ".join(hand),
        "wares": " ".join(dice.choices(list(WARE_LETTERS), k=dice.randint(0, 5))),
        "utilities": " ".join(dice.sample(utilities, dice.randint(0, 3))),
    }
    return position(own, {"gold": 60, "wares": "salt"}, last_turn=True)


def ending_wins(user):
    after = user.match.history[-1].game.copy()
    if END in after.legal_moves():
        after.play(END)
    return after.winner == 0


async def make_any_move_but_end(user, dice):
    moves = [str(move) for move in user.table.scene.view.legal_moves() if move is not END]
    if moves:
        user.press(" ".join(keys_for(user.table.selection, dice.choice(moves))))
        if user.title == WARNING:
            user.press("y")
        await user.until(lambda: user.mode.is_asked)


async def test_in_any_last_turn_where_ending_wins_enter_alone_wins():
    won = 0
    for dice in map(random.Random, range(150)):
        async with seated(random_last_turn(dice)) as user:
            for _ in range(dice.randrange(5)):
                await make_any_move_but_end(user, dice)
            if ending_wins(user):
                user.press("enter")
                assert user.match.history[-1].game.winner == 0, user.moves()
                won += 1
    assert won > 60


async def test_after_any_move_enter_costs_no_gold_and_plays_no_card():
    unmarked = 0
    for dice in map(random.Random, range(60)):
        async with seated(random_last_turn(dice) | {"last_turn": False}) as user:
            for _ in range(8):
                await make_any_move_but_end(user, dice)
                view, move = user.table.scene.view, user.table.selection.intent_of("enter")
                unmarked += move is None
                if move is not None:
                    assert view.outcome(move).gold >= 0, user.moves()
                    assert move.verb not in ("buy", "play", "bid"), user.moves()
    assert unmarked > 60


async def test_a_sale_that_puts_you_ahead_leaves_the_mark_on_ending(tmp_path):
    async with using(tmp_path, game("rival:pili", ONE_SALE_BEHIND)) as user:
        await user.press("2", "enter")
        await user.until("▸e End the turn")
        await user.press("1", "b")
        assert WARNING in user.text
        await user.press("enter", "enter")
        await user.until("You win")
        assert "buy hide-hide-hide" not in [step.move for step in user.replay.steps]


async def test_a_card_that_was_selected_for_you_is_bought_by_its_key_but_not_by_enter():
    async with seated(position(deck="hide-hide-hide")) as user:
        user.press("enter enter enter enter")
        assert user.moves() == ["draw", "keep hide-hide-hide"]
        assert "Select a move first" in user.notices[0]
        user.press("b")
        assert user.moves()[2] == "buy hide-hide-hide"


@pytest.mark.parametrize(
    ("start", "keys", "asks"),
    [
        (level(hand="hide-hide-hide"), "1 b", True),
        (level(hand="stand"), "1 p", True),
        (level(utilities="well"), "x p", True),
        (level(actions=2), "d", True),
        (level(actions=3), "d", False),
        (level(actions=2, hand="well", utilities="weapons"), "x p", False),
        (level(hand="parrot", wares="tea tea tea tea tea"), "1 p", True),
        (level(hand="parrot", wares="tea"), "1 p", False),
        (level(hand="well", utilities="supplies"), "x p", False),
        (level(hand="well", utilities="supplies"), "x p g", True),
        (level(hand="arabian-merchant"), "1 p", False),
        (level(hand="arabian-merchant"), "1 p b", True),
    ],
)
async def test_a_move_asks_first_exactly_if_it_spends_the_win(start, keys, asks):
    async with seated(start) as user:
        user.press(keys)
        made = user.moves()
        assert (user.title == WARNING) == asks
        if asks:
            user.press("y")
        assert len(user.moves()) == len(made) + asks > 0


@pytest.mark.parametrize("is_person", [True, False])
async def test_plain_lines_ask_a_person_and_not_a_program(is_person):
    console = await consoles.play(["sell", "buy"], ONE_SALE_BEHIND, is_interactive=is_person)
    assert (WARNING in console.text) == is_person
    assert ("buy hide-hide-hide" in consoles.moves()) != is_person


def test_a_second_try_at_a_missed_win_does_not_point_to_it():
    user, view = Headless(), Game.from_position(level(hand="hide-hide-hide"), 1).view(0)
    RetryMode(user.table, Scene(view, ("Ada", "Bo"), 0, 0), (), None, None).start()
    assert user.table.selection.intent_of("enter") is not END
