"""Who meets whom in the league, who begins, and the order of its table."""

from collections import Counter
from itertools import combinations

import pytest

from jambo_tui.server.lobby.round_robin import leaders, schedule, standings
from jambo_tui.server.lobby.seasons import FEWEST_PLAYERS, MOST_PLAYERS
from jambo_tui.server.store.league_rows import Entrant, Pairing, Season


@pytest.mark.parametrize("players", range(FEWEST_PLAYERS, MOST_PLAYERS + 1))
def test_each_pair_meets_once_and_first_moves_are_shared(players):
    games = list(schedule(players, season=1))
    assert sorted(tuple(sorted(pair)) for _, *pair in games) == [*combinations(range(players), 2)]
    begun = Counter(first for _, first, _ in games)
    assert {begun[slot] for slot in range(players)} == {(players - 1) // 2, players // 2}
    assert max(Counter((at, slot) for at, *pair in games for slot in pair).values()) == 1
    assert [(at, b, a) for at, a, b in games] == list(schedule(players, season=2))


def season_with(results, expelled=""):
    """`ab` says that a beat b."""
    names = sorted(set(results) - {" "})
    entrants = [
        Entrant(slot, name, name, "expelled" if name in expelled else "playing")
        for slot, name in enumerate(names)
    ]
    slots = [[names.index(name) for name in result] for result in results.split()]
    pairings = [Pairing(won, lost, "played", won, None, None) for won, lost in slots]
    return Season(1, 0, 0, 0, entrants, pairings)


def table_of(season):
    return " ".join(f"{each.place}{each.entrant.name}" for each in standings(season))


def test_a_tie_goes_to_whoever_won_their_game():
    season = season_with("ba ac ad bc db cd")
    assert table_of(season) == "1b 2a 3c 4d"  # though d, who beat b, has the better tie-break


def test_a_circle_of_wins_goes_to_whoever_beat_the_better_players():
    season = season_with("ab bc ca ae be cd da db ec de af bf cf fd fe")
    assert [(each.entrant.name, each.wins, each.tie_break) for each in standings(season)] == [
        ("c", 3, 8),
        ("d", 3, 7),
        ("a", 3, 6),
        ("b", 3, 6),
        ("f", 2, 4),
        ("e", 1, 3),
    ]


def test_those_whom_nothing_separates_share_the_title():
    season = season_with("ab bc ca ad bd cd")
    assert table_of(season) == "1a 1b 1c 4d"
    assert [each.name for each in leaders(season)] == ["a", "b", "c"]


def test_an_expelled_player_wins_nothing():
    assert table_of(season_with("ab ac bc", expelled="a")) == "1b 2c 3a"
    assert leaders(season_with("ab ac", expelled="a")) == []
