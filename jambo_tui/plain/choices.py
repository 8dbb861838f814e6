"""Numbered choices, and finding the one that a typed line means."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")

_BETWEEN_WORDS = re.compile(r"[\s\ufeff\u200b,]+|(?<=\w)[-_‐–](?=\w)")


@dataclass(frozen=True)
class ListedChoice(Generic[T_co]):
    text: str  # for a move, the engine's text
    value: T_co
    detail: str = ""
    alias: str = ""  # other words that choose it

    def __str__(self) -> str:
        return f"{self.text}: {self.detail}" if self.detail else self.text


def words_of(line: str) -> list[str]:
    """Whatever its capitals, spaces, hyphens and full stop."""
    text = unicodedata.normalize("NFKC", line).casefold().strip().removesuffix(".")
    return [word for word in _BETWEEN_WORDS.split(text) if word]


def matching(choices: Sequence[ListedChoice[T]], line: str) -> list[ListedChoice[T]]:
    """The choice with this number or text, or else all that begin with these words."""
    typed = words_of(line)
    for number, choice in enumerate(choices, 1):
        whole = (str(number), str(choice), f"{number}. {choice.text}", f"{number}. {choice}")
        # A ware card's wares may come in any order.
        names = (sorted(words_of(name)) for name in (choice.text, choice.alias) if name)
        if typed in map(words_of, whole) or sorted(typed) in names:
            return [choice]
    return [each for each in choices if typed and words_of(each.text)[: len(typed)] == typed]
