"""The bytes sent to a seat, or to a spectator, do not change when hidden cards are redealt."""

import json

import pytest

from jambo_tui.app.game import LocalGame
from jambo_tui.controller import key_guard
from jambo_tui.controller.modes.match import SpectatorMode
from jambo_tui.engine.match_support import hidden_from
from jambo_tui.replay import Recorder
from tests.plain.test_secrets import Hoarder
from tests.ui.driving import position
from tests.web.tables import at_table, dealt, decisions

# The other hand and the deck. Only the first can answer a trade and an animal.
DEALS = [("guard rain-maker", "lion well"), ("ape all-six", "boat hyena")]


@pytest.fixture(autouse=True)
def _same_names_and_times(monkeypatch):
    monkeypatch.setattr("secrets.token_hex", lambda _: "view")
    monkeypatch.setattr(key_guard, "now", lambda: 1.0)


def sent(table):
    return [json.dumps(update) for update in table.updates]


def start(hand, deck):
    return position(
        {"hand": "tea-tea-silk parrot"}, {"hand": hand, "wares": "salt hide"}, deck=deck
    )


@pytest.mark.parametrize("opponent", ["greedy", "dummy"])
async def test_a_redeal_changes_no_byte_of_any_question(tmp_path, opponent):
    redealt = 0
    for seed, moves in list(decisions(opponent, games=3).values())[::2]:
        replay, seen, hidden = dealt(None, opponent, seed, moves).replay, [], []
        for _ in range(2):
            twin = Recorder.fork(
                None, replay, len(moves), kind="ai", players=replay.players, redeal_for=0
            )
            hidden.append(hidden_from(twin.replay.game_after(), 0))
            async with at_table(tmp_path, twin) as table:
                await table.until(lambda t=table: t.is_asked)
                await table.tap(*table.controls("card/"), "tool/log", "back", "pile/unseen")
                seen.append(sent(table))
        assert seen[0] == seen[1]
        redealt += hidden[0] != hidden[1]
    assert redealt >= 3


async def test_the_opponents_draws_and_passes_leave_no_trace(tmp_path, monkeypatch):
    monkeypatch.setattr("jambo_tui.match.ai_seat.create_opponent", lambda *_: Hoarder())
    seen = []
    for deal in DEALS:
        async with at_table(tmp_path, dealt(start(*deal))) as table:
            for control in (
                *("card/hand-tea-tea-silk", "move/buy tea-tea-silk", "card/hand-parrot"),
                *("move/play parrot", "move/take salt", "move/end", "move/draw"),
            ):
                await table.until(lambda t=table, name=control: t.controls(name))
                if control != "move/draw":
                    await table.tap(control)
                await table.until(lambda t=table: t.is_asked)
            assert "Greedy draws and keeps a card" in table.log
            seen.append(sent(table))
    assert seen[0] == seen[1]


async def test_a_spectator_learns_of_neither_hand(tmp_path, monkeypatch):
    monkeypatch.setattr(
        LocalGame, "create_mode", lambda self, table: SpectatorMode(table, self.match)
    )
    seen = []
    for deal in DEALS:
        async with at_table(tmp_path, dealt(start(*deal), "human")) as table:
            while (game := table.match.history[-1].game).turn < 3:
                verbs = ("draw", "keep", "pass") if game.to_move else ("buy", "play", "take")
                moves = (
                    m for verb in (*verbs, "end") for m in game.legal_moves() if m.verb == verb
                )
                table.match.play(game.to_move, next(moves))
                await table.settle()
            assert "Bo draws and keeps a card" in table.log
            seen.append(sent(table))
    assert seen[0] == seen[1]
