"""Saying things, offering numbered choices, and finding the one that a typed line means."""

import asyncio
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from jambo_tui.plain.console import LONGEST_LINE, Console
from jambo_tui.text.sanitize import printable

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")

PROMPT = "Your choice?"
_BETWEEN_WORDS = re.compile(r"[\s\ufeff\u200b,]+|(?<=\w)[-_‐–](?=\w)")
_LIKE_A_CHOICE = re.compile(r"^\s*(\d+)[.):]")
_QUOTED = 30  # characters of a line that was not understood


class Quit(Exception):
    """The input has ended."""


@dataclass(frozen=True)
class ListedChoice(Generic[T_co]):
    text: str  # for a move, the engine's text
    value: T_co
    detail: str = ""
    aliases: tuple[str, ...] = ()  # other words that choose it
    is_name: bool = False  # its text may be a player's, who may be called anything

    def __str__(self) -> str:
        return f"{self.text}: {self.detail}" if self.detail else self.text


class Dialogue:
    """Only `offer` writes lines that begin with a number and a full stop."""

    def __init__(self, console: Console) -> None:
        self.is_interactive = console.is_interactive
        self.has_details = console.is_interactive  # whether a choice says more than its text
        self.woken = asyncio.Event()  # something has happened, so stop waiting for a line
        self._console = console
        self._unread: str | None = None

    def say(self, *lines: str) -> None:
        self._write(_LIKE_A_CHOICE.sub(r"Number \1:", line) for line in lines)

    def offer(self, choices: Sequence[ListedChoice[object]], task: str = "") -> None:
        """A `task` is said last, so that it is still in mind at the prompt."""
        texts = [str(choice) if self.has_details else choice.text for choice in choices]
        numbered = [f"{number}. {text}" for number, text in enumerate(texts, 1)]
        self._write([*numbered, *filter(None, [task]), PROMPT])

    def prompt_again(self, choices: Sequence[ListedChoice[object]], task: str = "") -> None:
        """A program gets the list with every prompt. A person has just heard it."""
        self.offer(() if self.is_interactive else choices, task)

    async def read(self) -> str | None:
        """A line, or None if something happens first."""
        if (line := self._unread) is not None:
            self._unread = None
            return line
        reading = asyncio.create_task(self._console.read_line())
        waiting = asyncio.create_task(self.woken.wait())
        try:
            await asyncio.wait([reading, waiting], return_when=asyncio.FIRST_COMPLETED)
            if not reading.done():
                return None
            if (line := reading.result()) is None:
                raise Quit
            return line
        finally:
            reading.cancel()
            waiting.cancel()

    def unread(self, line: str) -> None:
        """Keep a line for the next question, unless it is empty."""
        self._unread = line if line.strip() else None

    def _write(self, lines: Iterable[str]) -> None:
        if safe := [printable(line) for line in lines]:
            self._console.say("\n".join(safe))


def words_of(line: str) -> list[str]:
    """Whatever its capitals, spaces, hyphens and full stop."""
    text = unicodedata.normalize("NFKC", line).casefold().strip().removesuffix(".")
    return [word for word in _BETWEEN_WORDS.split(text) if word]


def matching(choices: Sequence[ListedChoice[T]], line: str) -> list[ListedChoice[T]]:
    """For choices that have been offered: by number, or else as `matching_words`."""
    typed = words_of(line) if len(line) <= LONGEST_LINE else []
    for number, choice in enumerate(choices, 1):
        if typed in map(words_of, (str(number), f"{number}. {choice.text}", f"{number}. {choice}")):
            return [choice]
    return matching_words(choices, line)


def matching_words(choices: Sequence[ListedChoice[T]], line: str) -> list[ListedChoice[T]]:
    """By a fixed text, then by name; or else all that begin with these words."""
    if len(line) > LONGEST_LINE or not (typed := words_of(line)):
        return []
    for choice in choices:
        texts = choice.aliases if choice.is_name else (choice.text, str(choice), *choice.aliases)
        # A ware card's wares may come in any order.
        if sorted(typed) in (sorted(words_of(text)) for text in texts):
            return [choice]
    named = [each for each in choices if each.is_name and words_of(each.text) == typed]
    return named or [each for each in choices if words_of(each.text)[: len(typed)] == typed]


def refusal(choices: Sequence[ListedChoice[object]], line: str) -> str:
    """Why a line chooses nothing."""
    if len(line) > LONGEST_LINE:
        return f"That line is too long: the limit is {LONGEST_LINE} characters."
    if "\ufffd" in line:
        return "That line is not UTF-8 text."
    if found := matching(choices, line):
        return f"Which one? {', or '.join(choice.text for choice in found)}."
    numbers = f"a number from 1 to {len(choices)}" if len(choices) > 1 else "1"
    return f'"{line.strip()[:_QUOTED]}" is not a choice. Type {numbers}, or help.'
