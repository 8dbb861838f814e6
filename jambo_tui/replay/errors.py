"""What goes wrong with a replay, in one line."""

from pydantic import ValidationError

from jambo_tui.text.sanitize import printable


class ReplayError(Exception):
    """A replay cannot be read, continued or deleted. The message leaves out the file's name."""

    def __init__(self, cause: str) -> None:
        super().__init__(printable(cause, 300))


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def first_problem(error: ValidationError) -> str:
    problem = error.errors(include_input=False)[0]
    field = ".".join(str(part) for part in problem["loc"])
    message = problem["msg"].removeprefix("Value error, ").removeprefix("Input ")[:120]
    return f"{field}: {message}" if field else message
