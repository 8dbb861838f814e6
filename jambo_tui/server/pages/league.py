"""The league's pages: the cross table, past seasons, and the rules."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from jambo_tui.page import Choice, Column, Fact, Listing, Page, Refused, Row, Text
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby import round_robin, seasons
from jambo_tui.server.lobby.clock import DAY
from jambo_tui.server.lobby.league import League
from jambo_tui.server.lobby.round_robin import Standing
from jambo_tui.server.pages.links import game_link, profile_link
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.league_rows import Pairing, Season
from jambo_tui.text.spans import Span, Term, enumeration, plural

LEAGUE = Choice("league", "league", "e", "everyone plays everyone")

_PITCH = (
    f"Everyone plays everyone once, in rated games with {seasons.DAYS_PER_MOVE} days a move. "
    f"They start by themselves, {seasons.GAMES_AT_ONCE} at a time."
)
_RULES = Page(
    "How the league works",
    [
        Fact("Games", f"{_PITCH} You begin half of yours. None starts while you are on holiday."),
        Fact(
            "Seasons",
            f"Sign up once, and you play every season. One begins {seasons.SIGN_UP_DAYS} days "
            f"after {seasons.FEWEST_PLAYERS} have signed up, or after the last one has ended. "
            f"It takes up to {seasons.MOST_PLAYERS} players.",
        ),
        Fact(
            "Deadline",
            f"After {seasons.SEASON_DAYS} days, the slower player forfeits any game that is not "
            "over. That is whoever took more days in their slowest game of the season. "
            "Holidays count, but agreed pauses do not.",
        ),
        Fact(
            "Winner",
            "Whoever has the most wins. A tie goes to wins among those who are level, and then to "
            "the tie-break, which adds up the wins of the players you beat. "
            "Those who are still level share the title.",
        ),
        Fact(
            "Forfeits",
            "You lose a game if you abort it or miss your first turn, and one that has not begun "
            "if you leave or block your opponent. A forfeit changes no rating.",
        ),
        Fact(
            "Absence",
            "If you run out of time and are not back by the next season, you are no longer "
            "signed up.",
        ),
    ],
)
# How a pairing looks to one of its players: its mark in the cross table, and its words.
_MARKS: dict[str, Span] = {
    "beat": ("W", "good strong"),
    "won by forfeit against": ("+", "good"),
    "lost to": ("L", "bad"),
    "lost by forfeit to": ("F", "bad"),
    "no result against": ("-", "muted"),
    "playing": ("*", "accent strong"),
    "yet to play": (".", "muted"),
}
_LEGEND = "W won  L lost  +/F won/lost by forfeit  * under way  . to come  - no result"
_LONGEST_NUMBER = 6  # digits
_LAST_DAYS = 30  # in which a season's end is worth a mention


@club_routes.add("league")
class LeaguePage(VisitorFlow):
    """One season's table. Unless a number is given, that is the latest which has begun."""

    def __init__(self, session: Visitor, number: str | None = None) -> None:
        super().__init__(session)
        self._league = self.club.league
        self._number: int | None = None
        if number is not None:
            is_number = number.isdecimal() and len(number) <= _LONGEST_NUMBER
            season = self._league.season(int(number)) if is_number else None
            if season is None or season.began_at is None:
                raise Refused("There is no such season.")
            self._number = season.number
        self._read()

    async def load(self) -> None:
        self._read()

    def start(self) -> None:
        self.follow(self._league.listeners)

    def update(self) -> None:
        self._read()

    def page(self) -> Page:
        rules = Choice("rules", partial(self.session.open, _RULES), "question_mark")
        if self._number is not None and self._shown is not None:
            return self._season_page(self._shown, [], [rules])
        choices = [*self._membership(), *[Choice("past seasons", "seasons", "p")] * self._has_past]
        if self._shown is not None:
            return self._season_page(self._shown, self._next_season(), [*choices, rules])
        rows = [
            Row(each.identity, [each.name], [profile_link(each.name)]) for each in self._members
        ]
        listing = Listing([Column("Signed up")], rows, "Nobody has signed up yet.")
        return Page("The league", [_PITCH, *self._next_season()], [*choices, rules], listing)

    def _read(self) -> None:
        league, past = self._league, self._league.past_seasons(1)
        self._members, self._current, self._has_past = league.members, league.current, bool(past)
        if self._number is not None:
            self._shown = league.season(self._number)
        elif self._current is not None and self._current.is_under_way:
            self._shown = self._current
        else:
            self._shown = next(iter(past), None)

    @property
    def _is_member(self) -> bool:
        return any(each.identity == self.account.identity for each in self._members)

    @property
    def _games_to_come(self) -> int:
        season = self._current
        if season is None or (own := season.entrant(self.account.identity)) is None:
            return 0
        return sum(each.state == "waiting" for each in season.pairings_of(own))

    def _season_page(self, season: Season, facts: list[Text], choices: list[Choice]) -> Page:
        if season.is_under_way:
            state = f"{_progress(season)}."
            if (left := self._league.seconds_left(season)) < _LAST_DAYS * DAY:
                state += f" In {duration(left)}, the slower player forfeits each of the rest."
                if quicker := self._league.quicker_opponents(season, self.account):
                    state += f" So far you are slower than {enumeration(quicker)}."
        else:
            state = seasons.outcome(season)
        table = round_robin.standings(season)
        columns = [
            Column("Player"),
            *(Column(str(number), is_number=True) for number in range(1, len(table) + 1)),
            Column("Won", is_number=True),
            Column("Tie", is_number=True),
        ]
        rows = [self._row(season, table, each) for each in table]
        return Page(
            f"The league, season {season.number}",
            [[(state, "" if season.is_under_way else "gold strong")], *facts],
            choices,
            Listing(columns, rows, rows_at_once=seasons.MOST_PLAYERS),
            footnote=_LEGEND if self.session.ui.is_full_screen else "",
        )

    def _row(self, season: Season, table: Sequence[Standing], standing: Standing) -> Row:
        entrant = standing.entrant
        is_you = entrant.identity == self.account.identity
        games = {each.opponent_of(entrant.slot): each for each in season.pairings_of(entrant)}
        results = {slot: _result(pairing, entrant.slot) for slot, pairing in games.items()}
        note = " (left)" if entrant.status != "playing" else " (you)" * is_you
        number = f"{table.index(standing) + 1:>{len(str(len(table)))}} "
        cells: list[Text] = [
            [
                (number, "muted"),
                (entrant.name, "primary strong" if is_you else "strong"),
                (note, "muted"),
            ],
            *(_mark(results[o.entrant.slot], o) if o is not standing else "" for o in table),
            [(str(standing.wins), "gold strong")],
            [(str(standing.tie_break), "muted")],
        ]
        name = f"Place {standing.place}: {entrant.name}{note}"
        score = f"{plural(standing.wins, 'win')}, tie-break {standing.tie_break}"
        told = [
            f"{words.capitalize()} {enumeration(names)}"
            for words in _MARKS
            if (names := [o.entrant.name for o in table if results.get(o.entrant.slot) == words])
        ]
        choices = [profile_link(entrant.name)] * (
            entrant.status != "expelled" and bool(entrant.identity)
        )
        own = season.entrant(self.account.identity)
        if own is not None and (game := games.get(own.slot)) and game.state == "under way":
            choices = [game_link(self.session, "go to your game", game.code or "")]
        sentences = ". ".join([score, *told])
        if not choices:
            return Row(entrant.slot, cells, name=name, summary=sentences)
        # A program is given no summary beside a choice.
        return Row(entrant.slot, cells, choices, f"{name}: {sentences}", "", (entrant.name,))

    def _next_season(self) -> list[Text]:
        you = f"You are {'' if self._is_member else 'not '}signed up"
        if self._current is not None and self._current.is_under_way:
            return [[(f"{you} for the next season.", "muted")]]
        others = enumeration([each.name for each in self._members] or ["nobody yet"])
        listed: list[Text] = [[(f"Signed up: {others}.", "muted")]] * (self._shown is not None)
        which = "The next season" if self._has_past else "The first season"
        return [f"{which} {_start_of_next(self._league)}. {you}.", *listed]

    def _membership(self) -> list[Choice]:
        leave = Choice("leave", self._ask_how_to_leave, "x", words=("leave the league",))
        join = Choice("sign up", partial(self._league.join, self.account), "s")
        return [leave] if self._is_member else [join, *[leave] * bool(self._games_to_come)]

    def _ask_how_to_leave(self) -> None:
        leave, stay = partial(self._league.leave, self.account), Choice("stay", None, "n,escape")
        if to_come := self._games_to_come:
            facts = [
                "Your results stand, and your games under way go on and count. If you leave now, "
                f"you lose the {plural(to_come, 'game')} still to come."
            ]
            choices = [
                Choice("leave after this season", partial(leave, at_once=False), "a"),
                Choice("leave now", partial(leave, at_once=True), "x"),
            ]
        else:
            facts = ["You will not be in the next season, unless you sign up again."]
            choices = [Choice("leave", partial(leave, at_once=False), "y")]
        self.session.open(Page("Leave the league?", facts, choices, back=stay, is_dialog=True))


