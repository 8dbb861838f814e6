"""Which network judges each variant, and how its chances are calibrated."""

from typing import Final

from jambo_tui.engine.core.ruleset import Ruleset

STANDARD: Final = "standard"
SOLO: Final = "solo"
RUTHLESS: Final = "solo-ruthless"
# A weights file, then a slope and an offset for its logit, fitted to games of `mcts`. The standard
# network overrates a seat that is behind, and the solo one does not know how much the search adds.
MODELS: Final = {
    STANDARD: ("standard.weights", 1.08, -0.13),
    SOLO: ("solo.weights", 1.03, 0.34),
    RUTHLESS: ("solo.weights", 1.07, 0.25),
}


def model_for(ruleset: Ruleset) -> tuple[str, float, float]:
    """A variant that is not listed has the network for its number of players, uncalibrated."""
    return MODELS.get(ruleset.name) or (MODELS[SOLO if ruleset.is_solo else STANDARD][0], 1.0, 0.0)
