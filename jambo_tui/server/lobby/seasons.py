"""The league's rules: when a season begins and ends, and what becomes of each pairing.

They go only by what is stored, so after a crash the next run does whatever the last one left.
"""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from sqlite3 import Connection

from jambo_tui.server.lobby import notifications, round_robin
from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.lobby.restrictions import has_blocked
from jambo_tui.server.store import account_rows, game_rows, holiday_rows, league_rows, slow_rows
from jambo_tui.server.store.league_rows import Entrant, Pairing, Season
from jambo_tui.text.spans import enumeration

FEWEST_PLAYERS, MOST_PLAYERS = 3, 12
GAMES_AT_ONCE = 3  # for each player
DAYS_PER_MOVE = 3
SIGN_UP_DAYS, SEASON_DAYS = 3, 180

_DROPPED = (
    "You ran out of time in the league and stayed away, so you are no longer in it. "
    "You can sign up again."
)


class SeasonKeeper:
    """It lasts for one transaction. Its caller then shows `notices` to those who are online."""

    def __init__(self, connection: Connection) -> None:
        self.notices: list[tuple[str, str]] = []  # each with the identity of its reader
        self._connection = connection

    def advance(self, now: float, online: Container[str]) -> list[Pairing]:
        """Do all that is due at this uptime. Returns the pairings whose games should begin."""
        season, due = league_rows.current_season(self._connection), []
        if season is not None and season.began_at is None and now >= season.due_at:
            self._begin(season.number, now, online)
            season = league_rows.current_season(self._connection)
        if season is not None and season.is_under_way:
            season = self._count_games(season)
            due = self._next_games(season, now)
            season = self._reread(season)
            if now >= season.due_at or not any(each.is_open for each in season.pairings):
                self._end(season, now)
                season, due = None, []
        if season is None:
            self._plan(now)
        return due

    def take_back(self, game: int) -> None:
        """A game's result has been made void. It is played again, unless its season is over."""
        if (season := league_rows.season_of_game(self._connection, game)) is None:
            return
        pairing = next(each for each in season.pairings if each.game == game)
        if season.is_under_way:
            self._play_again(season, pairing)
            return
        self._save(season, pairing._replace(state="no result", winner=None, game=None))
        if round_robin.leaders(corrected := self._reread(season)) != round_robin.leaders(season):
            self._publish(f"A result was taken back. {outcome(corrected)}", season.entrants)

    def _plan(self, now: float) -> None:
        members = league_rows.members(self._connection)
        if len(members) >= FEWEST_PLAYERS:
            number = league_rows.plan_season(self._connection, now + SIGN_UP_DAYS * DAY)
            slow_rows.set_uptime(self._connection, now)
            text = f"Season {number} of the league begins in {SIGN_UP_DAYS} days."
            invitation = " Sign up on the league's page." * (len(members) < MOST_PLAYERS)
            notifications.announce(self._connection, text + invitation, "league")
            self._tell((each.identity for each in members), text)

    def _begin(self, number: int, now: float, online: Container[str]) -> None:
        for identity in league_rows.vanished_members(self._connection, number - 1):
            if identity not in online:
                league_rows.remove_member(self._connection, identity)
                self._tell([identity], _DROPPED)
        players, roster = league_rows.members(self._connection), ""
        if len(players) < FEWEST_PLAYERS:
            league_rows.cancel_season(self._connection, number)
            text = (
                f"Season {number} of the league is put off until {FEWEST_PLAYERS} have signed up."
            )
        else:
            schedule = round_robin.schedule(len(players), number)
            last_day = now + SEASON_DAYS * DAY
            league_rows.begin_season(self._connection, number, last_day, players, schedule)
            slow_rows.set_uptime(self._connection, now)
            text = f"Season {number} of the league has begun."
            roster = f" Playing: {enumeration([each.name for each in players])}."
        notifications.announce(self._connection, text + roster, "league")
        self._tell((each.identity for each in players), text)

    def _count_games(self, season: Season) -> Season:
        """Enter the games that have ended. A pairing's slots are in the order of their seats."""
        for pairing in (each for each in season.pairings if each.state == "under way"):
            assert pairing.game is not None
            ending = game_rows.outcome_of(self._connection, pairing.game)
            if ending.finished_at is None:
                continue
            if ending.winner is not None:
                winner = pairing.slots[ending.winner]
                self._save(season, pairing._replace(state="played", winner=winner))
            elif ending.aborted_by is not None:
                self._forfeit(season, pairing, [pairing.slots[ending.aborted_by]])
            else:
                self._play_again(season, pairing)
        return self._reread(season)

    def _next_games(self, season: Season, now: float) -> list[Pairing]:
        """In the order of the rounds, but nobody waits for a round that others have to finish."""
        busy = Counter(slot for p in season.pairings if p.state == "under way" for slot in p.slots)
        due = []
        for pairing in (each for each in season.pairings if each.state == "waiting"):
            if gone := [s for s in pairing.slots if season.entrants[s].status != "playing"]:
                self._forfeit(season, pairing, gone)
                continue
            players = {slot: season.entrants[slot].identity or "" for slot in pairing.slots}
            if any(
                busy[s] >= GAMES_AT_ONCE or self._is_on_holiday(players[s], now) for s in players
            ):
                continue
            if blocking := [
                slot
                for slot, own in players.items()
                if has_blocked(self._connection, own, players[pairing.opponent_of(slot)])
            ]:
                self._forfeit(season, pairing, blocking)
            else:
                busy.update(pairing.slots)
                due.append(pairing)
        return due

    def _is_on_holiday(self, identity: str, now: float) -> bool:
        return holiday_rows.latest_end(self._connection, identity) > now

    def _forfeit(
        self, season: Season, pairing: Pairing, losers: Sequence[int], why: str = ""
    ) -> None:
        if len(losers) > 1:
            self._save(season, pairing._replace(state="no result"))
            return
        winner, loser = (season.entrants[s] for s in (pairing.opponent_of(*losers), *losers))
        self._save(season, pairing._replace(state="forfeited", winner=winner.slot))
        text = f"League: {winner.name} wins against {loser.name} by forfeit{why}."
        self._publish(text, [winner, loser] if loser.status == "playing" else [winner])

    def _play_again(self, season: Season, pairing: Pairing) -> None:
        self._save(season, pairing._replace(state="waiting", winner=None, game=None))
        first, second = players = [season.entrants[slot] for slot in pairing.slots]
        if first.status == second.status == "playing":
            names = f"{first.name} against {second.name}"
            self._publish(f"League: {names} has no result, and will be played again.", players)

    def _end(self, season: Season, now: float) -> None:
        """A game that is still under way goes on outside the league."""
        for pairing, losers in slower_players(self._connection, season, now).items():
            self._forfeit(season, pairing._replace(game=None), losers, ", as the quicker player")
        league_rows.end_season(self._connection, season.number)
        self._publish(outcome(self._reread(season)), season.entrants)

    def _reread(self, season: Season) -> Season:
        return league_rows.season(self._connection, season.number) or season

    def _save(self, season: Season, pairing: Pairing) -> None:
        league_rows.save_pairing(self._connection, season.number, pairing)

    def _publish(self, text: str, players: Iterable[Entrant]) -> None:
        notifications.announce(self._connection, text, "league")
        self._tell((e.identity for e in players if e.identity and e.status != "expelled"), text)

    def _tell(self, identities: Iterable[str], text: str) -> None:
        for identity in identities:
            notifications.queue(self._connection, identity, "league", text, address="league")
            account_rows.add_notice(self._connection, identity, text)
            self.notices.append((identity, text))


def slower_players(connection: Connection, season: Season, now: float) -> dict[Pairing, list[int]]:
    """Who forfeits each open pairing if the season ends now: one slot, or both if they are level.

    Each is judged by their slowest game of the season. Going by this game alone, one could stall
    elsewhere so that it begins on the last day, or never.
    """
    days = [0] * len(season.entrants)
    for pairing in season.pairings:
        if pairing.game is not None:
            taken = slow_rows.seconds_taken(connection, pairing.game, now)
            for slot, seconds in zip(pairing.slots, taken, strict=True):
                days[slot] = max(days[slot], int(seconds // DAY))
    return {
        pairing: [slot for slot in pairing.slots if days[slot] >= days[pairing.opponent_of(slot)]]
        for pairing in season.pairings
        if pairing.is_open
    }


def outcome(season: Season) -> str:
    """Who has won a season that is over."""
    names, title = [each.name for each in round_robin.leaders(season)], f"season {season.number}"
    if not names:
        return f"Nobody has won {title} of the league."
    return f"{enumeration(names)} {'share' if names[1:] else 'has won'} {title} of the league."
