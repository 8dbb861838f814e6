"""Buttons for what the terminal reaches by key: those that its key bar names, and the page's."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from jambo_tui.controller import keymap
from jambo_tui.controller.table import TableController
from jambo_tui.page import Choice

# Two keys that share their words in the key bar are shown as signs, which need names.
_SIGNS = {
    keymap.SLOWER.key: ("−", "Slower"),
    keymap.FASTER.key: ("+", "Faster"),
    keymap.LEFT.key: ("‹", "Previous"),
    keymap.RIGHT.key: ("›", "Next"),
}
# The key bar's words are few, and More has room to explain them.
_NOTES = {
    keymap.ORDERS.key: "for your Guard and Rain Maker",
    keymap.DISCARD_PILE.key: "the cards that are out of play",
    keymap.UNSEEN.key: "what you may still draw",
    keymap.THEIR_HAND.key: "what you know of it",
    keymap.CARDS.key: "all that the game has",
}


class Tool(NamedTuple):
    key: str
    label: str
    sign: str = ""  # shown in place of the label
    caption: str = ""  # what a pair of signs changes; the first of them has it
    is_rare: bool = False  # where room is short, it is only under More
    badge: int = 0
    note: str = ""  # shown under More

    @property
    def control(self) -> str:
        return f"tool/{self.label.lower()}"


def tools_of(controller: TableController, commands: Iterable[Choice]) -> list[Tool]:
    """One for each key that does something by itself, unless an option is its button."""
    tools = {tool.key: tool for tool in _hinted(controller)}
    for command in commands:
        key = command.key.partition(",")[0]
        label = max((command.label, *command.words), key=len)
        tools.setdefault(key, Tool(key, _capitalised(label), is_rare=True, note=command.note))
    return list(tools.values())


def keys_without_button(controller: TableController) -> list[str]:
    """Those of the key bar that do something by themselves, which no option does."""
    question = controller.question
    shortcuts = {**question.shortcuts, **controller.shortcuts}
    for option in question.options:
        shortcuts.pop(option.key, None)
    commands = [option.intent for option in question.options]
    return [key for key, _ in question.hints if key in shortcuts and shortcuts[key] not in commands]


def _hinted(controller: TableController) -> Iterator[Tool]:
    question, keys = controller.question, keys_without_button(controller)
    for at, (key, words) in enumerate(question.hints):
        if key not in keys:
            continue
        if key in _SIGNS:
            sign, name = _SIGNS[key]
            yield Tool(key, name, sign, "" if words else question.hints[at + 1][1])
        else:
            is_rare = key in keymap.TOPICS or key in keymap.ORDERS
            yield Tool(key, _capitalised(words), is_rare=is_rare, note=_NOTES.get(key, ""))


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
