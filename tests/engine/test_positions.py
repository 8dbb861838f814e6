"""Reading and writing positions."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from jambo_tui.engine import Game
from tests.engine.table import ALL_CARDS, SIX, Table, repeated, side, solo


def first(**fields):
    return {"players": [side(**fields), {}]}


def test_missing_fields_are_as_a_turn_starts():
    position = Game.from_position({}, seed=1).position()
    empty = {"gold": 20, "hand": [], "wares": [], "stands": 0, "utilities": [], "used": []}
    assert len(position.pop("deck")) == 110
    assert position == {
        "variant": "standard",
        "active": 0,
        "actions": 5,
        "phase": "start",
        "wise_men": 0,
        "last_turn": False,
        "winner": None,
        "default_ware": None,
        "players": [empty, empty],
        "discard": [],
    }


def test_unnamed_cards_are_shuffled_in_beneath_the_deck():
    decks = [Table(deck="ape lion", seed=seed).position["deck"] for seed in (1, 1, 2)]
    assert [deck[:2] for deck in decks] == [["ape", "lion"]] * 3
    assert decks[0] == decks[1] != decks[2]


def test_a_position_names_all_cards_counting_built_stands():
    position = Table(side("stand", stands=2, utilities="well"), discard="ape").position
    mine = position["players"][0]
    named = position["deck"] + position["discard"] + mine["hand"] + mine["utilities"]
    assert Counter(named) + Counter(stand=2) == ALL_CARDS


@pytest.mark.parametrize("variant", [Table, solo])
def test_a_position_survives_json(variant):
    me = side("well ape", gold=999, wares="tea", utilities="boat boat", used="boat")
    them = side("lion guard snake", gold=0, wares="silk tea hide", utilities="weapons drums")
    turn = {"actions": 2, "phase": "drawing", "wise_men": 1, "last_turn": True}
    position = variant(me, them, discard="mask stand", **turn).position
    assert position.items() >= turn.items()
    assert Game.from_position(json.loads(json.dumps(position)), seed=9).position() == position


def test_a_solo_position_is_taken_as_it_stands():
    table = solo(dummy=side("lion ape", wares="silk tea silk", utilities="weapons well"))
    assert (table.them.hand, table.them.wares) == ("lion ape", "silk tea silk")
    assert (table.them.utilities, table.supply["salt"]) == ("weapons well", 5)


def test_a_finished_game_loads_as_finished():
    game = Table(winner=1).game
    assert (game.winner, game.to_move, game.legal_moves()) == (1, None, [])


def test_reading_leaves_the_position_alone():
    position = {"deck": ["ape"], "players": [{"hand": ["well"]}, {}]}
    Game.from_position(position, seed=1).play("play well")
    assert position == {"deck": ["ape"], "players": [{"hand": ["well"]}, {}]}


def test_there_is_no_position_in_the_middle_of_an_action():
    with pytest.raises(ValueError, match="middle of an action"):
        Table().play("draw").game.position()


def test_names_may_be_written_as_on_the_screen():
    written = {"Last Turn": True, "deck": ["Rain Maker", "Small Stand", "Tea, tea, silk"]}
    position = Game.from_position(written).position()
    assert position["deck"][:3] == ["rain-maker", "stand", "tea-tea-silk"]
    assert position["last_turn"]


def test_what_spreadsheets_and_word_processors_do_to_values_is_undone():
    written = {"actions": 3.0, "deck": ["ｗｅｌｌ", "wise\N{EN DASH}man", "tea·tea·silk"]}
    position = Game.from_position(written).position()
    assert position["deck"][:3] == ["well", "wise-man", "tea-tea-silk"]
    assert repr(position["actions"]) == "3"


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ([], "position: should be an object"),
        ({"colour": 1}, "colour: unknown field"),
        ({1: 1}, "[1]: "),
        (first(coins=1), "players[0].coins: unknown field"),
        ({"variant": "duo"}, "variant: "),
        ({"active": 2}, "active: "),
        ({"active": True}, "active: "),
        ({"actions": 6}, "actions: "),
        ({"phase": "dusk"}, "phase: "),
        ({"wise_men": -1}, "wise_men: "),
        ({"last_turn": "yes"}, "last_turn: "),
        ({"winner": 2}, "winner: "),
        ({"last_turn": True, "Last turn": True}, "'last_turn' is given twice"),
        ({"players": [{}]}, "players: should list 2 players, not 1"),
        ({"players": [{}, 3]}, "players[1]: should be an object"),
        ({"deck": "ape"}, "deck: should be a list"),
        ({"deck": ["ape", "parot"]}, "deck[1]: unknown card 'parot' (did you mean 'parrot'?)"),
        ({"deck": ["unseen"]}, "deck[0]: unknown card"),
        ({"discard": [None]}, "discard[0]: should be the name of a card"),
        (first(wares="rum"), "players[0].wares[0]: unknown ware 'rum'"),
        (first(gold=-1), "players[0].gold: "),
        (first(gold=1000), "players[0].gold: "),
        (first(gold="20"), "players[0].gold: should be a whole number, without quotes"),
        (first(gold=20.5), "players[0].gold: should be a whole number"),
        (first(gold=float("nan")), "players[0].gold: should be a whole number"),
        (first(gold=1000.0), "players[0].gold: should be less than or equal to 999"),
        (first(stands=6), "players[0].stands: "),
        (first(wares=f"{SIX} tea"), "players[0].wares: 7 wares do not fit"),
        (first(utilities="well well boat mask"), "players[0].utilities: 4 utilities"),
        (first(utilities="ape"), "players[0].utilities[0]: 'ape' is not a utility"),
        (first(utilities="well", used="well well"), "players[0].used: 'well'"),
        (
            first(hand="ape") | {"discard": ["ape"]},
            "'ape': 2, but the game has 1",
        ),
        (first(hand="stand stand", stands=4), "'stand': 6, counting built stands"),
        (first(wares=repeated("tea", 7), stands=1), "too many of 'tea': 7"),
        ({"variant": "solo"}, "default_ware: a solo position needs one"),
        ({"default_ware": "tea"}, "default_ware: only a solo position"),
        (
            first(wares=repeated("tea")) | {"variant": "solo", "default_ware": "tea"},
            "counting the default ware",
        ),
    ],
)
def test_a_refusal_names_what_is_wrong(position, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        Game.from_position(position)


@pytest.mark.parametrize("text", ["\x1b[2J", "x" * 9999])
def test_a_refusal_is_short_plain_text(text):
    for position in ({text: 1}, {"deck": [text]}, {"phase": text}):
        with pytest.raises(ValueError, match=r"^[ -~]{1,150}$"):
            Game.from_position(position)


def test_the_manuals_examples_load():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    examples = re.findall(r"```json\n(.*?)```", page, re.DOTALL)
    assert examples
    assert all(Game.from_position(json.loads(example)).legal_moves() for example in examples)
