"""The lists of saved games: all of them to watch, and the unfinished ones to continue."""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from jambo_tui.app.addresses import NO_SUCH_PAGE, number_in, seat_in
from jambo_tui.app.game import LocalGame, Result
from jambo_tui.app.new_game import opponent_dialog
from jambo_tui.app.review import PendingReview, ReviewPlace
from jambo_tui.app.session import Flow, Session, routes
from jambo_tui.app.viewer import Viewer
from jambo_tui.coach.store import ReviewStore
from jambo_tui.match.setup import ai_player
from jambo_tui.opponent_listing import check_plug_in, load_plug_ins
from jambo_tui.opponents import is_available, is_plug_in
from jambo_tui.page import Choice, Column, Listing, Page, Refused, Row, TextInput, spans_of
from jambo_tui.paths import SAMPLE_REPLAYS
from jambo_tui.progress import rated_games, results
from jambo_tui.replay import Recorder, Replay, ReplayError, library, load
from jambo_tui.replay.framing import SUFFIX
from jambo_tui.replay.library import BadFile, ReplayFile, Summary
from jambo_tui.replay.records import own_seat
from jambo_tui.text.sanitize import printable
from jambo_tui.text.spans import COMMA_DOT, ELLIPSIS, Spans, Term, concat, in_words, join, plural

_FIRST_BATCH = 100  # files that are read before a screen comes up; the others follow
_COLUMNS = (Column("Date"), Column("Players"), Column("Result"), Column("Length", is_number=True))
_NEEDS_A_SCREEN = (
    "A game between two people at one keyboard needs the full screen, which can hide a hand."
)


@routes.add("replays")
def replays(session: Session, name: str | None = None, side: str = "", move: str = "0") -> Flow:
    """`name` is a file's, without its suffix. With `result` for a side, it is that page."""
    if name is None:
        return ReplayList(session)
    replay = _load(path := _find(session, name))
    if side == "result" and replay.finished and replay.header.kind != "online":
        return Result(session, replay, own_seat(replay.players), path)
    viewer = Viewer(session, replay, path)
    if side:
        viewer.go_to(side, move)
    return viewer


@routes.add("reviews")
def review(session: Session, name: str, side: str = "", move: str = "", retry: str = "") -> Flow:
    if retry not in ("", "retry"):
        raise Refused(NO_SUCH_PAGE)
    replay = _load(path := _find(session, name))
    seat = seat_in(side) if side and not replay.ruleset.is_solo else None
    place = ReviewPlace(number_in(move), bool(retry)) if move else None
    return PendingReview(session, replay, path, seat, place)


