"""What every view has: regions of HTML, and controls that the browser names when they are used."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from jambo_tui.app.session import Flow
from jambo_tui.app.table import TableFlow
from jambo_tui.page import Page

F = TypeVar("F", bound=Flow)
R = TypeVar("R")
# By id, in the order of the page. Each is one element that has this id.
Regions = dict[str, str]
Effect = dict[str, object]  # something that happens once in the browser, such as a notice


class Control(NamedTuple):
    action: Callable[[str], object]  # it gets the value of the field or the button, if any
    is_repeatable: bool = False  # it answers nothing, so a late or a second tap does no harm


class _Rendered(NamedTuple):
    inputs: object
    result: Any
    controls: dict[str, Control]


class View(Generic[F]):
    """A control's name says what it does, so that it never comes to mean something else."""

    kind = "page"  # the class of the element that holds the regions

    def __init__(self, flow: F) -> None:
        self.flow = flow
        self.question = 0  # it goes up whenever what the browser shows can no longer be answered
        self.flow_changes = 0  # how often the flow has asked to be drawn again
        self.effects: list[Effect] = []  # those that have yet to be sent
        self._controls: dict[str, Control] = {}
        self._cache: dict[Hashable, _Rendered] = {}

    @property
    def title(self) -> str:
        return ""

    @cached_property
    def shown_page(self) -> Page:
        """The flow's page, made once for each rendering."""
        return self.flow.page()

    def start(self) -> None:
        """It is on the stack."""

    def close(self) -> None:
        """It has left the stack."""
        self._controls.clear()
        self._cache.clear()

    def wake(self) -> None:
        """Have it rendered again. Any task may call this."""
        self.flow.session.ui.wake()

    def add_effect(self, **effect: object) -> None:
        """It goes with the next update, in the `effects` of the event `jambo:update`."""
        self.effects.append(effect)
        self.wake()

    def regions(self) -> Regions:
        self._controls.clear()
        vars(self).pop("shown_page", None)
        return self.render()

    def render(self) -> Regions:
        raise NotImplementedError

    def cached(self, name: Hashable, inputs: object, render: Callable[[], R]) -> R:
        """The same result and controls as last time, for as long as `inputs` are equal."""
        if (last := self._cache.get(name)) is None or last.inputs != inputs:
            others, self._controls = self._controls, {}
            last = self._cache[name] = _Rendered(inputs, render(), self._controls)
            self._controls = others
        self._controls |= last.controls
        result: R = last.result
        return result

    def offer(self, name: str, action: Callable[[str], object], is_repeatable: bool = False) -> str:
        """Call this while rendering. It returns the name, for the element's `data-control`."""
        self._controls[name] = Control(action, is_repeatable)
        return name

    def control(self, name: str) -> Control | None:
        return self._controls.get(name)

    def back(self) -> None:
        """The browser's Back. It leaves a table as it is, and never makes a move there."""
        flow = self.flow
        if isinstance(flow, TableFlow):
            flow.leave()
        elif (choice := flow.page().back) is not None:
            flow.session.choose(flow, choice)
        else:
            flow.session.close(flow)

    def press(self, key: str) -> None:
        """A key, by the name that the terminal has for it."""
