"""Each rival's trial: a game from a set start, with the rest of the cards dealt afresh."""

import secrets
from collections.abc import Mapping
from typing import Any, NamedTuple

from jambo_tui.engine import Game
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.progress.rivals import Rival
from jambo_tui.replay import Player

_HAND = 5


class Trial(NamedTuple):
    title: str
    terms: str
    own: Mapping[str, Any]  # as a position has a player, who begins
    rivals: Mapping[str, Any]

    def position(self, seed: int) -> dict[str, Any]:
        """A hand of fewer than five cards is filled from the deck."""
        position = Game.from_position({"players": [self.own, self.rivals]}, seed).position()
        for side in position["players"]:
            while len(side["hand"]) < _HAND:
                side["hand"].append(position["deck"].pop())
        return position


TRIALS = {
    "Pili": Trial(
        "Beginner's luck",
        "Pili starts with 25 gold. You have 20, and a Well in play.",
        {"utilities": ["well"]},
        {"gold": 25},
    ),
    "Hamisi": Trial(
        "Clearance sale",
        "You start with no gold, a small stand, 8 wares, a Dancer and a Portuguese.",
        {
            "gold": 0,
            "stands": 1,
            "wares": ["trinket", "hide", "hide", "tea", "silk", "fruit", "salt", "salt"],
            "hand": ["dancer", "portuguese"],
        },
        {},
    ),
    "Zawadi": Trial(
        "Auction day",
        "You hold both Arabian Merchants, and she both Traveling Merchants. She has 26 gold to "
        "your 20.",
        {"hand": ["arabian-merchant"] * 2},
        {"gold": 26, "hand": ["traveling-merchant"] * 2},
    ),
    "Baraka": Trial(
        "The open gate",
        "He holds a Crocodile, an Elephant, a Hyena and a Parrot. You have 8 gold, 3 tea, a Boat "
        "in play and only one Guard for certain.",
        {"gold": 8, "wares": ["tea"] * 3, "utilities": ["boat"], "hand": ["guard"]},
        {"hand": ["crocodile", "elephant", "hyena", "parrot"]},
    ),
    "Neema": Trial(
        "The wedding",
        "She starts with seven people in her hand. You have the Supplies in play.",
        {"utilities": ["supplies"]},
        {
            "hand": [
                *("basket-maker", "carrier", "dancer", "psychic"),
                *("shaman", "tribal-elder", "wise-man"),
            ]
        },
    ),
    "Juma": Trial(
        "Before the tide",
        "He starts with 44 gold. You have 36, with 3 salt and the card that sells them.",
        {"gold": 36, "wares": ["salt"] * 3, "hand": ["salt-salt-salt"]},
        {"gold": 44},
    ),
    "Faraji": Trial(
        "The workshop",
        "He has 35 gold, with a Well, a Boat and Weapons in play. You have 35, a Crocodile and "
        "the Snake.",
        {"gold": 35, "hand": ["crocodile", "snake"]},
        {"gold": 35, "utilities": ["well", "boat", "weapons"]},
    ),
    "Imani": Trial(
        "The last hour",
        "She has 45 gold and an empty stand. You have 32, one of each ware but salt, and a "
        "Wise Man.",
        {"gold": 32, "wares": ["trinket", "hide", "tea", "silk", "fruit"], "hand": ["wise-man"]},
        {"gold": 45},
    ),
}


def trial_setup(player: Player, rival: Rival) -> Setup:
    position = TRIALS[rival.name].position(secrets.randbits(127))
    return Setup((player, ai_player(rival.opponent)), position=position, is_trial=True)
