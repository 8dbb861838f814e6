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
    is_name: bool = False  # its text is a player's, who may be called anything

    def __str__(self) -> str:
        return f"{self.text}: {self.detail}" if self.detail else self.text


def words_of(line: str) -> list[str]:
    """Whatever its capitals, spaces, hyphens and full stop."""
    text = unicodedata.normalize("NFKC", line).casefold().strip().removesuffix(".")
    return [word for word in _BETWEEN_WORDS.split(text) if word]


def matching(choices: Sequence[ListedChoice[T]], line: str) -> list[ListedChoice[T]]:
    """By number, then by a fixed text, then by name; or else all that begin with these words."""
    if not (typed := words_of(line)):
        return []
    for number, choice in enumerate(choices, 1):
        if typed in map(words_of, (str(number), f"{number}. {choice.text}", f"{number}. {choice}")):
            return [choice]
    for choice in choices:
        # A ware card's wares may come in any order.
        texts = (sorted(words_of(text)) for text in (choice.text, choice.alias, str(choice)))
        if not choice.is_name and sorted(typed) in texts:
            return [choice]
    named = [each for each in choices if each.is_name and words_of(each.text) == typed]
    return named or [each for each in choices if words_of(each.text)[: len(typed)] == typed]
