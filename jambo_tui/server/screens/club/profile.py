"""A player's profile, and what a visitor can do about them."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from jambo_tui.server.lobby.club import wording
from jambo_tui.server.screens.club.new_challenge import NewChallengeDialog
from jambo_tui.server.screens.club.talk import TalkDialog, toggle_restriction
from jambo_tui.server.screens.subscriber import visitor_app
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.club.result_rows import ResultRow
from jambo_tui.settings import NAME_LENGTH
from jambo_tui.text.spans import Spans, cut, plural
from jambo_tui.ui.toolkit.bindings import bind
from jambo_tui.ui.toolkit.dialog import yes_or_no
from jambo_tui.ui.toolkit.page import Page
from jambo_tui.ui.toolkit.rows import Column, Rows

_LABEL_WIDTH, _LONGEST_FACT = 18, 160


class RecentGames(Rows[ResultRow]):
    COLUMNS = (
        Column("Finished", 11),
        Column("Against", NAME_LENGTH, grows=True),
        Column("Result", 19),
        Column("Stakes", 10),
        Column("Pace", 6),
    )

    def cells(self, item: ResultRow) -> Sequence[Spans]:
        return [
            [(wording.short_date(item.finished_at), "muted")],
            [(wording.opponent_in(item), "strong" if item.opponent else "muted")],
            [(wording.outcome(item), "good" if item.won else "bad")],
            [(wording.stakes(item), "muted" if item.rating_change is None else "gold")],
            [(plural(item.days_per_move, "day") if item.days_per_move else "live", "muted")],
        ]


class ProfileScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("n", "challenge"),
        bind("t", "talk"),
        bind("m", "mute"),
        bind("b", "block"),
        bind("q,escape", "back"),
    ]

    def __init__(self, player: Account) -> None:
        super().__init__()
        self._player = player
        self._club, self._viewer = visitor_app(self).lobby.club, visitor_app(self).account
        self._facts, self._games = Static(id="facts"), RecentGames()

    def body(self) -> ComposeResult:
        guest = ", a guest" if self._player.guest_code else ""
        heading = Content.assemble(self._player.name, (guest, "not bold $muted"))
        yield Static(heading, classes="heading")
        yield Vertical(self._facts, self._games, id="listing")

    def on_screen_resume(self) -> None:
        self._show()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_about_another = action in ("challenge", "talk", "mute", "block")
        return not is_about_another or (self.is_active and self._player is not self._viewer)

    def action_challenge(self) -> None:
        self.app.push_screen(NewChallengeDialog(self._player))

    def action_talk(self) -> None:
        self.app.push_screen(TalkDialog(self._player))

    async def action_mute(self) -> None:
        await toggle_restriction(visitor_app(self), self._player, "mute")
        self._show()

    async def action_block(self) -> None:
        if self._club.restrictions.has(self._viewer, self._player, "block"):
            await self._toggle_block("yes")
        else:
            heading, text = f"Block {self._player.name}?", wording.before_blocking(self._player)
            self.app.push_screen(yes_or_no(heading, text, "Block", "Back"), self._toggle_block)

    async def _toggle_block(self, answer: str | None) -> None:
        if answer == "yes":
            await toggle_restriction(visitor_app(self), self._player, "block")
            self._show()

    def _show(self) -> None:
        profile = self._club.profile(self._player, self._viewer)
        self._facts.update(
            Content("\n").join(
                Content.assemble((label.ljust(_LABEL_WIDTH), "$muted"), cut(fact, _LONGEST_FACT))
                for label, fact in wording.profile_facts(profile)
            )
        )
        self._games.show(profile.recent, "No finished game against a person yet.")
        keys = []
        if self._player is not self._viewer:
            has = partial(self._club.restrictions.has, self._viewer, self._player)
            keys = [("n", "challenge"), ("t", "messages")]
            keys += [("m", "unmute" if has("mute") else "mute")]
            keys += [("b", "unblock" if has("block") else "block")]
        self.key_bar.show([*keys, ("up", ""), ("down", "scroll"), ("q", "back")])