@club_routes.add("seasons")
class PastSeasons(VisitorFlow):
    async def load(self) -> None:
        self._rows = [self._row(each) for each in self.club.league.past_seasons()]

    def page(self) -> Page:
        columns = [Column(title) for title in ("Season", "Ended", "Players", "Winner")]
        return Page("Past seasons", listing=Listing(columns, self._rows, "No season is over yet."))

    def _row(self, season: Season) -> Row:
        ended = datetime.fromtimestamp(season.ended_at or 0, UTC).date().isoformat()
        winners = enumeration([each.name for each in round_robin.leaders(season)] or ["nobody"])
        cells: list[Text] = [
            f"Season {season.number}",
            ended,
            str(len(season.entrants)),
            [(winners, "gold strong")],
        ]
        choice = Choice("see the table", f"league/{season.number}")
        line = f"Season {season.number}: won by {winners}, ended {ended}"
        return Row(season.number, cells, [choice], line, "", (f"season {season.number}",))


def league_summary(league: League, account: Account) -> tuple[str, str] | None:
    """How it stands, and the player's own part in it. None while nobody is in it."""
    season, members = league.current, league.members
    if season is None or not season.is_under_way:
        is_member = any(each.identity == account.identity for each in members)
        part = "you are signed up" if is_member else f"{len(members)} signed up"
        return (_start_of_next(league), part) if members else None
    if not (leaders := round_robin.leaders(season)):
        return f"season {season.number} has begun", ""
    state = f"{len(leaders)} share the lead" if leaders[1:] else f"{leaders[0].name} leads"
    places = {each.entrant.identity: each.place for each in round_robin.standings(season)}
    place = places.get(account.identity)
    return state, f"you are in place {place}" if place else _progress(season)


def _start_of_next(league: League) -> str:
    season, wanted = league.current, seasons.FEWEST_PLAYERS - len(league.members)
    if season is None or wanted > 0:
        return f"needs {plural(max(wanted, 1), 'more player')}"
    return f"begins in {duration(league.seconds_left(season))}"


def _progress(season: Season) -> str:
    over = sum(not each.is_open for each in season.pairings)
    return f"{over} of {len(season.pairings)} games {'is' if over == 1 else 'are'} over"


def _mark(result: str, opponent: Standing) -> Text:
    sign, style = _MARKS[result]
    return [(Term(sign, f"{result} {opponent.entrant.name}"), style)]


def _result(pairing: Pairing, slot: int) -> str:
    """One of the keys of `_MARKS`."""
    has_won = pairing.winner == slot
    return {
        "played": "beat" if has_won else "lost to",
        "forfeited": "won by forfeit against" if has_won else "lost by forfeit to",
        "no result": "no result against",
        "under way": "playing",
        "waiting": "yet to play",
    }[pairing.state]
