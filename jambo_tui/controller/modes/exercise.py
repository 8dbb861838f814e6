"""What a puzzle and a drill share."""

from collections.abc import Awaitable
from typing import Protocol

from jambo_tui.controller.frontend import Frontend
from jambo_tui.controller.table import TableController


class Exercise(Protocol):
    """A mode that ends by leaving the table. `wants_next` then says whether another follows."""

    table: TableController
    wants_next: bool

    def start(self) -> None: ...

    def close(self) -> None: ...

    def go_on(self) -> None: ...


def report_saving(frontend: Frontend, saving: Awaitable[str]) -> None:
    async def wait() -> None:
        if problem := await saving:
            frontend.warn(f"This result is not saved: {problem}")

    frontend.spawn(wait)
