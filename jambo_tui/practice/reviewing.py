"""Having the workers review a game, and keeping what it teaches."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from jambo_tui.coach import jobs
from jambo_tui.coach.review import Review, task_count, tasks_of, why_not_review
from jambo_tui.coach.store import ReviewStore
from jambo_tui.paths import Home
from jambo_tui.practice import own_games
from jambo_tui.processes import WorkerError, WorkerPool
from jambo_tui.replay import Replay, ReplayError, load

Progress = Callable[[float], None]  # it is told the share that is done

NO_ROOM = "There is no room to keep a review. Delete some replays first."


class Reviewer(NamedTuple):
    home: Home
    workers: WorkerPool
    identity: str | None
    has_room: Callable[[], bool]

    async def review(self, replay: Replay, path: Path | None, progress: Progress) -> Review:
        """From the cache if it can. A WorkerError says why there is none."""
        review, _ = await self._review_and_keep(replay, path, progress)
        return review

    async def review_file(self, path: Path, progress: Progress) -> str:
        """For one of the player's own games. Returns a sentence that says what failed, if any."""
        if not self.has_room():
            return NO_ROOM
        try:
            replay = await asyncio.to_thread(load, path)
            if why_not_review(replay):  # note it, or it would be offered for ever
                empty = own_games.ReviewedGame(begun=replay.header.date)
                return await asyncio.to_thread(own_games.reviewed_games(self.home).append, empty)
            _, problem = await self._review_and_keep(replay, path, progress)
        except ReplayError as error:
            return f"{path.name} cannot be reviewed: {error}."
        except WorkerError as error:
            return f"There is no review, since the coach {error.briefly}."
        return problem

    async def _review_and_keep(
        self, replay: Replay, path: Path | None, progress: Progress
    ) -> tuple[Review, str]:
        store = ReviewStore(self.home.reviews)
        signature = await self.workers.run(jobs.signature, seconds=jobs.SECONDS, background=True)
        if path is None:
            return await self._analyze(replay, progress), ""
        stored = await asyncio.to_thread(store.load, path, replay, signature)
        review = stored or await self._analyze(replay, progress)
        if not self.has_room():
            return review, NO_ROOM
        if not stored:
            await asyncio.to_thread(store.save, path, replay, signature, review)
        keeping = asyncio.to_thread(own_games.keep, self.home, path, replay, review, self.identity)
        return review, await keeping

    async def _analyze(self, replay: Replay, progress: Progress) -> Review:
        run, count = self.workers.run, task_count(replay)
        analyses = []
        for task in tasks_of(replay):
            analyses.append(await run(jobs.analyze, task, seconds=jobs.SECONDS, background=True))
            progress(len(analyses) / count)
        return Review(analyses)
