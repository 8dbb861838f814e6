"""A player's settings, and the JSON file that keeps them."""

import dataclasses
import json
import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jambo_tui.files import read_json, replace_file
from jambo_tui.text.sanitize import printable

NAME_LENGTH = 20
THEME_NAMES = ("market", "daylight", "terminal", "high-contrast")
PACE_SECONDS = {"slow": 1.6, "normal": 0.8, "fast": 0.35, "instant": 0.0}

_CHOICES = {"theme": THEME_NAMES, "pace": tuple(PACE_SECONDS)}
_JOINERS = re.compile("[\u200c\u200d]")  # invisible, and usual in Persian and Sinhala names
_LONGEST = {"name": NAME_LENGTH, "opponent": 100}
_RETIRED = ("waitontrades",)  # older files have them


@dataclass(frozen=True)
class Settings:
    name: str = "Player"
    theme: str = "market"
    pace: str = "normal"
    ascii: bool = False
    confirmations: bool = True
    auto_draw: bool = False
    auto_end: bool = False
    tutor: bool = False
    table_talk: bool = True
    bell: bool = True  # this and the next two are for a server's visitors
    window_title: bool = True
    plain_title: bool = False  # the plain interface sends no escape codes unless asked to
    tutorial_offered: bool = False
    opponent: str = "mcts:easy"  # the one chosen last


class SettingsFile:
    """A file that cannot be read in full is never written: changes then last until the app ends."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.current = Settings()
        self.problem: str | None = None
        self._unsaved: dict[str, Any] = {}
        self._read()

    def change(self, **changes: Any) -> str | None:
        """Apply the changes, and return why they could not be saved, if so."""
        self._unsaved |= changes
        self._read()  # it may have been edited meanwhile
        if self.path is None or self.problem:
            return self.problem
        try:
            _write(self.path, self.current)
        except OSError as error:
            return f"The settings could not be saved: {error.strerror}."
        self._unsaved.clear()
        return None

    def label(self) -> str:
        """What a message calls the file."""
        return str(self.path)

    def _read(self) -> None:
        values, faults = ({}, []) if self.path is None else _load(self.path)
        self.current = dataclasses.replace(self.current, **(values | self._unsaved))
        self.problem = None
        if faults and self.path is not None:
            more = f"; and {len(faults) - 3} more" if len(faults) > 3 else ""
            cause = "; ".join(faults[:3]) + more
            self.problem = printable(f"{self.label()} cannot be saved until it is fixed: {cause}.")


def tidy_text(text: str) -> str:
    """With single spaces, accents joined to their letters, and nothing that cannot be shown."""
    words = _JOINERS.sub("", text).split()
    return printable(unicodedata.normalize("NFC", " ".join(words)))


def _write(path: Path, settings: Settings) -> None:
    text = json.dumps(dataclasses.asdict(settings), indent=2, ensure_ascii=False)
    # A link into someone's dotfiles stays a link.
    replace_file(Path(os.path.realpath(path)), f"{text}\n".encode())


def _load(path: Path) -> tuple[dict[str, Any], list[str]]:
    """The settings that are in order, and what is wrong with the others."""
    try:
        data = read_json(path)
    except (FileNotFoundError, NotADirectoryError):
        return {}, []
    except OSError as error:
        return {}, [str(error.strerror)]
    except ValueError as error:
        return {}, [str(error)]
    if not isinstance(data, dict):
        return {}, ["it should hold an object with named settings"]
    names = {_letters(field.name): field.name for field in dataclasses.fields(Settings)}
    values: dict[str, Any] = {}
    faults = []
    for key, value in data.items():
        name = names.get(_letters(key))
        if _letters(key) in _RETIRED:
            continue
        if name is None:
            faults.append(f"{key[:40]!r} is not a setting")
        elif name in values:
            faults.append(f"{name} is given twice")
        else:
            try:
                values[name] = _validate(name, value)
            except ValueError as error:
                faults.append(f"{name} {error}")
    return values, faults


def _letters(key: str) -> str:
    return re.sub(r"[\s_-]", "", key.lower())


def _validate(name: str, value: object) -> object:
    # pydantic's core alone: its models would add a tenth of a second to every start.
    from pydantic_core import SchemaValidator, ValidationError, core_schema

    schema: core_schema.CoreSchema
    if name in _CHOICES:
        schema = core_schema.literal_schema(list(_CHOICES[name]))
        wanted = f"one of {', '.join(_CHOICES[name])}"
    elif name in _LONGEST:
        schema = core_schema.str_schema(min_length=1, max_length=_LONGEST[name])
        wanted = f"a text of 1 to {_LONGEST[name]} characters"
    else:
        schema, wanted = core_schema.bool_schema(), "true or false"
    tidied = value
    if isinstance(value, str):
        tidied = tidy_text(value if name in _LONGEST else value.lower())
    try:
        return SchemaValidator(schema).validate_python(tidied)
    except ValidationError:
        given = json.dumps(value, ensure_ascii=False)[:40]
        raise ValueError(f"should be {wanted}, not {given}") from None