class ReplayList(Flow):
    title = "Replays"
    when_empty = "No replays yet. Every game that you play is saved here."
    rows_at_once = 10

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.filter = ""
        self._rows: list[Row] | None = None
        self._words: dict[Path, str] = {}  # what the filter looks through
        self._deleted: set[Path] = set()  # a reading that is under way may still find them
        self._is_complete = False
        self._waiting = ""

    async def load(self) -> None:
        if self._rows is None:  # a list that has been read out cannot grow
            await self._read(_FIRST_BATCH if self.session.ui.is_full_screen else None)

    def start(self) -> None:
        self.session.soon(self._read_the_rest)  # once the list is up, which reading would delay

    def page(self) -> Page:
        rows, words = self._rows or [], self.filter.casefold().split()
        found = [row for row in rows if all(word in self._words_of(row) for word in words)]
        count = plural(len(rows), "game") if self._is_complete else concat("reading", ELLIPSIS)
        parts = [self.title, f"{len(found)} of {count}" if words else count, self.remark()]
        when_empty = "No game fits the filter." if rows else self.when_empty
        when_empty = when_empty if self._is_complete else "Reading…"
        field = TextInput(
            "filter",
            self._set_filter,
            "Which games? Type a name, a date, won or lost. An empty line lists them all.",
            self.filter,
            "f,slash",
            placeholder="a name, a date, won, lost",
            on_edit=self._set_filter,
        )
        clear = Choice("clear filter", partial(self._set_filter, ""), "escape")
        return Page(
            join((COMMA_DOT, ""), [[(part, "")] for part in parts if part]),
            listing=Listing(_COLUMNS, found, when_empty, rows_at_once=self.rows_at_once),
            fields=[field] if rows or not self._is_complete else [],
            shortcuts=[clear] if self.filter else [],
            waiting=self._waiting,
        )

    def remark(self) -> str:
        return ""

    def select(self, entries: list[ReplayFile]) -> Iterable[ReplayFile]:
        return entries

    def choices(self, entry: ReplayFile) -> list[Choice]:
        """All but deleting."""
        choices = [Choice("watch", partial(self.watch, entry), "p")]
        if isinstance(entry, Summary) and entry.can_continue:
            choices.append(Choice("continue", partial(self.resume, entry), "c"))
        elif isinstance(entry, Summary) and entry.finished:
            choices.append(Choice("review", partial(self._review, entry), "r"))
        return choices

    def name_of(self, game: Summary) -> str:
        return _title_of(game)

    def watch(self, entry: ReplayFile) -> None:
        self.session.open(Viewer(self.session, _load(entry.path), entry.path))

    def resume(self, game: Summary) -> None:
        if game.kind == "hotseat" and not self.session.ui.is_full_screen:
            raise Refused(_NEEDS_A_SCREEN)
        seats = {seat: each.opponent for seat, each in enumerate(game.players) if each.opponent}
        missing = [seat for seat, name in seats.items() if not is_available(name)]
        plug_ins = {seat: name for seat, name in seats.items() if is_plug_in(name)}
        if missing or not plug_ins:
            self._resume_without(game, missing)
        else:
            names = " and ".join(game.players[seat].name for seat in plug_ins)
            self._waiting = concat(f"Loading {names}", ELLIPSIS)
            self.spawn(self._resume_once_loaded(game, plug_ins))

    def _read_the_rest(self) -> None:
        if self.is_open and not self._is_complete:
            self.spawn(self._read(None))

    async def _read(self, limit: int | None) -> None:
        def read() -> tuple[list[Row], int]:
            entries = library.scan(self.session.home.replays, True, limit)
            own = sum(isinstance(each, BadFile) or not each.is_sample for each in entries)
            return [self._row(each, identity, labels) for each in self.select(entries)], own

        identity, labels = self.session.player.identity, self.session.games_without_result()
        rows, own = await asyncio.to_thread(read)
        self._rows = [row for row in rows if row.item.path not in self._deleted]
        self._is_complete = limit is None or own < limit

    def _row(self, entry: ReplayFile, identity: str | None, labels: Mapping[float, str]) -> Row:
        delete = Choice("delete", partial(self._confirm_deletion, entry), "d,delete")
        choices = [*self.choices(entry), delete]
        if isinstance(entry, BadFile):
            name = printable(entry.path.name)
            cells: list[Spans] = [
                [("unreadable", "bad")],
                [(name, ""), (f"  {entry.problem}", "muted")],
            ]
            return Row(entry, cells, choices, f"unreadable file {name}", entry.problem)
        first, second = (player.name for player in entry.players)
        result, length = (
            _result(entry, own_seat(entry.players, identity), labels),
            plural(entry.turns, "turn"),
        )
        players = [(first, ""), (" vs ", "muted"), (second, "")]
        summary = f"{in_words(result)}, {length}"
        cells = [[(_date_of(entry), "muted")], players, result, [(length, "muted")]]
        return Row(entry, cells, choices, self.name_of(entry), summary)

    def _words_of(self, row: Row) -> str:
        if (path := row.item.path) not in self._words:
            cells = ("".join(text for text, _ in spans_of(cell)) for cell in row.cells)
            self._words[path] = " ".join(cells).casefold()
        return self._words[path]

    def _set_filter(self, text: str) -> None:
        self.filter = text

    def _review(self, game: Summary) -> None:
        self.session.review(_load(game.path), game.path)

    async def _resume_once_loaded(self, game: Summary, plug_ins: dict[int, str]) -> None:
        load_plug_ins()  # another may have to take over
        checks = {seat: asyncio.wrap_future(check_plug_in(name)) for seat, name in plug_ins.items()}
        broken = [seat for seat, check in checks.items() if (await check).problem]
        is_first, self._waiting = bool(self._waiting), ""  # the player may have chosen twice
        if is_first and self.is_on_top:
            self._resume_without(game, broken)

    def _resume_without(self, game: Summary, unavailable: list[int]) -> None:
        if not unavailable:
            self.session.play(_reopen(game.path))
            return

        def substitute(opponent: str) -> None:
            (recorder := _reopen(game.path)).reseat(unavailable[0], ai_player(opponent))
            self.session.play(recorder)

        name = game.players[unavailable[0]].name
        text = f"{name} is no longer installed, or does not load. Who takes over its cards?"
        heading = "Choose another opponent"
        self.session.open(opponent_dialog(heading, text, game.variant, substitute))

    def _confirm_deletion(self, entry: ReplayFile) -> None:
        if isinstance(entry, Summary) and entry.is_sample:
            raise Refused("The samples are part of the program.")
        warning, delete = _deletion_warning(entry), partial(self._delete, entry)
        self.session.confirm("Delete this replay?", warning, "delete it", "keep it", delete)

    async def _delete(self, entry: ReplayFile) -> None:
        try:
            problem = await asyncio.to_thread(results.delete_game, self.session.home, entry)
        except ReplayError as error:
            raise Refused(f"Cannot delete: {error}.") from None
        if problem:
            self.session.ui.warn(problem)
        ReviewStore(self.session.home.reviews).forget(entry.path)
        self._deleted.add(entry.path)
        self._rows = [row for row in self._rows or [] if row.item.path != entry.path]
        self.changed()


