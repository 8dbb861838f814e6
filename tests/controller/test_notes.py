"""What a choice is said to be worth, case by case."""

from dataclasses import replace

import pytest

from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.engine import Game
from jambo_tui.engine.core.moves import parse_move
from tests.controller.wording import text, texts
from tests.ui.driving import position

ME = {"hand": "tea-tea-silk", "wares": "tea tea"}


def asked(moves="", me=None, them=None, **fields):
    """The card that the first move plays is provided."""
    moves = moves.split(", ") if moves else []
    sides = [ME | (me or {}), them or {}]
    if moves and moves[0].startswith("play"):
        side = sides[fields.get("active", 0)]
        side["hand"] = f"{side.get('hand', '')} {moves[0].split()[1]}"
    game = Game.from_position(position(*sides, **fields), 1)
    for move in moves:
        game.play(move)
    return decisions.ask(Scene(game.view(0), ("Ada", "Bo"), 0, 0))


def option(question, move):
    options = [*question.options, *(each for pick in question.picks for each in pick.options)]
    return next(each for each in options if str(each.intent) == move)


def test_the_psychic_shows_the_decks_order():
    deck = "crocodile well crocodile all-six guard well"
    question = asked("play psychic", deck=deck)
    picks = question.picks_in(Zone.TABLE)
    assert [(pick.key, pick.card, pick.count) for pick in picks] == [
        (str(place), card, 1) for place, card in enumerate(deck.split(), 1)
    ]
    assert text(picks[2].options[0].note) == "the upper copy; leaves Well on top"


@pytest.mark.parametrize(
    ("wares", "words"),
    [("", "leaves 3 spaces"), ("tea tea", "leaves 1 space"), ("tea tea tea", "fills your stands")],
)
def test_a_purchase_counts_the_spaces_in_sight(wares, words):
    question = asked(me={"hand": "salt-salt-salt", "wares": wares})
    assert text(option(question, "buy salt-salt-salt").label).endswith(words)


def test_an_auction_of_wares():
    question = asked("play traveling-merchant, offer silk, offer salt, bid 3", active=1)
    assert texts(question.notes) == [
        "They bid 3, out of 20 gold",
        "On offer: SLK SLT; completes TEA·TEA·SLK, sells for 11",
    ]


def test_an_auction_of_wares_that_do_not_fit():
    full = {"wares": "tea tea hide hide hide hide"}
    question = asked("play traveling-merchant, offer silk, offer salt", full)
    assert texts(question.notes)[1:] == ["On offer: SLK SLT", "Your stands have no space."]


def test_an_auction_of_cards():
    question = asked("play arabian-merchant", deck="tea-tea-tea guard all-six")
    assert texts(question.notes)[1:] == [
        "TEA·TEA·TEA: lacks TEA",
        "All six: lacks 5 wares",
        "Guard: stops an animal",
    ]


def test_the_hyena_shows_what_a_card_is_worth_to_both():
    question = asked("play hyena", them={"hand": "hide-hide-tea", "wares": "hide hide tea"})
    assert text(question.picks_in(Zone.TABLE)[0].note) == "lacks HID×2; they have its wares"


def test_a_swap_says_what_it_makes_and_what_it_breaks():
    me = {"hand": "tea-tea-silk salt-salt-trinket", "wares": "tea tea silk trinket"}
    note = option(asked("play shaman", me), "return tea").note
    assert text(note) == "can complete SLT·SLT·TRK, breaks up TEA·TEA·SLK"


@pytest.mark.parametrize(
    ("animal", "notes"),
    [
        ("parrot", ["At stake: your wares, TEA×2", "You would have 1 instead of 2."]),
        ("crocodile", ["At stake: your utilities, Well", "You would have 0 instead of 1."]),
        ("hyena", ["At stake: your cards"]),
        ("cheetah", ["At stake: 2 of your 20 gold."]),
        ("snake", ["Nothing of yours is at stake."]),
    ],
)
def test_a_guard_says_what_is_at_stake(animal, notes):
    me, them = {"hand": "guard", "utilities": "well"}, {"utilities": "drums boat"}
    assert texts(asked(f"play {animal}", me, them, active=1).notes) == notes


def test_no_count_is_promised_where_it_hangs_on_the_dummys_hidden_stack():
    me, them = {"hand": "guard", "utilities": "well drums"}, {"hand": "lion boat mask"}
    question = asked("flip", me, them, variant="solo-full", default_ware="salt", active=1)
    assert texts(question.notes) == ["At stake: your utilities, Well, Drums"]


@pytest.mark.parametrize(
    ("gold", "fields", "words"),
    [
        ((39, 20), {}, ""),
        ((52, 40), {}, "To 60 gold: you need 8, Bo needs 20"),
        ((61, 40), {}, "60 gold reached: Bo gets one last turn after this"),
        ((50, 63), {"last_turn": True}, "LAST TURN: you need 63 gold to win, 13 more"),
        ((62, 63), {"last_turn": True}, "LAST TURN: you need 63 gold to win, the bonus is enough"),
        ((62, 63), {"last_turn": True, "actions": 1}, "LAST TURN: you need 63 gold to win, 1 more"),
        ((65, 63), {"last_turn": True}, "LAST TURN: you need 63 gold to win, 2 to spare"),
    ],
)
def test_the_race(gold, fields, words):
    assert text(asked("", {"gold": gold[0]}, {"gold": gold[1]}, **fields).goal_distance) == words


def test_the_race_is_to_the_rulesets_goal():
    question = asked("", {"gold": 35}, variant="solo-full", default_ware="salt")
    assert text(question.goal_distance).startswith("To 50 gold: you need 15")


@pytest.mark.parametrize(
    ("moves", "move"),
    [
        ("", "buy tea-tea-silk"),
        ("", "end"),
        ("play arabian-merchant", "bid 7"),
        ("play arabian-merchant", "pass"),
    ],
)
def test_enter_makes_a_suggested_move_and_tab_still_goes_round(moves, move):
    question = asked(moves, {"wares": "tea tea silk"}, phase="playing")
    selection = Selection(replace(question, suggested=parse_move(move)))
    assert str(selection.intent_of("enter")) == move
    assert selection.move("tab")
