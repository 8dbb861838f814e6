from functools import cache

import pytest

from benchmarks.support.games import ANA, record, whole_game
from jambo_tui.engine import Game
from jambo_tui.engine.events import seen_by
from jambo_tui.match.match import Match
from jambo_tui.match.seat_view import SeatView
from jambo_tui.match.setup import ai_player
from jambo_tui.progress.rivals import RIVALS
from jambo_tui.text.table_talk import SCRIPTS, Cue, TableTalk
from tests.plain.consoles import play, position

OPPONENTS = [rival.opponent for rival in RIVALS]


def remarks(opponent, seat, told):
    talks = [TableTalk(SCRIPTS[opponent], seat).opening()]
    for events in told:
        talks.append(talks[-1].after(events))
    return [talk.remark for talk in talks]


@cache
def events_of_a_game(seed):
    game = Game.new(seed)
    return [game.play(move) for move in whole_game(seed)], game.winner


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_a_rival_greets_says_a_few_things_once_and_takes_its_leave(opponent):
    (told, winner), script = events_of_a_game(1), SCRIPTS[opponent]
    for seat in (0, 1):
        said = list(filter(None, remarks(opponent, seat, told)))
        assert 4 <= len(said) == len(set(said)) <= 12
        assert said[0] in script[Cue.GREETS]
        assert said[-1] in script[Cue.WINS if seat == winner else Cue.LOSES]


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_a_spectator_could_foretell_every_remark(opponent):
    told, _ = events_of_a_game(1)
    public = [seen_by(events, None) for events in told]
    assert public != told
    assert remarks(opponent, 1, public) == remarks(opponent, 1, told)


def talk_in_log(hidden, drawn, seat):
    """The rival lets a Parrot pass, keeps a card and sells. It may have had a Guard."""
    start = position(
        {"hand": ["parrot", drawn]},
        {"hand": ["tea-tea-silk", hidden], "wares": ["tea", "tea", "silk", "salt"]},
        deck=[drawn],
    )
    moves = ["end"] * 4 + ["play parrot", *["pass"] * (hidden == "guard"), "take salt"]
    moves += ["end"] * 3 + ["draw", f"keep {drawn}", "sell tea-tea-silk"]
    recorder = record(None, moves, position=start, players=(ANA, ai_player("rival:pili")))
    view = SeatView(Match(recorder, None), seat)
    return [(at, str(line)) for at, line in enumerate(view.log(view.latest)) if line.kind == "talk"]


def test_other_hidden_cards_change_no_remark_and_not_its_place_in_the_log():
    talk = talk_in_log("guard", "well", None)
    assert len(talk) == 3
    assert talk_in_log("stand", "tea-tea-tea", None) == talk
    assert talk_in_log("guard", "well", 0) == talk_in_log("stand", "tea-tea-tea", 0)


async def test_the_setting_switches_it_off():
    assert 'Pili: "Jambo!' in (await play([], opponent="rival:pili")).text
    assert '"' not in (await play([], opponent="rival:pili", table_talk=False)).text


async def test_other_opponents_say_nothing():
    assert '"' not in (await play(["end"], opponent="greedy")).text


async def test_a_remark_is_taken_back_with_its_move_and_made_again():
    start = position({"hand": ["tea-tea-tea", "wise-man"], "wares": ["tea"] * 3}, {"gold": 0})
    lines = ["end", "end", "play wise-man", "sell", "undo", "sell"]
    replies = (await play(lines, start, "rival:pili", confirmations=False)).replies
    (remark,) = SCRIPTS["rival:pili"][Cue.SEES_LARGE_SALE]
    assert [remark in reply for reply in replies[-4:]] == [False, True, True, True]
    assert "Taken back" in replies[-2]
