"""The replay viewer: the table, with a chart to slide along and buttons to step by."""

from functools import partial
from typing import TypeVar

from jambo_tui.app.addresses import number_in
from jambo_tui.app.review import ReviewViewer
from jambo_tui.app.table import LineViewer
from jambo_tui.app.viewer import Viewer
from jambo_tui.controller import keymap
from jambo_tui.controller.autoplay import SPEEDS
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.page import Choice
from jambo_tui.server.web.rendering import render
from jambo_tui.server.web.views.table.tools import Tool
from jambo_tui.server.web.views.table.view import TableView
from jambo_tui.server.web.views.view import Regions

V = TypeVar("V", bound=Viewer)

_STEPS = ("previous turn", "previous move", "next move", "next turn")
_LOOK_UPS = (
    Tool(keymap.WHOLE_LOG.key, "Log", is_rare=True),
    Tool(keymap.RULES.key, "Rules", is_rare=True),
    Tool(keymap.CARDS.key, "Cards", is_rare=True),
)


class ViewerView(TableView[V]):
    kind = "table viewer"

    def start(self) -> None:
        self.flow.mode.key_help = [("Step through the game, or slide along its chart.", "muted")]
        self.flow.mode.draws_far_hand = True
        super().start()

    def draw(self) -> None:
        """Nothing is answered here, so a key is not stale because autoplay has moved on."""
        self.wake()

    def extra_regions(self) -> Regions:
        flow, steps = self.flow, self._choices()
        self.offer("seek", self._seek, is_repeatable=True)
        self.offer("autoplay", lambda _: flow.autoplay.toggle(), is_repeatable=True)
        self.offer("speed", self._set_speed, is_repeatable=True)
        for label in _STEPS:
            self.offer(label, partial(self._step, steps[label]), is_repeatable=True)
        chart = self.cached(
            "chart",
            flow.mode.perspective.seat,
            lambda: render("study/track.html", graph=flow.graph(), marks=flow.marks()),
        )
        speed = SPEEDS[(SPEEDS.index(flow.autoplay.speed) + 1) % len(SPEEDS)]
        timeline = render("study/timeline.html", flow=flow, chart=chart, next_speed=speed)
        return {**self._far_hand(), "timeline": timeline}

    def tools(self) -> list[Tool]:
        choices, in_sight = self._choices(), self.tools_in_sight()
        rare = {each.label: each.label.capitalize() for each in self.flow.choices()}
        rare["open"] = "Hide the cards" if self.flow.mode.shown.open else "Show all cards"
        return [
            Tool(keymap.MENU.key, "Back"),
            *(
                Tool(
                    choices[label].key[0], in_sight.get(label, words), is_rare=label not in in_sight
                )
                for label, words in (in_sight | rare).items()
                if self._applies(label)
            ),
            *_LOOK_UPS,
        ]

    def tools_in_sight(self) -> dict[str, str]:
        """The words on each button, by its choice's label. The others are under More."""
        return {"other side": "Other side", "play from here": "Play on", "review": "Review"}

    def press(self, key: str) -> None:
        autoplay = self.flow.autoplay
        keyed = (each for each in self._choices().values() if key in each.key.split(","))
        if key in keymap.PAUSE:
            autoplay.toggle()
        elif key in keymap.FASTER or key in keymap.SLOWER:
            autoplay.change_speed(1 if key in keymap.FASTER else -1)
        elif key in keymap.MENU or key in keymap.BACK:
            self.flow.leave()
        elif choice := next(keyed, None):
            self._step(choice)
        else:
            autoplay.stop()
            super().press(key)

    def _far_hand(self) -> Regions:
        if not self.flow.mode.shown.open:
            return {}
        scene = self.controller.scene
        cards = [CARD_BY_NAME[name] for name in scene.players[scene.far].hand if name]
        return {"guide": render("study/far_hand.html", name=scene.names[scene.far], cards=cards)}

    def _applies(self, label: str) -> bool:
        """Whether the choice gets a button. The slider leads to the first move and the last."""
        replay = self.flow.replay
        if label in ("first move", "last move"):
            return False
        if label == "other side":
            return not replay.ruleset.is_solo
        return label != "review" or (replay.finished and not isinstance(self.flow, ReviewViewer))

    def _choices(self) -> dict[str, Choice]:
        page = self.flow.page()
        return {each.label: each for each in (*page.choices, *page.shortcuts, page.submit) if each}

    def _step(self, choice: Choice, _: str = "") -> None:
        self.flow.autoplay.stop()
        self.flow.session.choose(self.flow, choice)

    def _seek(self, number: str) -> None:
        self.flow.autoplay.stop()
        self.flow.mode.seek(number_in(number))

    def _set_speed(self, speed: str) -> None:
        autoplay = self.flow.autoplay
        autoplay.speed = next((each for each in SPEEDS if str(each) == speed), autoplay.speed)


class ReviewViewerView(ViewerView[ReviewViewer]):
    def tools_in_sight(self) -> dict[str, str]:
        """The one that is tapped again and again comes last, where the others do not shift it."""
        here = {"retry": "Retry", "watch the best plan": "Best plan"}
        return (here if self.flow.mode.choice_here() else {}) | {"next mistake": "Next mistake"}


class PlanView(TableView[LineViewer]):
    def tools(self) -> list[Tool]:
        """The options already step back and forth."""
        return [tool for tool in super().tools() if not tool.sign]
