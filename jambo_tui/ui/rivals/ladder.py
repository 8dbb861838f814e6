"""Choosing a rival for a rated game."""

import asyncio
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from jambo_tui.progress.ladder import ladder_setup
from jambo_tui.progress.record import load_record
from jambo_tui.progress.rivals import RIVALS
from jambo_tui.progress.wording import LADDER_TERMS, chance_against, standing
from jambo_tui.ui.rivals.gallery import Gallery
from jambo_tui.ui.toolkit.bindings import bind
from jambo_tui.ui.toolkit.page import Page


class LadderScreen(Page):
    KEYS = (("left", ""), ("right", "rival"), ("enter", "play"), ("escape", "back"))
    DEFAULT_CSS = "LadderScreen Gallery { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "step(-1)"),
        bind("right", "step(1)"),
        bind("up", "step_rows(-1)"),
        bind("down", "step_rows(1)"),
        bind("enter", "play"),
        bind("escape,q", "back"),
        *(bind(str(place + 1), f"pick({place})") for place in range(len(RIVALS))),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._gallery = Gallery()
        self._is_loaded = self._has_picked = False

    def body(self) -> ComposeResult:
        yield Static("Rivals", classes="heading")
        yield self._gallery

    def on_mount(self) -> None:
        self._mark(0)
        self._load()

    def action_pick(self, place: int) -> None:
        self._has_picked = True
        self._mark(place % len(RIVALS))

    def action_step(self, step: int) -> None:
        self.action_pick(self._gallery.place + step)

    def action_step_rows(self, rows: int) -> None:
        self.action_step(rows * self._gallery.columns)

    def action_play(self) -> None:
        # Until the record is read, the mark may be about to move.
        if self.is_active and (self._is_loaded or self._has_picked):
            self.app.start(ladder_setup(self.app.player, RIVALS[self._gallery.place]))

    @work
    async def _load(self) -> None:
        record = self._gallery.record = await asyncio.to_thread(load_record, self.app.home)
        self._is_loaded = True
        self.query_one(".heading", Static).update(f"Rivals · {standing(record)}")
        if record.problem:
            self.app.warn(record.problem)
        self._mark(self._gallery.place if self._has_picked else RIVALS.index(record.next_rival))

    def _mark(self, place: int) -> None:
        gallery, rival = self._gallery, RIVALS[place]
        gallery.place = place
        terms = f"{chance_against(gallery.record, rival)} {LADDER_TERMS}".strip()
        gallery.notes = [[(rival.about, "")], [(terms, "muted")]]
        gallery.repaint()
