"""The opponent whose judgement the coach passes on, and how long it may think."""

import functools
import hashlib
from importlib.metadata import version

from jambo_tui.engine import Game, View
from jambo_tui.engine.rules.variants import DEFAULT_VARIANT, RULESETS
from jambo_tui.opponents import Analyst, Opponent, OpponentError, create_opponent

# In iterations, never in seconds, so that asking twice gives the same answer.
QUICK_ITERATIONS = 300  # enough to tell that a move is harmless
HINT_ITERATIONS = 3000  # for a hint, and for any move that the quick search doubts
BLUNDER_ITERATIONS = 9000  # before a move is called a blunder

_NAME = "mcts"
_SHORT_SIGHTED = "greedy"
_SIGNATURE_ITERATIONS = 24


@functools.cache
def analyst(seed: int = 0) -> Analyst:
    opponent = create_opponent(_NAME, seed)
    if not isinstance(opponent, Analyst):
        raise OpponentError(f"the opponent {_NAME!r} cannot rank moves")
    return opponent


def obvious_move(view: View) -> str:
    """What a player would do who looks only one move ahead."""
    return str(_short_sighted().choose(view))


@functools.cache
def _short_sighted() -> Opponent:
    return create_opponent(_SHORT_SIGHTED, 0)


def estimate(game: Game, seat: int) -> float:
    """The seat's chance to win without a search; but exact, if all that is left is to end."""
    view = game.view(seat)
    if view.last_turn and list(map(str, game.legal_moves())) == ["end"]:
        game = game.copy()
        game.play("end")
        view = game.view(seat)
    return analyst().chance(view)


def signature() -> str:
    """Changes with the release, the budgets, or the analyst's opinion of two openings."""
    solo = next(ruleset.name for ruleset in RULESETS.values() if ruleset.is_solo)
    views = [Game.new(1, variant).view(0) for variant in (DEFAULT_VARIANT, solo)]
    opinions = [
        (str(rated.move), round(rated.chance, 6))
        for view in views
        for rated in analyst().rank(view, _SIGNATURE_ITERATIONS)
    ]
    facts = version("jambo-tui"), QUICK_ITERATIONS, HINT_ITERATIONS, BLUNDER_ITERATIONS, opinions
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
