"""A player's settings, and the JSON file that keeps them."""

import dataclasses
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jambo_tui.jsonfile import read_json
from jambo_tui.plain import plain

NAME_LENGTH = 20
THEME_NAMES = ("market", "daylight", "terminal")
PACE_SECONDS = {"slow": 1.6, "normal": 0.8, "fast": 0.35, "instant": 0.0}


@dataclass(frozen=True)
class Settings:
    name: str = "Player"
    theme: str = "market"
    pace: str = "normal"
    ascii: bool = False
    confirmations: bool = True
    wait_on_trades: bool = False
    tutorial_offered: bool = False
    opponent: str = "mcts:easy"  # the one chosen last


class SettingsFile:
    """A file that cannot be read in full is never written: changes then last until the app ends."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.current = Settings()
        self.problem: str | None = None
        if path is not None:
            self._read(path)

    def change(self, **changes: Any) -> str | None:
        """Apply the changes, and return why they could not be saved, if so."""
        if self.path is not None:
            self._read(self.path, keep_current=True)  # it may have been edited meanwhile
        self.current = dataclasses.replace(self.current, **changes)
        if self.path is None or self.problem:
            return self.problem
        draft = self.path.with_suffix(".tmp")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            text = json.dumps(dataclasses.asdict(self.current), indent=2, ensure_ascii=False)
            draft.write_text(text + "\n", encoding="utf-8")
            draft.replace(self.path)
        except OSError as error:
            return f"The settings could not be saved: {error.strerror}."
        return None

    def _read(self, path: Path, keep_current: bool = False) -> None:
        try:
            values, faults = _validate(read_json(path))
        except (FileNotFoundError, NotADirectoryError):
            values, faults = {}, []
        except OSError as error:
            values, faults = {}, [str(error.strerror)]
        except ValueError as error:
            values, faults = {}, [str(error)]
        if not (faults and keep_current):
            self.current = dataclasses.replace(self.current, **values)
        cause = plain("; ".join(faults[:3]))
        self.problem = f"{path.name} is left as it is, since: {cause}." if faults else None


def _validate(data: object) -> tuple[dict[str, Any], list[str]]:
    """The settings that are in order, and what is wrong with the others."""
    # pydantic's core alone: its models would add a tenth of a second to every start.
    from pydantic_core import SchemaValidator, ValidationError, core_schema

    def one_of(*choices: str) -> core_schema.CoreSchema:
        tidied = core_schema.str_schema(strip_whitespace=True, to_lower=True)
        return core_schema.chain_schema([tidied, core_schema.literal_schema(list(choices))])

    if not isinstance(data, dict):
        return {}, ["it should hold an object with named settings"]
    schemas: dict[str, core_schema.CoreSchema] = {
        field.name: core_schema.bool_schema() for field in dataclasses.fields(Settings)
    }
    schemas |= {
        "name": core_schema.str_schema(strip_whitespace=True, min_length=1, max_length=NAME_LENGTH),
        "theme": one_of(*THEME_NAMES),
        "pace": one_of(*PACE_SECONDS),
        "opponent": core_schema.str_schema(strip_whitespace=True, max_length=100),
    }
    values, faults = {}, []
    for key, value in data.items():
        name = key.strip().lower().replace(" ", "_").replace("-", "_")
        if name not in schemas:
            faults.append(f"{key[:40]!r} is not a setting")
            continue
        try:
            valid = SchemaValidator(schemas[name]).validate_python(value)
            values[name] = plain(valid) if isinstance(valid, str) else valid
        except ValidationError as error:
            faults.append(f"{name} {error.errors()[0]['msg'].split(' ', 1)[1]}")
    return values, faults
