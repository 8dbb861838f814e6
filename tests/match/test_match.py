import asyncio
import contextlib
from pathlib import Path

import pytest

from jambo_tui.engine import IllegalMove
from jambo_tui.match.ai_seat import Clock
from jambo_tui.match.match import Match
from jambo_tui.match.seat_view import SeatView
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.replay import Player, Recorder, load
from tests.ui.driving import InlineWorkers, position

BOTS = ("Raiser", "Crasher", "Sleeper", "Cheat", "Chatterbox")
AT_ONCE = Clock(reaction=0, grace=60)


@pytest.fixture
def bots(tmp_path, monkeypatch):
    """Installs the plug-ins of `bots.py`, for this process and its workers."""
    metadata = tmp_path / "bots-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: bots\nVersion: 1\n")
    entries = [f"{name.lower()} = bots:{name}" for name in BOTS]
    (metadata / "entry_points.txt").write_text("\n".join(["[jambo.opponents]", *entries]))
    (tmp_path / "bots.py").write_bytes(Path(__file__).with_name("bots.py").read_bytes())
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


@contextlib.asynccontextmanager
async def playing(start, opponent="greedy", clock=AT_ONCE, folder=None):
    recorder = Setup((Player("Ada"), ai_player(opponent)), 1, start).deal(folder)
    match = Match(recorder, InlineWorkers(), clock, opponent_seed=1)
    match.start()
    try:
        yield match
    finally:
        await match.close()


async def my_move(match):
    async with asyncio.timeout(60):
        while match.awaited != 0:
            await asyncio.sleep(0.002)


async def play(match, moves):
    for move in moves.split(", "):
        match.play(0, move)
        await my_move(match)


def log(match, seat=0):
    seat_view = SeatView(match, seat)
    return [str(line) for line in seat_view.log(seat_view.latest)]


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("raiser", "failed with RuntimeError"),
        ("crasher", "crashed"),
        ("sleeper", "took too long"),
        ("cheat", "answered with an illegal move"),
    ],
)
async def test_a_failing_opponent_gets_a_fallback_move(bots, bot, cause):
    start = position(them={"hand": "snake"}, active=1, actions=1, phase="playing")
    start["players"][1]["hand"] += ["well"]
    clock = Clock(thinking=0.1, reaction=0, grace=0.2 if bot == "sleeper" else 60)
    async with playing(start, bot, clock=clock) as match:
        await my_move(match)
    assert f"{bot.title()} {cause}, so a fallback move was made for it" in log(match)
    assert match.replay.steps[0].fallback
    assert "snake" not in " ".join(log(match)).lower()


async def test_a_bot_may_print(bots):
    async with playing(position(active=1), "chatterbox") as match:
        await my_move(match)
    assert [(step.move, step.fallback) for step in match.replay.steps] == [("end", False)]


async def test_a_reaction_that_is_declined_shows_nowhere_and_allows_undo(bots):
    async def after_a_purchase(hand):
        start = position({"hand": "tea-tea-tea"}, {"hand": hand})
        # This bot's last legal move is to pass.
        async with playing(start, "chatterbox") as match:
            await play(match, "buy tea-tea-tea")
            seat_view = SeatView(match, 0)
            seen = [
                (seat_view.view(at), seat_view.events(at)) for at in range(seat_view.latest + 1)
            ]
            told = log(match)
            assert match.undo(0)
            assert match.replay.steps == []
            return repr([events for _, events in seen]), [view for view, _ in seen], told

    assert await after_a_purchase("rain-maker") == await after_a_purchase("snake")


async def test_a_bot_that_fails_over_a_guard_which_it_keeps_gets_no_notice(bots):
    async def after_a_harmless_animal(hand):
        start = position({"hand": "lion", "utilities": "well"}, {"hand": hand})
        async with playing(start, "raiser") as match:
            await play(match, "play lion")
            return log(match), [step.move for step in match.replay.steps]

    kept, moves = await after_a_harmless_animal("guard")
    lacked, _ = await after_a_harmless_animal("snake")
    assert moves[:2] == ["play lion", "pass"]
    assert kept == lacked


@pytest.mark.parametrize(
    ("moves", "left"),
    [
        ("play well", []),
        ("play well, use well", None),
        ("draw", None),
        ("draw, keep boat", ["draw"]),
        ("play psychic, take boat", ["play psychic"]),
        ("play parrot", None),
        ("play parrot, take salt", ["play parrot"]),
        ("play portuguese", []),  # the forced moves after it go with it
        ("play arabian-merchant", None),
        ("end", None),
    ],
)
async def test_how_far_undo_reaches(moves, left):
    me = {"hand": "well psychic parrot portuguese arabian-merchant", "wares": "tea"}
    async with playing(position(me, {"wares": "salt silk"}, deck="boat drums")) as match:
        await play(match, moves)
        assert match.undo(0) == (left is not None)
        if left is not None:
            assert [step.move for step in match.replay.steps] == left


async def test_undo_stops_at_a_card_that_came_off_the_dummys_stack():
    me, dummy = {"hand": "tribal-elder"}, {"hand": "lion well well well"}
    async with playing(position(me, dummy, variant="solo", default_ware="salt"), "dummy") as match:
        await play(match, "play tribal-elder, choose discard")
        assert not match.undo(0)


@pytest.mark.parametrize(("animal", "can_undo"), [("parrot", True), ("lion", False)])
async def test_a_pass_against_the_full_dummy_is_final_if_it_tells_of_its_stack(animal, can_undo):
    me, dummy = (
        {"hand": "guard", "wares": "tea salt", "utilities": "well boat"},
        {"hand": f"{animal} ape"},
    )
    start = position(me, dummy, variant="solo-full", default_ware="salt", active=1)
    async with playing(start, "dummy:full") as match:
        await my_move(match)
        await play(match, "pass")
        assert match.undo(0) == can_undo


async def test_a_move_out_of_turn_is_refused():
    async with playing(position(active=1)) as match:
        with pytest.raises(IllegalMove, match="not your move"):
            match.play(0, "end")


async def test_a_reopened_match_is_where_it_was_left(tmp_path):
    start = position({"hand": "tea-tea-tea shaman"}, {"hand": "snake"})
    async with playing(start, folder=tmp_path) as match:
        await play(match, "buy tea-tea-tea, play shaman")
    path = match.recorder.path
    again = Match(Recorder.reopen(path), InlineWorkers())
    seat_views = SeatView(match, 0), SeatView(again, 0)
    assert seat_views[0].view(seat_views[0].latest) == seat_views[1].view(seat_views[1].latest)
    assert log(again) == log(match)
    assert again.back_out(0)
    await again.close()
    assert [step.move for step in load(path).steps] == ["buy tea-tea-tea"]


async def test_a_kept_card_is_named_to_its_player_alone():
    async with playing(position(deck="lion")) as match:
        await play(match, "draw, keep lion")
    assert ["Lion" in " ".join(log(match, seat)) for seat in (0, 1, None)] == [True, False, False]


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize(
    ("stack", "told"),
    [("ape well snake boat", ["Dummy gives up Well, Boat from its stack"]), ("ape snake", [])],
)
async def test_the_lion_names_the_utilities_of_the_dummys_stack_and_no_more(seat, stack, told):
    me, dummy = {"hand": "lion"}, {"hand": stack, "utilities": "drums mask"}
    async with playing(position(me, dummy, variant="solo", default_ware="salt"), "dummy") as match:
        await play(match, "play lion")
    assert log(match, seat)[2:] == told
