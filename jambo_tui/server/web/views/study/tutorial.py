"""The tutorial's table, with a guide that says what to do and points at it."""

from markupsafe import Markup

from jambo_tui.app.tutorial import Tutorial
from jambo_tui.controller import keymap
from jambo_tui.controller.prompts.question import Option
from jambo_tui.engine.core.moves import parse_move
from jambo_tui.server.web.rendering import render, styled
from jambo_tui.server.web.views.table.prompt import control_name
from jambo_tui.server.web.views.table.tools import Tool
from jambo_tui.server.web.views.table.view import TableView, card_id
from jambo_tui.server.web.views.view import Regions


class TutorialView(TableView[Tutorial]):
    kind = "table lesson"

    def extra_regions(self) -> Regions:
        guidance, target = self.flow.guidance, self._target()
        return {
            "guide": self.cached(
                "guide",
                (guidance, target),
                lambda: render("study/guide.html", guidance=guidance, target=target),
            )
        }

    def status(self) -> Markup:
        return Markup('<p class="step">{}</p>').format(styled(self.flow.guidance.progress))

    def tools(self) -> list[Tool]:
        """A phone has no room for those that change the pace."""
        return [tool for tool in super().tools() if not tool.sign]

    def press(self, key: str) -> None:
        """A learner is corrected even after a key that is bound to nothing."""
        if key in keymap.KEYS or key in keymap.NEXT_GAME:
            super().press(key)
        else:
            self.controller.press(key)

    def _target(self) -> str:
        """What to tap next: a control's name, or a card's id."""
        selection, question = self.controller.selection, self.controller.question
        if (text := self.flow.guidance.move) is None:
            go_on = (each for each in question.options if each.key in keymap.ANSWER)
            is_reading = not any(pick.options for pick in question.picks)
            return next(map(control_name, go_on), "") if is_reading else ""
        move = parse_move(text)

        def makes_it(option: Option) -> bool:
            return option.intent == move

        if option := next(filter(makes_it, selection.options), None):
            return control_name(option)
        if move.verb == "bid":
            return "bid/+1" if selection.bid < int(move.subject) else "bid/-1"
        return next(
            (card_id(each) for each in question.picks if any(map(makes_it, each.options))), ""
        )
