"""Which network judges each variant, and how its chances are calibrated."""

from typing import Final

from jambo_tui.engine.core.ruleset import Ruleset

STANDARD: Final = "standard"
SOLO: Final = "solo"
RUTHLESS: Final = "solo-ruthless"
FULL: Final = "solo-full"
# A weights file, then a slope and an offset for its logit, fitted to games of `mcts`. The standard
# network overrates a seat that is behind, and the solo ones do not know how much the search adds.
MODELS: Final = {
    STANDARD: ("standard.weights", 1.08, -0.13),
    SOLO: ("solo.weights", 1.03, 0.34),
    RUTHLESS: ("solo.weights", 1.07, 0.25),
    FULL: ("solo-full.weights", 1.02, 0.28),
}


def model_for(ruleset: Ruleset) -> tuple[str, float, float]:
    """A variant that is not listed has the network for its number of players, uncalibrated."""
    return MODELS.get(ruleset.name) or (MODELS[SOLO if ruleset.is_solo else STANDARD][0], 1.0, 0.0)
