import pytest

from benchmarks.support.games import ANA, record
from jambo_tui.engine.events import seen_by
from jambo_tui.match.match import Match
from jambo_tui.match.seat_view import SeatView
from jambo_tui.match.setup import ai_player
from jambo_tui.text.reactions import Mood, Reaction
from tests.plain.consoles import position
from tests.text.test_table_talk import events_of_a_game

TRADER = {"hand": ["parrot", "tea-tea-tea", "wise-man"], "wares": ["tea"] * 3}


def reactions(moves, start, seat=0):
    recorder = record(None, moves, position=start, players=(ANA, ai_player("rival:pili")))
    view = SeatView(Match(recorder, None), seat)
    return [view.reaction(moment, 1) for moment in range(view.latest + 1)]


@pytest.mark.parametrize(
    ("moves", "mood"),
    [
        ("sell tea-tea-tea", Mood.CALM),
        ("play wise-man, sell tea-tea-tea", Mood.STARTLED),
        ("play parrot", Mood.STARTLED),
        ("play parrot, take tea", Mood.GLUM),
        ("end, play wise-man, sell tea-tea-tea", Mood.PLEASED),
        ("end, play parrot, take tea", Mood.PLEASED),
    ],
)
def test_a_big_sale_and_a_theft_show_in_the_face(moves, mood):
    assert reactions(moves.split(", "), position(TRADER, TRADER))[-1].mood is mood


def test_speech_stays_until_the_player_has_had_a_turn_to_read_it():
    start = position({}, {"hand": ["tea-tea-tea"], "wares": ["tea"] * 3})
    moves = ["end"] * 3 + ["sell tea-tea-tea", "end", "end"]
    said = [each.speech for each in reactions(moves, start)]
    greeting, *_, at_the_sale, after_its_trade, in_my_turn, afterwards = said
    assert greeting.startswith("Jambo!")
    assert at_the_sale == after_its_trade == in_my_turn != greeting
    assert (said[1], bool(in_my_turn), afterwards) == ("", True, "")


def test_a_guard_that_is_kept_changes_nothing():
    def seen(card, moves):
        start = position(TRADER, {"hand": [card], "wares": ["salt"]})
        return list(dict.fromkeys(reactions(["play parrot", *moves, "take salt", "end"], start)))

    assert seen("guard", ["pass"]) == seen("stand", [])


@pytest.mark.parametrize("seat", [0, 1])
def test_a_spectator_could_foretell_every_mood(seat):
    told, winner = events_of_a_game(1)
    knowing = watching = Reaction("rival:pili", seat)
    for events in told:
        knowing, watching = knowing.after(events, None), watching.after(seen_by(events, None), None)
        assert knowing == watching
    assert knowing.mood is (Mood.PLEASED if seat == winner else Mood.GLUM)
