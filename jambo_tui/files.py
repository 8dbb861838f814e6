"""Replacing a file atomically, and reading JSON that a person has written."""

import json
import os
from contextlib import suppress
from pathlib import Path

_LIMIT = 1 << 20


def replace_file(path: Path, content: bytes) -> None:
    """Write a file and its folder. After an OSError, the old file is unchanged."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_suffix(f".{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        with suppress(OSError):
            temporary.unlink()


def read_json(path: Path) -> object:
    """Read a file of JSON. Raises OSError, or a ValueError that says what is wrong."""
    with path.open("rb") as file:
        data = file.read(_LIMIT + 1)
    if len(data) > _LIMIT:
        raise ValueError("the file is larger than 1 MB")
    if not data.strip():
        raise ValueError("the file is empty")
    try:
        return json.loads(data, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"not valid JSON at {place} ({_cause(error)})") from None
    except UnicodeDecodeError:
        raise ValueError("the file is not saved as UTF-8 or UTF-16 text") from None
    except RecursionError:
        raise ValueError("the file is nested too deeply") from None


def _cause(error: json.JSONDecodeError) -> str:
    """What is wrong, in clearer words than json's own for the most common mistakes."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if rest.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    if rest.startswith(("'", "‘", "“", "”", "„")):
        return 'use straight double quotes, like this: "'
    if rest.startswith("```"):
        return "remove the lines with ```"
    if before.endswith(",") and rest.startswith(("}", "]")):
        return "remove the comma after the last item"
    return error.msg


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"the field {name[:60]!r} is given twice")
        fields[name] = value
    return fields
