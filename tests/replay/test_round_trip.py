import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.support.games import (
    begin,
    eventful_game,
    packed,
    random_moves,
    record,
    unpacked,
    whole_game,
)
from jambo_tui.engine import Game
from jambo_tui.engine.events import Shuffled
from jambo_tui.engine.match_support import hidden_from
from jambo_tui.replay import Cursor, Perspective, Player, Recorder, load


def everything(game):
    """All of a game, in the middle of an action too: what both seats know, and the deck."""
    return game.view(0), game.view(1), game.view(None), hidden_from(game, 0)


def is_silent(events):
    return events[0].silent


def play_with_undos(recorder, game, rng, length):
    """The games and events that stand at the end, the opening first."""
    history = [(game, [])]
    for _ in range(length):
        if len(history) > 3 and rng.random() < 0.05:
            count = rng.randint(1, 3)
            recorder.undo(count)
            del history[-count:]
        elif history[-1][0].winner is None:
            game = history[-1][0].copy()
            move = rng.choice(game.legal_moves())
            history.append((game, game.play(move)))
            recorder.move(move)
    return history


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    seed=st.integers(-(2**130), 2**130),
    variant=st.sampled_from(["standard", "solo", "solo-ruthless", "solo-full"]),
    length=st.sampled_from([0, 40, 500]),
)
def test_any_game_round_trips_and_steps_back(tmp_path_factory, seed, variant, length):
    game = Game.new(seed, variant)
    recorder = begin(tmp_path_factory.mktemp("games"), game, seed)
    history = play_with_undos(recorder, game, random.Random(seed), length)
    recorder.close()

    replay = load(recorder.path)
    assert replay == recorder.replay
    game = replay.opening()
    assert everything(game) == everything(history[0][0])
    for step, (expected, expected_events) in zip(replay.steps, history[1:], strict=True):
        game, events = step.apply(game)
        assert events == expected_events
        assert everything(game) == everything(expected)

    cursor = Cursor(replay, reveal=True)
    assert cursor.last == sum(not is_silent(events) for _, events in history[1:])
    for number in range(cursor.last, -1, -3):
        cursor.seek(number)
        assert everything(cursor.game()) == everything(history[cursor.moment.upto][0])


def test_playback_does_not_depend_on_the_seed(tmp_path):
    recorder = record(tmp_path, random_moves(1, 600), seed=1)
    header, *rest = unpacked(recorder.path.read_bytes())
    assert any("shuffle" in each for each in rest if isinstance(each, dict))
    recorder.path.write_bytes(packed([header | {"seed": "999"}, *rest]))
    assert everything(load(recorder.path).game_after()) == everything(recorder.replay.game_after())


@pytest.mark.parametrize("seed", [7, -7, 2**127, -(2**200) + 5])
def test_resuming_does_not_reroll_later_shuffles(tmp_path, seed):
    moves = random_moves(seed, 600)
    resumed = Recorder.reopen(record(tmp_path, moves[:20], seed=seed).path)
    game, shuffles = Game.new(seed), []
    for number, move in enumerate(moves):
        shuffles += [event.order for event in game.play(move) if isinstance(event, Shuffled)]
        if number >= 20:
            resumed.move(move)
    resumed.close()
    assert shuffles
    assert [step.shuffle for step in load(resumed.path).steps if step.shuffle] == shuffles


def test_every_kind_of_record_is_read_back(tmp_path):
    recorder = eventful_game(tmp_path)
    replay = load(recorder.path)
    assert replay == recorder.replay
    assert (replay.winner, replay.hints, replay.inherited_steps) == (1, 1, 2)
    assert (replay.resignation.seat, replay.resignation.reason) == (0, "resigned")
    assert replay.players[1] == Player("Random", "random")
    assert sum(moment.fallback for moment in Cursor(replay).moments) == 2


def test_the_documented_framing_gives_the_same_bytes(tmp_path):
    data = eventful_game(tmp_path).path.read_bytes()
    assert packed(unpacked(data)) == data


@pytest.mark.parametrize("variant", ["standard", "solo"])
def test_a_usual_game_is_under_ten_kilobytes(tmp_path, variant):
    recorder = record(tmp_path, whole_game(1, variant), seed=1, variant=variant)
    assert load(recorder.path).finished
    assert recorder.path.stat().st_size < 10_000


def test_a_cursor_moves_by_turns():
    cursor = Cursor(record(None, whole_game(1), seed=1).replay)
    cursor.next_turn()
    cursor.next_turn()
    third = cursor.number
    assert (cursor.moment.turn, cursor.moments[third - 1].turn) == (3, 2)
    cursor.seek(third + 1)
    cursor.previous_turn()
    assert cursor.number == third
    cursor.previous_turn()
    assert cursor.number == cursor.start_of(2) < third
    cursor.seek(cursor.start_of(10_000))
    assert cursor.view(Perspective(0)).winner == cursor.replay.winner
    assert cursor.gold_series[0] == (20, 20)
    assert cursor.gold_series[-1] == tuple(
        side.gold for side in cursor.view(Perspective(0)).players
    )


def test_the_reader_in_the_docs_works(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
    example = {}
    exec(page.split("```python")[1].split("```")[0], example)
    data = eventful_game(tmp_path).path.read_bytes()
    assert list(example["records"](data)) == unpacked(data)
    assert list(example["records"](data[:-2])) == unpacked(data)[:-1]
