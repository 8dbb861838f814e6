"""What the opponent has done stays on the table until the player acts."""

import pytest

from jambo_tui.controller.modes.match import Playback
from jambo_tui.controller.prompts import decisions
from jambo_tui.match.match import Match
from jambo_tui.match.setup import Setup
from jambo_tui.replay import Player
from jambo_tui.ui.table.prompt.fitting import RECAP_LINES, RECAP_WIDTH, recap_lines
from tests.controller.frontend import hot_seat, seated
from tests.controller.wording import texts
from tests.ui.driving import InlineWorkers, position

ME = {"hand": "tea-tea-silk shaman", "wares": "tea silk", "utilities": "well"}


def recap_after(moves, me=None, them=None, name="Bo", **fields):
    """As Ada gets it on opening a saved game, in which it was Bo's turn."""
    start = position(ME | (me or {}), them, **{"active": 1} | fields)
    recorder = Setup((Player("Ada"), Player(name)), 1, start).deal(None, "online")
    for move in moves.split(", "):
        recorder.move(move)
    scene = Playback(Match(recorder, InlineWorkers()), 0, 0).scene()
    return texts(recap_lines(decisions.ask(scene).recap))


def test_what_was_done_to_you_comes_first():
    them = {"hand": "parrot tea-tea-tea", "wares": "tea tea"}
    assert recap_after("play parrot, take tea, sell tea-tea-tea, end", them=them) == [
        "Parrot: you lost TEA.",
        "Bo: +11 gold, got TEA, sold TEA×3, no cards in hand.",
        "They played Parrot, sold TEA·TEA·TEA.",
    ]


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ("play cheetah, choose gold", "Cheetah: you lost 2 gold."),
        ("play crocodile, take well, pass", "Crocodile: you lost Well."),
        (
            "play hyena, take shaman, give drums",
            "Hyena: you lost Shaman and got Drums; they saw your hand.",
        ),
        ("play hyena, take shaman, give shaman", "Hyena: they saw your hand."),
        ("play elephant, take silk, take tea", "Elephant: you lost SLK."),
    ],
)
def test_an_animal_is_told_by_what_it_changed(moves, told):
    hand = f"drums {moves.split(',')[0].split()[1]}"
    assert recap_after(f"{moves}, end", them={"hand": hand})[0] == told


def test_a_reaction_is_told_to_both_sides():
    moves = "play parrot, play guard, end"
    assert recap_after(moves, {"hand": "guard"}, {"hand": "parrot"})[0] == (
        "Your Guard stopped Parrot."
    )
    me, them = {"hand": "tea-tea-tea"}, {"hand": "rain-maker"}
    assert recap_after("buy tea-tea-tea, play rain-maker", me, them, active=0) == [
        "Their Rain Maker took TEA·TEA·TEA."
    ]


def test_a_question_in_their_turn_has_what_came_before_it():
    me, them = {"hand": "guard"}, {"hand": "parrot well"}
    assert recap_after("play parrot", me, them) == []
    assert recap_after("play well, play parrot", me, them)[-1] == "They played Well."


def test_a_turn_that_changed_nothing_says_so():
    draws = ", ".join(["draw, discard guard"] * 4)
    assert recap_after(f"{draws}, end", deck="guard " * 4) == ["They kept no card and played none."]


def test_a_declined_reaction_reads_like_none():
    me, rest = {"hand": "parrot"}, {"wares": "salt salt"}
    kept = recap_after("play parrot, pass, take salt", me, rest | {"hand": "guard"}, active=0)
    assert kept == recap_after("play parrot, take salt", me, rest | {"hand": "ape"}, active=0) == []


def test_hidden_cards_change_no_word():
    them = {"hand": "psychic", "utilities": "scale"}
    recaps = [
        recap_after(
            f"draw, keep {a}, play psychic, take {b}, use scale, keep {c}, end",
            them=them,
            deck=f"{a} {b} {c} boat",
        )
        for a, b, c in (("ape", "guard", "lion"), ("all-six", "drums", "dancer"))
    ]
    assert recaps[0] == recaps[1]
    assert recaps[0][0] == "Scale: you got Boat."


def test_the_worst_turn_still_fits():
    me = {"hand": "traveling-merchant arabian-merchant leopard-statue", "wares": "tea silk salt"}
    them = {"hand": "hyena hyena crocodile parrot cheetah"}
    moves = (
        "play hyena, take traveling-merchant, give hyena, play crocodile, take well, pass, "
        "play parrot, take tea, play cheetah, choose gold, "
        "play traveling-merchant, offer hide, offer fruit, pass, bid 1, end"
    )
    lines = recap_after(moves, me, them, name="Bartholomew the Bold")
    assert lines[0] == "In all: you lost 3 gold, TEA, 2 cards and got 2 wares, 1 card."
    assert len(lines) <= RECAP_LINES
    assert max(map(len, lines)) <= RECAP_WIDTH


async def test_it_outlasts_skipping_and_selecting_and_goes_with_the_first_move():
    start = position(ME, {"hand": "wise-man"}, variant="solo", default_ware="salt")
    async with seated(start, "dummy", pace="slow") as user:
        user.press("e")
        await user.until(lambda: user.match.awaited == 0)
        user.press("space 2 tab 1")
        told = ["Dummy: +3 gold.", "They flipped Wise Man."]
        assert texts(recap_lines(user.table.question.recap)) == told
        user.press("2 p")
        assert user.table.question.recap == ()
        user.press("escape")
        assert texts(recap_lines(user.table.question.recap)) == told


async def test_at_one_keyboard_it_comes_once_the_player_has_sat_down():
    async with seated(position({"hand": "tea-tea-tea"}), "human", hot_seat) as user:
        user.press("enter 1 b e")
        assert (user.title, user.table.question.recap) == ("Over to Bo", ())
        user.press("enter")
        assert texts(recap_lines(user.table.question.recap)) == [
            "Ada: -2 gold, bought TEA×3, no cards in hand.",
        ]
