"""A page as data: what it says and what it offers. Each interface shows it in its own way.

Labels are written in lower case, as they are typed in the plain interface. Nothing here counts
character cells, and no text is ever read as markup.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from jambo_tui.text.spans import Span, Spans

Text = str | Spans
Action = Callable[[], object]  # it may be async, and may raise `Refused`


class Verbatim(str):
    """A fact that is a code or a command. It is set apart, and gets no full stop."""


class Link(Verbatim):
    """A fact that is a URL to take to a phone or a friend, so it also comes as a QR code."""


class Refused(Exception):
    """What the player asked for was not done. The message tells them why."""

    def __str__(self) -> str:
        message: str = self.args[0]  # as it is, since a `Term` has other words for a browser
        return message


@dataclass(frozen=True)
class Choice:
    label: str
    action: Action | str | None = None  # a string is an address to open, and None goes back
    key: str = ""  # for the screen; several have commas between, and the first is shown
    note: str = ""
    words: tuple[str, ...] = ()  # what else may be typed for it in the plain interface
    is_name: bool = False  # its label is a name, which keeps its case and never hides a command
    starts_game: bool = False  # in lines it is never number 1, which may have been meant as a move


class Value(NamedTuple):
    """One of an option's values."""

    value: Any
    label: str
    note: str = ""
    words: tuple[str, ...] = ()
    is_name: bool = False
    key: str = ""  # in a screen's list, if it is not the value's number


ON_OFF = (Value(True, "on"), Value(False, "off"))


@dataclass(frozen=True)
class Option:
    """A field with a few values to choose from."""

    label: str
    values: Sequence[Value]
    value: object
    on_change: Callable[[Any], object]
    key: str = ""
    about: str = ""
    question: str = ""  # the plain interface asks it before it submits the form

    @property
    def place(self) -> int:
        return next((at for at, each in enumerate(self.values) if each.value == self.value), 0)

    @property
    def current(self) -> Value:
        return self.values[self.place]

    @property
    def value_keys(self) -> list[str]:
        """For a screen that lists the values."""
        return [each.key or "1234567890"[at : at + 1] for at, each in enumerate(self.values)]


@dataclass(frozen=True)
class TextInput:
    """A field for a line of text. If `on_submit` refuses it, the player can correct it."""

    label: str
    on_submit: Callable[[str], object]
    question: str  # the plain interface asks it
    value: str = ""
    key: str = ""
    about: str = ""
    placeholder: str = ""
    on_edit: Callable[[str], object] | None = None  # after each key, where there are keys


Field = Option | TextInput


@dataclass(frozen=True)
class Fact:
    label: str
    text: Text


class Column(NamedTuple):
    title: str
    is_number: bool = False


@dataclass(frozen=True)
class Row:
    item: Any  # what it stands for; the screen's mark stays on an equal one
    cells: Sequence[Text]  # if there are fewer than columns, the last takes the rest
    choices: Sequence[Choice] = ()  # choosing the row makes the first
    name: str = ""  # for the plain interface, if it is not the first cell
    summary: str | None = None  # likewise, in place of the other cells and their columns' titles
    words: tuple[str, ...] = ()


@dataclass(frozen=True)
class Listing:
    columns: Sequence[Column]
    rows: Sequence[Row]
    when_empty: str = ""
    noun: str = "choose"  # what the screen's arrow keys are said to do
    rows_at_once: int = 10  # that the plain interface reads out


class ChartLine(NamedTuple):
    name: str
    values: Sequence[float]
    style: str


class ChartMark(NamedTuple):
    number: int
    sign: Span  # one character
    is_high: bool  # it goes along the top, rather than the bottom


@dataclass(frozen=True)
class Graph:
    title: str
    series: Sequence[ChartLine]  # all of one length, which is at least 1
    bottom: int
    top: int
    levels: Sequence[int]  # those that get a label; the first gets a line too
    ticks: Mapping[int, str] = field(default_factory=dict)  # labels by number, where they fit
    unit: str = ""
    marks: Sequence[ChartMark] = ()

    @property
    def last(self) -> int:
        return len(self.series[0].values) - 1

    @property
    def shows_a_course(self) -> bool:
        """Two points say no more than the sentence beside them."""
        return self.last > 1


BACK = Choice("back", key="q,escape")


@dataclass(frozen=True)
class Page:
    """A dialog lies over another page. It closes when a choice is made or its form is accepted.

    Its way back is listed first and marked, so that Enter alone destroys nothing.
    """

    heading: Text
    facts: Sequence[Text | Fact] = ()
    choices: Sequence[Choice] = ()
    listing: Listing | None = None
    graph: Graph | None = None
    fields: Sequence[Field] = ()
    submit: Choice | None = None  # with one, the page is a form that ends in it
    prompt: TextInput | None = None  # it is typed into at once, and comes before all choices
    shortcuts: Sequence[Choice] = ()  # they work like choices, but are not listed
    back: Choice | None = BACK
    footnote: str = ""
    waiting: str = ""  # work that is under way, after which there will be more facts
    is_dialog: bool = False

    @property
    def questions(self) -> list[Option]:
        return [each for each in self.fields if isinstance(each, Option) and each.question]

    @property
    def link(self) -> Link | None:
        return next((each for each in self.facts if isinstance(each, Link)), None)


def spans_of(text: Text) -> Spans:
    return [(text, "")] if isinstance(text, str) else text
