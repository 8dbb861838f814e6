"""The saved games: all of them to watch, or the unfinished ones to continue."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, Horizontal
from textual.widgets import Static

from jambo_tui.coach.store import ReviewStore
from jambo_tui.match.setup import ai_player
from jambo_tui.opponent_listing import check_plug_in, load_plug_ins
from jambo_tui.opponents import is_available, is_plug_in
from jambo_tui.progress import rated_games, results
from jambo_tui.replay import Cursor, Player, Recorder, Replay, ReplayError, library, load
from jambo_tui.replay.library import BadFile, ReplayFile, Summary
from jambo_tui.text.key_labels import KeyHints
from jambo_tui.text.sanitize import printable
from jambo_tui.text.spans import plural
from jambo_tui.ui.play.fork import choose_opponent
from jambo_tui.ui.replays.game_rows import GameRows, date_of
from jambo_tui.ui.table.gold_chart import gold_graph
from jambo_tui.ui.toolkit.chart import Chart, Graph
from jambo_tui.ui.toolkit.dialog import yes_or_no
from jambo_tui.ui.toolkit.fields import FieldLabel, TextField
from jambo_tui.ui.toolkit.page import Page

_FIRST_BATCH = 100  # files that are read before the list comes up; the others follow
_ROWS_FOR_CHART = 32
_CHART_DELAY = 0.15  # seconds, so that running down the list reads no game


class ReplayListScreen(Page):
    TITLE = "Replays"
    AUTO_FOCUS = "GameRows"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("enter", "enter"),
        ("p", "watch"),
        ("c", "resume"),
        ("r", "review"),
        ("f,slash", "filter"),
        ("d,delete", "delete"),
        ("up", "step(-1)"),
        ("down", "step(1)"),
        ("escape", "escape"),
        ("q", "back"),
    ]
    WHEN_EMPTY = "No replays yet. Every game that you play is saved here."

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[ReplayFile] = []
        self._words: dict[ReplayFile, str] = {}
        self._is_complete = False
        self._heading = Static(classes="heading", markup=False)
        self._filter = TextField(
            placeholder="a name, a date, won, lost", max_length=60, compact=True
        )
        self._rows = GameRows()
        self._chart = Chart()

    def wants(self, entry: ReplayFile) -> bool:
        return True

    def keys(self, entry: ReplayFile) -> KeyHints:
        resume = [("c", "continue")] if _can_continue(entry) else []
        review = [("r", "review")] if isinstance(entry, Summary) and entry.finished else []
        return [("enter", "watch"), *resume, *review]

    def remark(self) -> str:
        return ""

    def body(self) -> ComposeResult:
        yield self._heading
        with Container(id="listing"):
            yield Horizontal(FieldLabel("f", "Filter"), self._filter, id="filter")
            yield self._rows
            yield self._chart

    async def on_mount(self) -> None:
        await self._read(_FIRST_BATCH)
        self._read_the_rest()

    def on_resize(self, event: events.Resize) -> None:
        self._chart.display = event.size.height >= _ROWS_FOR_CHART
        self.on_rows_cursor_moved()

    def on_input_changed(self) -> None:
        self._show()
        self._rows.mark(0)

    def on_descendant_focus(self) -> None:
        self._show_keys()

    def on_rows_cursor_moved(self) -> None:
        self._show_keys()
        if self._chart.display:
            self._chart_marked_game()

    def action_step(self, rows: int) -> None:
        self._rows.action_step(rows)

    def action_filter(self) -> None:
        self.set_focus(self._filter)

    def action_escape(self) -> None:
        if self._filter.value or self.focused is self._filter:
            self._filter.clear()
            self.set_focus(self._rows)
        else:
            self.action_back()

    def action_enter(self) -> None:
        if self.focused is self._filter:
            self.set_focus(self._rows)
        else:
            self.action_open()

    def action_open(self) -> None:
        self.action_watch()

    def action_watch(self) -> None:
        self._open_with(self.app.view)

    def action_review(self) -> None:
        self._open_with(self.app.review)

    def _open_with(self, show: Callable[[Replay, Path], None]) -> None:
        if (entry := self._rows.marked) is None or not self.is_active:
            return
        try:
            show(load(entry.path), entry.path)
        except ReplayError as error:
            self.app.warn(f"This replay does not open: {error}.")

    def action_resume(self) -> None:
        game = self._rows.marked
        if not (isinstance(game, Summary) and game.can_continue and self.is_active):
            return
        seats = {seat: each.opponent for seat, each in enumerate(game.players) if each.opponent}
        missing = [seat for seat, name in seats.items() if not is_available(name)]
        plug_ins = {seat: name for seat, name in seats.items() if is_plug_in(name)}
        if plug_ins and not missing:
            self._resume_once_loaded(game, plug_ins)
        else:
            self._resume_or_substitute(game, missing)

    @work(group="resume", exclusive=True)
    async def _resume_once_loaded(self, game: Summary, plug_ins: dict[int, str]) -> None:
        self.app.tell(f"Loading {' and '.join(game.players[seat].name for seat in plug_ins)}…")
        load_plug_ins()  # another may have to take over
        checks = {seat: asyncio.wrap_future(check_plug_in(name)) for seat, name in plug_ins.items()}
        broken = [seat for seat, check in checks.items() if (await check).problem]
        if self.is_active and self._rows.marked == game:
            self.app.clear_notifications()
            self._resume_or_substitute(game, broken)

    def _resume_or_substitute(self, game: Summary, unavailable: list[int]) -> None:
        if not unavailable:
            self._resume(game)
            return
        player = game.players[unavailable[0]]
        text = f"{player.name} is no longer installed, or does not load. Who takes over its cards?"
        self.app.push_screen(
            choose_opponent("Choose another opponent", text, game.variant),
            lambda name: self._resume(game, (unavailable[0], ai_player(name))) if name else None,
        )

    def action_delete(self) -> None:
        if (entry := self._rows.marked) is None or not self.is_active:
            return
        if isinstance(entry, Summary) and entry.is_sample:
            self.app.tell("The samples are part of the program.")
            return
        dialog = yes_or_no(
            "Delete this replay?", self._delete_warning(entry), "Delete it", "Keep it"
        )

        def follow(answer: str | None) -> None:
            if answer == "yes":
                self._drop_row(entry)  # at once, since the next key may be for the next game
                self._delete(entry)

        self.app.push_screen(dialog, follow)

    async def _read(self, limit: int | None = None) -> None:
        entries = await asyncio.to_thread(library.scan, self.app.home.replays, True, limit)
        self._entries = entries
        own = sum(isinstance(entry, BadFile) or not entry.is_sample for entry in entries)
        self._is_complete = limit is None or own < limit
        self._show()

    @work(group="read", exclusive=True)
    async def _read_the_rest(self) -> None:
        if not self._is_complete:
            await self._read()

    def _show(self) -> None:
        wanted = [entry for entry in self._entries if self.wants(entry)]
        words = self._filter.value.casefold().split()
        found = [entry for entry in wanted if all(word in self._words_of(entry) for word in words)]
        when_empty = "No game fits the filter." if wanted else self.WHEN_EMPTY
        self._rows.show(found, when_empty if self._is_complete else "Reading…")
        count = plural(len(wanted), "game") if self._is_complete else "reading…"
        parts = [self.TITLE, f"{len(found)} of {count}" if words else count, self.remark()]
        self._heading.update(" · ".join(filter(None, parts)))

    def _words_of(self, entry: ReplayFile) -> str:
        if entry not in self._words:
            self._words[entry] = self._rows.words_of(entry)
        return self._words[entry]

    def _show_keys(self) -> None:
        if self.focused is self._filter:
            self.key_bar.show(
                [("up", ""), ("down", "choose"), ("enter", "done"), ("escape", "clear")]
            )
        elif (entry := self._rows.marked) is None:
            self.key_bar.show([("f", "filter"), ("q", "back")])
        else:
            moving = [("up", ""), ("down", "choose"), ("left", ""), ("right", "page")]
            self.key_bar.show([*moving, *self.keys(entry), ("d", "delete"), ("q", "back")])

    @work(group="chart", exclusive=True)
    async def _chart_marked_game(self) -> None:
        await asyncio.sleep(_CHART_DELAY)
        entry = self._rows.marked
        self._chart.show(None if entry is None else await asyncio.to_thread(_graph_of, entry))

    def _resume(self, game: Summary, substitute: tuple[int, Player] | None = None) -> None:
        try:
            recorder = Recorder.reopen(game.path)
        except ReplayError as error:
            self.app.warn(f"Cannot continue: {error}.")
            return
        if substitute is not None:
            recorder.reseat(*substitute)
        self.app.play(recorder)
        if recorder.replay.notice is not None:
            self.app.tell(f"{recorder.replay.notice} The game goes on from there.")

    def _delete_warning(self, entry: ReplayFile) -> str:
        if isinstance(entry, BadFile):
            return f"{printable(entry.path.name)}: {entry.problem}."
        text = f"{' against '.join(player.name for player in entry.players)}, {date_of(entry)}."
        if results.is_lost_by_deleting(entry):
            return f"{text} It is unfinished, so deleting it counts as a loss."
        if entry.finished and rated_games.is_own(entry):
            return f"{text} Your rating, statistics and best scores stay."
        return (
            f"{text} It is unfinished, and could not be continued." if entry.can_continue else text
        )

    @work(group="delete")
    async def _delete(self, entry: ReplayFile) -> None:
        try:
            problem = await asyncio.to_thread(results.delete_game, self.app.home, entry)
        except ReplayError as error:
            await self._read()
            self.app.warn(f"Cannot delete: {error}.")
            return
        if problem:
            self.app.warn(problem)
        ReviewStore(self.app.home.reviews).forget(entry.path)
        self._drop_row(entry)
        self._read_the_rest()  # a reading that is under way would bring it back

    def _drop_row(self, entry: ReplayFile) -> None:
        self._entries = [other for other in self._entries if other.path != entry.path]
        self._show()


class ContinueScreen(ReplayListScreen):
    TITLE = "Continue"
    WHEN_EMPTY = "No unfinished games. One that you leave is saved, and waits for you here."

    def wants(self, entry: ReplayFile) -> bool:
        return _can_continue(entry)

    def keys(self, entry: ReplayFile) -> KeyHints:
        return [("enter", "continue"), ("p", "replay")]

    def remark(self) -> str:
        bad = sum(isinstance(entry, BadFile) for entry in self._entries)
        return f"{plural(bad, 'unreadable file')}, listed under Replays" if bad else ""

    def action_open(self) -> None:
        self.action_resume()


def _can_continue(entry: ReplayFile) -> bool:
    return isinstance(entry, Summary) and entry.can_continue


def _graph_of(entry: ReplayFile) -> Graph | None:
    with suppress(ReplayError):
        return gold_graph(Cursor(load(entry.path)))
    return None
