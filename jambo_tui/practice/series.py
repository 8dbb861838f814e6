"""What a sitting of puzzles and one of drills share: saving results without holding up play."""

import asyncio
from collections.abc import Callable


class PracticeSeries:
    def __init__(self) -> None:
        self._saves: set[asyncio.Future[str]] = set()

    async def wait_until_saved(self) -> None:
        """Await this before reading the results back."""
        if self._saves:
            await asyncio.wait(self._saves)

    def _save(self, append: Callable[[], str]) -> asyncio.Future[str]:
        """It is saved even if nobody waits to hear of a problem."""
        saving = asyncio.get_running_loop().run_in_executor(None, append)
        self._saves.add(saving)
        saving.add_done_callback(self._saves.discard)
        return asyncio.shield(saving)
