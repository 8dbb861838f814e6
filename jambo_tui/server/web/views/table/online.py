"""The table of a game between people: its clock at the top, and messages in the log."""

from collections.abc import Sequence

from markupsafe import Markup

from jambo_tui.controller import keymap
from jambo_tui.page import Choice
from jambo_tui.server.pages.table import OnlineTable
from jambo_tui.server.web.rendering import styled
from jambo_tui.server.web.views.table.fragments import fragment
from jambo_tui.server.web.views.table.tools import Tool, keys_without_button
from jambo_tui.server.web.views.table.view import TableView
from jambo_tui.text.narration import Line


class OnlineTableView(TableView[OnlineTable]):
    def __init__(self, flow: OnlineTable) -> None:
        super().__init__(flow)
        self._places: list[int] = []  # of each message: after so many of the game's own lines

    def whole_log(self) -> Sequence[Line]:
        lines, messages = list(self.controller.log), self.flow.messages
        self._places += [len(lines)] * (len(messages) - len(self._places))
        for place, message in reversed(list(zip(self._places, messages, strict=True))):
            lines.insert(place, Line("talk", None, (message,)))
        return lines

    def press(self, key: str) -> None:
        if key in keymap.TALK or key in keymap.WHOLE_LOG:
            self.flow.new_messages = 0
        super().press(key)

    def tools(self) -> list[Tool]:
        return [self._placed(tool) for tool in super().tools() if self._is_useful(tool)]

    def commands(self) -> Sequence[Choice]:
        return self.cached("commands", (), super().commands)  # the same all through the game

    def tool_inputs(self) -> object:
        question = self.controller.question
        keys = question.hints, keys_without_button(self.controller), question.is_open
        return keys, self.flow.new_messages, self._can_claim

    def status(self) -> Markup:
        return self.cached("status", self.flow_changes, self._status)

    def _status(self) -> Markup:
        flow = self.flow
        text, style = flow.clocks.status(flow.game.names)
        presence, is_here = "", False
        if flow.seat is not None and not flow.game.match.is_over:
            is_here = flow.game.is_present(1 - flow.seat)
            presence = f"{flow.game.names[1 - flow.seat]} is {'here' if is_here else 'away'}"
        return fragment(
            "clock", clock=styled(text), style=style, presence=presence, is_here=is_here
        )

    def _is_useful(self, tool: Tool) -> bool:
        """A player who waits for a person has no use for the pace, which Settings has too."""
        if tool.key in keymap.CLAIM_GAME:
            return self._can_claim
        return self.flow.seat is None or not (
            tool.key in keymap.SLOWER or tool.key in keymap.FASTER
        )

    def _placed(self, tool: Tool) -> Tool:
        """Talking and claiming are always at hand."""
        if tool.key in keymap.TALK:
            return tool._replace(is_rare=False, badge=self.flow.new_messages)
        if tool.key in keymap.CLAIM_GAME:
            return tool._replace(is_rare=False)
        return tool

    @property
    def _can_claim(self) -> bool:
        game, seat = self.flow.game, self.flow.seat
        return seat is not None and self.cached(
            "claim", self.flow_changes, lambda: bool(game.claimable_by(seat))
        )
