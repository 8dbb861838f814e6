"""Each rival's goal: something to do in a game that is won, which works against their style."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from jambo_tui.engine import Event, Game
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.card import ANIMAL, PERSON, UTILITY
from jambo_tui.engine.events import (
    UTILITIES,
    AuctionEnded,
    CardMoved,
    GoldChanged,
    MoveMade,
    TurnBegan,
)
from jambo_tui.replay import Replay


class PlayedGame(NamedTuple):
    events: Sequence[Event]
    end: Game
    seat: int  # the player's

    @classmethod
    def of(cls, replay: Replay, seat: int) -> "PlayedGame":
        game, events = replay.opening(), []
        for step in replay.steps:
            game, happened = step.apply(game)
            events += happened
        return cls(events, game, seat)

    def cards(self, verb: str) -> list[str]:
        """The cards with which the player has made such a move."""
        moves = [each for each in self.events if isinstance(each, MoveMade)]
        return [each.subject or "" for each in moves if (each.seat, each.verb) == (self.seat, verb)]


class Goal(NamedTuple):
    task: str  # it follows "Win, and"
    measure: Callable[[PlayedGame], int]
    target: int
    is_limit: bool = False  # fewer is better

    def is_met(self, game: PlayedGame) -> bool:
        count = self.measure(game)
        return count <= self.target if self.is_limit else count >= self.target


def _other_cards_played(game: PlayedGame) -> int:
    return sum(CARD_BY_NAME[name].kind in (PERSON, ANIMAL, UTILITY) for name in game.cards("play"))


def _wares_left(game: PlayedGame) -> int:
    return len(game.end.position()["players"][game.seat]["wares"])


def _highest_price_paid_by_rival(game: PlayedGame) -> int:
    auctions = [each for each in game.events if isinstance(each, AuctionEnded)]
    return max((each.price for each in auctions if each.winner == 1 - game.seat), default=0)


def _utilities_taken(game: PlayedGame) -> int:
    return sum(
        isinstance(event, CardMoved) and event.source == UTILITIES[1 - game.seat]
        for turn in _own_turns(game)
        for event in turn
    )


def _best_turn(game: PlayedGame) -> int:
    def gain(turn: Sequence[Event]) -> int:
        changes = [each for each in turn if isinstance(each, GoldChanged)]
        return sum(each.amount for each in changes if each.seat == game.seat)

    return max(map(gain, _own_turns(game)), default=0)


def _own_turns(game: PlayedGame) -> Iterator[list[Event]]:
    """In a freshly dealt game, seat 0 begins."""
    turns: list[list[Event]] = [[]]
    for event in game.events:
        if isinstance(event, TurnBegan):
            turns.append([])
        turns[-1].append(event)
    return iter(turns[game.seat :: 2])


GOALS = {
    "Pili": Goal(
        "play 4 people, animals or utilities",
        _other_cards_played,
        4,
    ),
    "Hamisi": Goal("finish with at most 1 ware unsold", _wares_left, 1, is_limit=True),
    "Zawadi": Goal(
        "let her pay 4 gold or more at one auction",
        _highest_price_paid_by_rival,
        4,
    ),
    "Baraka": Goal(
        "stop one of his animals with a Guard",
        lambda game: game.cards("play").count("guard"),
        1,
    ),
    "Neema": Goal(
        "use your utilities 5 times",
        lambda game: len(game.cards("use")),
        5,
    ),
    "Juma": Goal(
        "take a ware card from him with a Rain Maker",
        lambda game: game.cards("play").count("rain-maker"),
        1,
    ),
    "Faraji": Goal(
        "cost him a utility with a Crocodile, Snake or Lion",
        _utilities_taken,
        1,
    ),
    "Imani": Goal("gain 18 gold in a single turn", _best_turn, 18),
}
