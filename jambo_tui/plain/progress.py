"""The daily deal's menu, and what is said about a player's progress after a game."""

import asyncio
from collections.abc import Coroutine
from dataclasses import dataclass
from datetime import date, timedelta

from jambo_tui.paths import Home
from jambo_tui.plain.choices import ListedChoice
from jambo_tui.plain.dialogue import Dialogue
from jambo_tui.processes import WorkerPool
from jambo_tui.progress import daily, wording
from jambo_tui.progress.daily import DailyDeal, DailyProgress
from jambo_tui.progress.record import record_after
from jambo_tui.replay import Replay, library

_CALENDAR_DAYS = 31


async def tell_progress(
    dialogue: Dialogue, home: Home, replay: Replay, workers: WorkerPool, has_room: bool
) -> None:
    game = library.summary_of(replay)
    record = await asyncio.to_thread(record_after, home, game)
    dialogue.say(*wording.after_game(record, game))
    if game.daily is not None:
        if game.fresh and game.daily in record.dailies:
            dialogue.say("To share:", *wording.lines_to_share(record, game.daily))
        await _tell_of_master(
            dialogue, wording.beside_master(home, wording.result_of(game), workers, has_room)
        )
    elif record.history and record.history[-1].game.begun == game.date:
        dialogue.say(wording.next_rival_line(record))


async def _tell_of_master(dialogue: Dialogue, line: Coroutine[None, None, str]) -> None:
    """A person need not wait for it. A program's lines are meant for what comes next."""
    task, is_done = asyncio.create_task(line), asyncio.Event()
    task.add_done_callback(lambda _: is_done.set())
    dialogue.say(wording.MASTER_IS_PLAYING + " Enter skips it." * dialogue.is_interactive)
    try:
        if not dialogue.is_interactive or await dialogue.read_until(is_done) is None:
            dialogue.say(await task)
    finally:
        task.cancel()
        await asyncio.wait([task])


@dataclass
class DailyMenu:
    dialogue: Dialogue
    home: Home
    workers: WorkerPool
    has_room: bool

    async def choose_day(self) -> date | None:
        """The day whose deal is to be played, or None to go back."""
        progress, day = await asyncio.to_thread(DailyProgress.load, self.home), daily.today()
        self.dialogue.say(*filter(None, [progress.record.problem]))
        self.dialogue.say(
            wording.deal_line(DailyDeal.of(day)), wording.streak_line(progress.streak)
        )
        offers_first_try = progress.offers_first_try(day)
        choices = [ListedChoice("play", "play", wording.what_is_played(progress, day))]
        if day in progress.record.dailies:
            choices.append(ListedChoice("result", "result", "the master's, and lines to share"))
        choices += [
            ListedChoice("calendar", "calendar", f"the last {_CALENDAR_DAYS} days"),
            ListedChoice("earlier date", "earlier", "for practice"),
            ListedChoice("back", "back"),
        ]
        while True:
            match await self.dialogue.choose(f"Daily deal of {wording.long_date(day)}.", choices):
                case "play":
                    return daily.today() if offers_first_try else day  # midnight may have passed
                case "result":
                    await self._tell_result(progress, day)
                case "calendar":
                    self.dialogue.say(*_calendar(progress))
                case "earlier":
                    if earlier := await self._ask_day():
                        return earlier
                case _:
                    return None

    async def _tell_result(self, progress: DailyProgress, day: date) -> None:
        self.dialogue.say("To share:", *wording.lines_to_share(progress.record, day))
        own = progress.record.dailies[day]
        line = wording.beside_master(self.home, own, self.workers, self.has_room)
        await _tell_of_master(self.dialogue, line)

    async def _ask_day(self) -> date | None:
        while typed := await self.dialogue.ask(
            "Which date, as YYYY-MM-DD? An empty line goes back."
        ):
            try:
                return daily.parse_day(typed)
            except ValueError as error:
                self.dialogue.say(f"Cannot play it: {error}.")
        return None


def _calendar(progress: DailyProgress) -> list[str]:
    lines = []
    for day in (daily.today() - timedelta(back) for back in range(_CALENDAR_DAYS)):
        if result := progress.record.dailies.get(day):
            lines.append(f"{wording.long_date(day)}: {wording.outcome(result)}.")
        elif day in progress.paused:
            lines.append(f"{wording.long_date(day)}: unfinished.")
    return lines or [f"You have played none in the last {_CALENDAR_DAYS} days."]