@routes.add("continue")
def continue_game(session: Session, name: str | None = None) -> Flow:
    """A game that has ended meanwhile opens at its result."""
    if name is None:
        return ContinueList(session)
    replay = _load(path := _find(session, name))
    if replay.header.kind not in ("ai", "hotseat") or path.parent == SAMPLE_REPLAYS:
        return Viewer(session, replay, path)
    if replay.finished:
        return Result(session, replay, own_seat(replay.players), path)
    if replay.header.kind == "hotseat" and not session.ui.is_full_screen:
        raise Refused(_NEEDS_A_SCREEN)
    if not all(is_available(each.opponent) for each in replay.players if each.opponent):
        return ContinueList(session)  # which offers another opponent
    return LocalGame(session, _reopen(path))


class ContinueList(ReplayList):
    title = "Continue"
    when_empty = "No unfinished games. One that you leave is saved, and waits for you here."
    rows_at_once = 20

    _unreadable = _left_out = 0

    def page(self) -> Page:
        page = super().page()
        left_out = f"Not listed: {plural(self._left_out, 'game')}. {_NEEDS_A_SCREEN}"
        return replace(page, footnote=left_out) if self._left_out else page

    def remark(self) -> str:
        files = plural(self._unreadable, "unreadable file")
        return f"{files}, listed under Replays" if self._unreadable else ""

    def select(self, entries: list[ReplayFile]) -> Iterable[ReplayFile]:
        games = library.unfinished(entries)
        shown = [each for each in games if each.kind == "ai" or self.session.ui.is_full_screen]
        self._unreadable = sum(isinstance(each, BadFile) for each in entries)
        self._left_out = len(games) - len(shown)
        return shown

    def choices(self, entry: ReplayFile) -> list[Choice]:
        assert isinstance(entry, Summary)
        return [
            Choice("continue", partial(self.resume, entry), "c"),
            Choice("replay", partial(self.watch, entry), "p"),
        ]

    def name_of(self, game: Summary) -> str:
        date = game.date.astimezone()
        return f"{game.other_name}, turn {game.turns}, begun {date.day} {date:%B at %H:%M}"


def file_to_keep(path: Path) -> bytes:
    """For a server's visitor to take home, unless it holds cards that must stay hidden."""
    try:
        replay, data = load(path), path.read_bytes()
    except (ReplayError, OSError):
        raise Refused("That replay cannot be read.") from None
    if not (replay.finished or replay.header.kind == "online"):
        raise Refused("That game is not over, and its file holds the hidden cards.")
    if replay.inherited_steps:
        raise Refused("That game began as an unfinished one, whose hidden cards its file holds.")
    return data


def _find(session: Session, name: str) -> Path:
    for folder in (session.home.replays, SAMPLE_REPLAYS):
        for path in folder.glob(f"*{SUFFIX}"):
            if path.stem == name:
                return path
    raise Refused("There is no such replay.")


def _load(path: Path) -> Replay:
    try:
        return load(path)
    except ReplayError as error:
        raise Refused(f"This replay does not open: {error}.") from None


def _reopen(path: Path) -> Recorder:
    try:
        return Recorder.reopen(path)
    except ReplayError as error:
        raise Refused(f"Cannot continue: {error}.") from None


def _title_of(game: Summary) -> str:
    return f"{' against '.join(player.name for player in game.players)}, {_date_of(game)}"


def _date_of(game: Summary) -> str:
    return "sample" if game.is_sample else f"{game.date.astimezone():%Y-%m-%d %H:%M}"


def _result(game: Summary, you: int | None, labels: Mapping[float, str]) -> Spans:
    if label := labels.get(game.date.timestamp()):
        return [(label.capitalize(), "warning")]
    if game.winner is None:
        return [("No result" if game.kind == "online" else "Unfinished", "warning")]
    if you is None:
        verdict, first = (f"{game.players[game.winner].name} won", "strong"), game.winner
    else:
        verdict = ("Won", "good strong") if game.winner == you else ("Lost", "bad strong")
        first = you
    if game.resignation is not None:
        how = ", resigned" if game.resignation.reason == "resigned" else ", forfeit"
    else:
        how = ""
        if game.gold:
            how = concat(f" {game.gold[first]}", Term("–", " to "), str(game.gold[1 - first]))
    return [verdict, (how, ""), (" hints" if game.hints else "", "muted")]


def _deletion_warning(entry: ReplayFile) -> str:
    if isinstance(entry, BadFile):
        return f"{printable(entry.path.name)}: {entry.problem}."
    text = f"{_title_of(entry)}."
    if results.is_lost_by_deleting(entry):
        return f"{text} It is unfinished, so deleting it counts as a loss."
    if entry.finished and rated_games.is_own(entry):
        return f"{text} Your rating, statistics and best scores stay."
    if entry.can_continue:
        return f"{text} It is unfinished, so you could no longer continue it."
    return text
