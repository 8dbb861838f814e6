"""Saying things, offering choices and reading answers, on any console."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TypeVar

from jambo_tui.plain.choices import ListedChoice, matching, words_of
from jambo_tui.plain.console import LONGEST_LINE, Console
from jambo_tui.text.sanitize import printable

T = TypeVar("T")

PROMPT = "Your choice?"
QUITTING = ("quit", "exit")
SAY = "say"
_LIKE_A_CHOICE = re.compile(r"^\s*(\d+)[.):]")
_QUOTED = 30  # characters of a line that was not understood


class Quit(Exception):
    """The player has asked to leave, or the input has ended."""


class Dialogue:
    """Only `offer` writes lines that begin with a number and a full stop."""

    def __init__(self, console: Console) -> None:
        self.is_interactive = console.is_interactive
        self.has_details = console.is_interactive  # whether a choice says more than its text
        # Takes the text of `say` away from the table, since a game may end while that is typed.
        self.send_message: Callable[[str], Awaitable[None]] | None = None
        self._console = console

    def say(self, *lines: str) -> None:
        self._write(_LIKE_A_CHOICE.sub(r"Number \1:", line) for line in lines)

    def offer(self, choices: Sequence[ListedChoice[object]]) -> None:
        texts = [str(choice) if self.has_details else choice.text for choice in choices]
        self._write([*(f"{number}. {text}" for number, text in enumerate(texts, 1)), PROMPT])

    def prompt_again(self, choices: Sequence[ListedChoice[object]]) -> None:
        """A program gets the list with every prompt. A person has just heard it."""
        self.offer(() if self.is_interactive else choices)

    async def read(self) -> str:
        return _or_quit(await self._console.read_line())

    async def read_until(self, event: asyncio.Event) -> str | None:
        """A line, or None if the event is set first."""
        reading = asyncio.create_task(self._console.read_line())
        waiting = asyncio.create_task(event.wait())
        try:
            await asyncio.wait([reading, waiting], return_when=asyncio.FIRST_COMPLETED)
            return _or_quit(reading.result()) if reading.done() else None
        finally:
            reading.cancel()
            waiting.cancel()

    async def ask(self, *lines: str) -> str:
        """For an answer that is not one of a list, such as a name."""
        self.say(*lines)
        return (await self.read()).replace("\ufeff", "").strip()

    async def choose(self, heading: str, choices: Sequence[ListedChoice[T]]) -> T:
        self.say(heading)
        self.offer(choices)
        while True:
            line = await self.read()
            if (typed := " ".join(words_of(line))) in QUITTING:
                raise Quit
            if typed in ("", "help", "?"):
                self.say(heading)
                self.offer(choices)
            elif await self.send_if_message(line):
                self.prompt_again(choices)
            elif len(found := self.find(choices, line)) == 1:
                return found[0].value
            else:
                self.say(refusal(choices, line))
                self.prompt_again(choices)

    async def send_if_message(self, line: str) -> bool:
        if self.send_message is None or not is_message(line):
            return False
        await self.send_message(" ".join(line.split()[1:]))
        return True

    @staticmethod
    def find(choices: Sequence[ListedChoice[T]], line: str) -> list[ListedChoice[T]]:
        return [] if len(line) > LONGEST_LINE else matching(choices, line)

    def _write(self, lines: Iterable[str]) -> None:
        if safe := [printable(line) for line in lines]:
            self._console.say("\n".join(safe))


def is_message(line: str) -> bool:
    return words_of(line)[:1] == [SAY]


def _or_quit(line: str | None) -> str:
    if line is None:
        raise Quit
    return line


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
