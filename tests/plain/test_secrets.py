"""It says no more than the seat may know."""

import pytest

from jambo_tui.engine.match_support import hidden_from
from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.replay import Recorder
from tests.plain.consoles import choices_in, moves, play, position, run, saved
from tests.plain.test_whole_games import COMMANDS

LOOKING = [*COMMANDS, "log all", ""]


class Hoarder:
    """It keeps a card each turn, and never plays one."""

    def choose(self, view):
        legal = view.legal_moves()
        return next(m for verb in ("draw", "keep", "pass", "end") for m in legal if m.verb == verb)


async def test_the_other_hand_and_its_draws_and_passes_leave_no_trace(monkeypatch):
    monkeypatch.setattr("jambo_tui.match.ai_seat.create_opponent", lambda *_: Hoarder())
    lines = ["buy tea-tea-silk", "play parrot", "take salt", "end", *LOOKING]

    async def heard(hand, deck):
        own, other = {"hand": ["tea-tea-silk", "parrot"]}, {"hand": hand, "wares": ["salt", "hide"]}
        return (await play(lines, position(own, other, deck=deck))).text

    text = await heard(["guard", "rain-maker"], ["lion", "well"])
    assert "You get salt from Greedy" in text
    assert "Greedy draws and keeps a card" in text
    assert text == await heard(["ape", "all-six"], ["boat", "hyena"])


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
async def test_a_redeal_of_the_hidden_cards_changes_no_word(ruleset):
    points = []

    def lines(console):
        for turn in range(40):
            points.append(len(moves()))
            offered = choices_in(console.replies[-1])
            yield offered[turn % max(1, len(offered) - 1)]

    await play(lines, opponent=ruleset.opponent or "greedy", seed=11, is_interactive=False)
    replay, redealt = saved(), 0
    for upto in points[1::8]:
        twins = [
            Recorder.fork(None, replay, upto, kind="ai", players=replay.players, redeal_for=seat)
            for seat in (None, 0)
        ]
        first, second = [await run(LOOKING, lambda app, r=r: app.play(r)) for r in twins]
        assert first.text == second.text
        hidden = [hidden_from(twin.replay.game_after(), 0) for twin in twins]
        redealt += hidden[0] != hidden[1]
    assert redealt >= 3
