"""Setting up positions briefly. A list of cards or wares is one string, with spaces between."""

from collections import Counter
from types import SimpleNamespace

from jambo_tui.engine import Game
from jambo_tui.engine.events import seen_by

WARES = ("trinket", "hide", "tea", "silk", "fruit", "salt")
FIVE = "hide silk fruit salt trinket"  # leaves only the space with the fee
SIX = f"{FIVE} tea"
LISTS = ("hand", "wares", "utilities", "used")
ALL_CARDS = Counter(Game.from_position({}, seed=0).position()["deck"])


def side(hand="", **fields):
    fields["hand"] = hand
    return {name: value.split() if name in LISTS else value for name, value in fields.items()}


def repeated(kind, count=6):
    return " ".join([kind] * count)


class Table:
    """A game in which `me` is seat 0. With `rest`, that seat holds every card named nowhere."""

    def __init__(self, me=None, them=None, deck="", discard="", rest=None, seed=1, **fields):
        players = [dict(me or side()), dict(them or side())]
        position = {"players": players, "deck": deck.split(), "discard": discard.split(), **fields}
        if rest is not None:
            unnamed = Game.from_position(position, seed).position()["deck"][len(deck.split()) :]
            players[rest]["hand"] = players[rest]["hand"] + unnamed
        self.game = Game.from_position(position, seed)
        self.events = []

    def play(self, moves):
        for move in moves.split(", "):
            self.events += self.game.play(move)
        return self

    def asks(self, seat, moves):
        """Assert who must answer, and with exactly which moves."""
        legal = sorted(str(move) for move in self.game.legal_moves())
        assert (self.game.to_move, legal) == (seat, sorted(moves.split(", ")))
        return self

    def can(self, move):
        return move in [str(legal) for legal in self.game.legal_moves()]

    def seen(self, seat):
        return seen_by(self.events, seat)

    @property
    def me(self):
        return self._side(0)

    @property
    def them(self):
        return self._side(1)

    @property
    def position(self):
        """Fails in the middle of an action, so reading it also asserts that the effect is over."""
        return self.game.position()

    @property
    def discard(self):
        return " ".join(self.position["discard"])

    @property
    def supply(self):
        return self.game.view(0).supply

    def top(self, count):
        return " ".join(self.position["deck"][:count])

    def _side(self, seat):
        """Lists are alphabetical, but the Dummy's keep their order."""
        fields = self.position["players"][seat]
        order = list if seat == 1 and self.game.ruleset.is_solo else sorted
        return SimpleNamespace(**fields | {name: " ".join(order(fields[name])) for name in LISTS})


def solo(me=None, dummy=None, **fields):
    return Table(me, dummy, **{"variant": "solo", "default_ware": "salt", **fields})
