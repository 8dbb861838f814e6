"""The club's members, its games under way, and its finished games with their replays."""

from dataclasses import replace
from pathlib import Path

from jambo_tui.app.game import Result
from jambo_tui.page import BACK, Choice, Column, Listing, Page, Row, Text
from jambo_tui.replay import Replay
from jambo_tui.server.lobby.clock import ago
from jambo_tui.server.lobby.overview import Member
from jambo_tui.server.pages.links import game_link, profile_link, share_choices, with_link
from jambo_tui.server.pages.standings import points
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.account_rows import NEVER_SEEN
from jambo_tui.server.store.overview_rows import EndedGame, RunningGame
from jambo_tui.text.spans import Spans, Term, concat, in_words, plural

LISTED = 100
NO_RESULTS = "No public game has ended yet."
NOTHING_UNDER_WAY = "No public game is under way."
FORFEITS = {"resigned": "by resignation", "absent": "by absence", "stalled": "on time"}
FIND = Choice("find a player", "players", "f", "by name", ("find",))


@club_routes.add("members")
class Members(VisitorFlow):
    async def load(self) -> None:
        self._count = self.club.overview.member_count()
        self._members = self.club.overview.members(self.account, LISTED)

    def page(self) -> Page:
        columns = Column("Player"), Column("Rating", is_number=True), Column("Here")
        listing = Listing(columns, [*map(self._row, self._members)])
        more = f"These are the {LISTED} who were here last." * (self._count > LISTED)
        return Page(plural(self._count, "member"), [], [FIND], listing, footnote=more)

    def _row(self, member: Member) -> Row:
        rating, presence = points(member.rating), presence_of(member)
        choices = [profile_link(member.name)]
        if member.name != self.account.name:
            choices.append(Choice("challenge", f"challenge/{member.name}", "n"))
        cells: list[Text] = [name_of(member), [(rating, "gold")], [(presence, "muted")]]
        about = ["a guest" * member.is_guest, rating and f"rated {in_words(rating)}", presence]
        return Row(member.name, cells, choices, member.name, ", ".join(filter(None, about)))


@club_routes.add("under-way")
class GamesUnderWay(VisitorFlow):
    async def load(self) -> None:
        self._games = self.club.overview.under_way(LISTED)

    def page(self) -> Page:
        columns = Column("Players"), Column("Gold"), Column("Turn", True), Column("Pace")
        listing = Listing(columns, [*map(self._row, self._games)], NOTHING_UNDER_WAY)
        return Page("Games under way", listing=listing, footnote="Watchers see neither hand.")

    def _row(self, game: RunningGame) -> Row:
        gold, pace = gold_of(game), pace_text(game.days_per_move)
        cells: list[Text] = [pairing_of(game), [(gold, "gold")], str(game.turn), [(pace, "muted")]]
        summary = f"turn {game.turn}, gold {in_words(gold)}, {pace}"
        watch = game_link(self.session, "watch", game.code)
        return Row(game.code, cells, [watch], summary=summary, words=(game.code,))


@club_routes.add("history")
class RecentResults(VisitorFlow):
    async def load(self) -> None:
        self._games = self.club.overview.results(LISTED)

    def page(self) -> Page:
        columns = [Column(title) for title in ("Result", "Finished", "Game", "Code")]
        listing = Listing(columns, [*map(self._row, self._games)], NO_RESULTS)
        return Page("Recent results", listing=listing)

    def _row(self, game: EndedGame) -> Row:
        is_rated = game.is_rated and game.winner is not None
        terms = f"{'rated, ' * is_rated}{pace_text(game.days_per_move)}"
        about = [[(each, "muted")] for each in (ago(game.finished_at), terms, game.code)]
        choices, summary = replay_choices(self.session, game), f"{ago(game.finished_at)}, {terms}"
        return Row(game.id, [outcome_of(game), *about], choices, "", summary, (game.code,))


class FinishedGame(Result):
    """A game that is over, for anyone who may replay it."""

    def __init__(self, session: Visitor, game: EndedGame, replay: Replay, path: Path) -> None:
        identity = session.account.identity
        you = game.identities.index(identity) if identity in game.identities else None
        super().__init__(session, replay, you, path)
        if game.winner is None:
            self.verdict = (
                no_result_label(game.reason).capitalize(),
                f"The game of {' against '.join(game.names)} does not count.",
            )
        if game.reason == "aborted":
            self.story = []
        self.news = [f"Game {game.code} ended {ago(game.finished_at)}."]
        self._lobby, self._game = session.lobby, game

    @classmethod
    async def of(cls, session: Visitor, game: EndedGame) -> "FinishedGame":
        replay, path = await session.lobby.club.overview.replay_of(game, session.account)
        return cls(session, game, replay, path)

    @property
    def is_a_win(self) -> bool:
        return False  # it has had its celebration

    def page(self) -> Page:
        page = replace(super().page(), shortcuts=())
        return with_link(page, self._lobby, self._game.code, self._game.is_private)

    def choices(self) -> list[Choice]:
        return [*self.replay_choices(), BACK]


def replay_choices(session: Visitor, game: EndedGame) -> list[Choice]:
    async def show() -> None:
        session.open(await FinishedGame.of(session, game))

    async def review() -> None:
        finished = await FinishedGame.of(session, game)
        session.review(finished.replay, finished.path, finished.you)

    return [
        Choice("open", show),
        *[Choice("review", review, "r")] * (game.winner is not None),
        *share_choices(session.lobby, game.code, game.is_private),
    ]


def no_result_label(reason: str | None) -> str:
    return {"aborted": "aborted", "void": "voided"}.get(reason or "", "no result")


def outcome_of(game: EndedGame, is_short: bool = False) -> Spans:
    if game.winner is None:
        return [(f"{no_result_label(game.reason)}: ", "warning"), *pairing_of(game, "muted")]
    how = "" if is_short or game.reason not in FORFEITS else f" {FORFEITS[game.reason]}"
    winner, loser = game.names[game.winner], game.names[1 - game.winner]
    return [(winner, "strong"), (" beat ", "muted"), (loser, ""), (how, "muted")]


def pairing_of(game: RunningGame | EndedGame, style: str = "") -> Spans:
    return [(game.names[0], style), (Term(" vs ", " against "), "muted"), (game.names[1], style)]


def gold_of(game: RunningGame) -> str:
    return concat(str(game.gold[0]), Term(":", " to "), str(game.gold[1]))


def pace_text(days_per_move: int) -> str:
    return f"{plural(days_per_move, 'day')} a move" if days_per_move else "live"


def name_of(member: Member) -> Spans:
    is_here = member.activity is not None
    light = (Term("● "), "good") if is_here else (Term("○ "), "faint")
    return [light, (member.name, "strong" * is_here), (" (guest)" * member.is_guest, "muted")]


def presence_of(member: Member) -> str:
    return last_here(member.seen_at) if member.activity is None else member.activity


def last_here(seen_at: float) -> str:
    return "has not come yet" if seen_at == NEVER_SEEN else ago(seen_at)
