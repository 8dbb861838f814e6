"""Luck: by how much the cards that came left a player better off than the average draw."""

import pickle
from collections.abc import Iterable
from statistics import fmean

from jambo_tui.coach.advice import estimate
from jambo_tui.engine import Game, match_support
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.engine.events import CardMoved, CardsShown, Event, MoveMade

DRAWS = 40  # how many other deals make the average
ENDING_DRAWS = 20  # near the goal, where each takes a search
_NEAR_THE_GOAL = 12  # gold


def drawing_seat(events: list[Event], ruleset: Ruleset) -> int | None:
    """The seat for which a move turned up cards. The Dummy's count when it flips them."""
    move = events[0]
    assert isinstance(move, MoveMade)
    if move.verb == "flip":
        return move.seat
    if STEP_BY_NAME[move.decision].among_seen_cards:
        return None
    seats = [_taker(event, move.seat) for event in events]
    return next((seat for seat in seats if seat in ruleset.player_seats), None)


def cards_that_came(events: list[Event]) -> tuple[str, ...]:
    """The cards that a move drew or showed, or the one that the Dummy flipped."""
    moved = [each for each in events if isinstance(each, CardMoved)]
    drawn = [each for each in moved if each.source.zone == "deck"]
    cards = [each.card for each in drawn if each.target.zone != "discard"]
    cards += [card for each in events if isinstance(each, CardsShown) for card in each.cards]
    flipped = [each.card for each in moved if each.target.zone == "table"]
    return tuple(card for card in cards or flipped[:1] if card)


def luck_of_draw(before: Game, move: str, after: Game, seat: int, seed: int) -> float:
    if seat not in before.ruleset.player_seats:
        return -luck_of_draw(before, move, after, 1 - seat, seed)
    numbers = range(ENDING_DRAWS if _is_ending(after) else DRAWS)
    samples = [_reshuffled(before, seat, seed * DRAWS + number) for number in numbers]
    for sample in samples:
        sample.play(move)
    return _above_average(after, samples, seat)


def luck_of_deal(opening: Game, seat: int, seed: int) -> float:
    """What a starting hand is worth beside the average one."""
    rules = opening.ruleset
    deals = (Game.new(seed * DRAWS + number, rules.name, rules.version) for number in range(DRAWS))
    return _above_average(opening, deals, seat)


def _is_ending(game: Game) -> bool:
    view = game.view(None)
    return view.last_turn or view.players[view.active].gold + _NEAR_THE_GOAL >= view.ruleset.goal


def _taker(event: Event, mover: int) -> int | None:
    if isinstance(event, CardsShown) and event.place.zone == "deck":
        return event.seat
    if isinstance(event, CardMoved) and event.source.zone == "deck":
        return mover if event.target.seat is None else event.target.seat
    return None


def _reshuffled(game: Game, seat: int, seed: int) -> Game:
    """The game with the cards that could really have come in another order."""
    if game.ruleset.is_solo:
        return game.view(seat).sample(seed)
    # What a player holds on to is no fair sample of the unseen cards, so that hand stays.
    hand, deck = match_support.hidden_from(match_support.open_view(game, seat).sample(seed), seat)
    return match_support.redealt(game, seat, hand, deck, seed)


def _above_average(actual: Game, others: Iterable[Game], seat: int) -> float:
    known: dict[bytes, float] = {}

    def chance(game: Game) -> float:
        """Deals that look alike to the seat are judged once: near the end, that takes a search."""
        key = pickle.dumps(game.view(seat))
        if key not in known:
            known[key] = estimate(game, seat)
        return known[key]

    return chance(actual) - fmean(map(chance, others))
