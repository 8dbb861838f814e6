"""How long an AI takes over a reaction must not tell whether it holds the card."""

from types import SimpleNamespace

import pytest

from jambo_tui.engine import Game, match_support
from jambo_tui.match import ai_seat
from jambo_tui.match.ai_seat import AiSeat, Clock
from jambo_tui.processes import WorkerError
from tests.ui.driving import position

PAUSE = Clock().reaction
OCCASIONS = {"guard": "play cheetah", "rain-maker": "buy tea-tea-tea"}


class Stage:
    """A clock that only sleeping and thinking move, a pool of workers, and the bot in it."""

    def __init__(self):
        self.now = 0.0
        self.thought = 0.1
        self.queue = 0.0
        self.is_broken = False
        self.jobs = 0
        self.seat = AiSeat("bot", 1, self, Clock())

    def monotonic(self):
        return self.now

    async def sleep(self, seconds):
        self.now += max(0, seconds)

    async def run(self, job, *arguments, seconds):
        self.jobs += 1
        self.now += self.queue
        answer = job(self.now + seconds, *arguments)
        if self.is_broken:
            raise WorkerError("crashed")
        return answer

    def choose(self, view):
        self.now += self.thought
        return view.legal_moves()[-1]

    async def seconds_over(self, move, hand):
        start = position({"hand": "cheetah tea-tea-tea"}, {"hand": hand})
        game, began = match_support.asking_always(Game.from_position(start, seed=1)), self.now
        game.play(move)
        await self.seat.decide(game.view(game.to_move))
        return pytest.approx(self.now - began)


@pytest.fixture
def stage(monkeypatch):
    stage = Stage()
    fallback = SimpleNamespace(choose=lambda view: "pass")
    monkeypatch.setattr(ai_seat, "time", stage)
    monkeypatch.setattr(ai_seat, "asyncio", stage)
    monkeypatch.setattr(ai_seat, "_opponent", lambda name, _: stage if name == "bot" else fallback)
    return stage


@pytest.mark.parametrize("is_broken", [False, True])
@pytest.mark.parametrize(("card", "move"), OCCASIONS.items())
async def test_the_trip_and_the_pause_are_the_same_without_the_card(stage, card, move, is_broken):
    stage.is_broken = is_broken
    assert [await stage.seconds_over(move, hand) for hand in (card, "snake")] == [PAUSE, PAUSE]
    assert stage.jobs == 2


async def test_once_a_bot_has_overrun_every_pause_is_that_long(stage):
    stage.thought = 2.0
    hands = ("snake", "guard", "snake")
    assert [await stage.seconds_over("play cheetah", hand) for hand in hands] == [PAUSE, 2, 2]


async def test_a_wait_for_a_worker_does_not_lengthen_later_pauses(stage):
    stage.queue = 2.0
    await stage.seconds_over("play cheetah", "guard")
    stage.queue = 0.0
    assert await stage.seconds_over("play cheetah", "snake") == PAUSE


async def test_any_other_decision_has_no_pause(stage):
    assert await stage.seconds_over("end", "snake") == stage.thought
