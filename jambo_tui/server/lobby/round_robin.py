"""The arithmetic of a round robin: who meets whom, who begins, and the order of the table."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from jambo_tui.server.store.league_rows import Entrant, Season


class Standing(NamedTuple):
    place: int  # those whom no tie-break separates share one
    entrant: Entrant
    wins: int
    tie_break: int  # Sonneborn-Berger: the wins of all whom they beat


def schedule(players: int, season: int) -> Iterator[tuple[int, int, int]]:
    """Each pair of slots once, as the round, the slot that begins, and the other.

    Everybody begins half of their games, to within one, and the next season swaps each pair.
    """
    rounds = players if players % 2 else players - 1
    for low, high in combinations(range(players), 2):
        # The circle method: of an even number, the last meets whoever would have had a bye.
        round_number = (low + (low if high == rounds else high)) % rounds
        yield (round_number, high, low) if (low + high + season) % 2 else (round_number, low, high)


def standings(season: Season) -> list[Standing]:
    """By wins, then wins among those who are level, then `tie_break`. The expelled come last."""
    beaten: list[list[int]] = [[] for _ in season.entrants]
    for pairing in season.pairings:
        if pairing.winner is not None:
            beaten[pairing.winner].append(pairing.opponent_of(pairing.winner))
    levels = [(each.status != "expelled", len(beaten[each.slot])) for each in season.entrants]
    among_level = [sum(levels[o] == levels[slot] for o in own) for slot, own in enumerate(beaten)]
    tie_breaks = [sum(len(beaten[other]) for other in own) for own in beaten]
    scores = list(zip(levels, among_level, tie_breaks, strict=True))
    return sorted(
        Standing(1 + sum(other > score for other in scores), entrant, len(own), score[-1])
        for entrant, own, score in zip(season.entrants, beaten, scores, strict=True)
    )


def leaders(season: Season) -> list[Entrant]:
    """Once the season is over, its winners."""
    return [
        each.entrant
        for each in standings(season)
        if each.place == 1 and each.wins and each.entrant.status != "expelled"
    ]
