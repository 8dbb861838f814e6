"""The daily deal's page: a day's rival, the player's result beside the master's, and the streak."""

import asyncio
import calendar
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from jambo_tui.app.session import Flow, Session, StaticFlow, routes
from jambo_tui.page import Choice, Page, Refused, TextInput, Verbatim
from jambo_tui.processes import WorkerError
from jambo_tui.progress import daily
from jambo_tui.progress.daily import DailyDeal, DailyProgress, MasterGame
from jambo_tui.progress.record import PlayerRecord
from jambo_tui.progress.results import GameResult
from jambo_tui.progress.rivals import Rival
from jambo_tui.progress.wording import long_date, outcome, streak_line
from jambo_tui.replay import ReplayError
from jambo_tui.text.reactions import Mood
from jambo_tui.text.spans import Span, Term, keyed

MASTER_IS_PLAYING = "The master is playing the same deal, in your seat..."
DAY_STEPS = {"left": -1, "right": 1, "up": -7, "down": 7}  # by key
WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
WON, LOST = (Term("W", " won"), "good strong"), (Term("L", " lost"), "bad strong")
PAUSED = Term("~", " unfinished"), "warning strong"
_HOW_IT_WORKS = (
    "Everybody gets the same deal and the same rival, and a new one at midnight UTC. "
    "Your first try on the day counts and is rated. Then see how the master did."
)
_MIDNIGHT_CHECK_SECONDS = 10
_CALENDAR_DAYS = 31


@routes.add("daily")
class Daily(Flow):
    progress: DailyProgress  # from `load` on

    def __init__(self, session: Session, day: str = "") -> None:
        super().__init__(session)
        self.day = _parse_day(day) if day else daily.today()
        self._offers_first_try = False
        self._master_games: dict[date, MasterGame] = {}
        self._master_news: dict[date, str] = {}  # while there is no game to tell of

    async def load(self) -> None:
        home = self.session.home
        self._master_games |= await asyncio.to_thread(daily.known_master_games, home)
        self.progress = await asyncio.to_thread(DailyProgress.load, home)

    def start(self) -> None:
        if problem := self.progress.record.problem:
            self.session.ui.warn(problem)
        self.select(self.day)
        self.spawn(self._watch_the_date())

    def update(self) -> None:
        if self._offers_first_try and self.day != daily.today():  # midnight has passed
            self.select(daily.today())

    def select(self, day: date) -> None:
        day = self.day = min(day, daily.today())
        self._offers_first_try = self.progress.offers_first_try(day)
        if self.own_result and day not in self._master_games and day not in self._master_news:
            self._master_news[day] = MASTER_IS_PLAYING
            self.spawn(self._have_master_play(day))
        self.changed()

    def select_typed(self, typed: str) -> None:
        self.select(_parse_day(typed))

    def step(self, days: int) -> None:
        with suppress(OverflowError):
            self.select(self.day + timedelta(days))

    @property
    def address(self) -> str:
        """Today's has no date, so that a bookmark leads to each day's deal."""
        return "daily" if self.day == daily.today() else f"daily/{self.day}"

    @property
    def weeks(self) -> list[list[date | None]]:
        """Those of the chosen day's month, from Monday to Sunday."""
        weeks = calendar.monthcalendar(self.day.year, self.day.month)
        return [[self.day.replace(day=each) if each else None for each in week] for week in weeks]

    def mark_of(self, day: date) -> Span | None:
        if result := self.progress.record.dailies.get(day):
            return WON if result.won else LOST
        return PAUSED if day in self.progress.paused else None

    @property
    def rival(self) -> Rival:
        return DailyDeal.of(self.day).rival

    @property
    def rival_line(self) -> str:
        return f"{self.rival.name} {self.rival.style}."

    @property
    def rivals_mood(self) -> Mood:
        if self.own_result is None:
            return Mood.CALM
        return Mood.GLUM if self.own_result.won else Mood.PLEASED

    @property
    def lines_to_share(self) -> list[str]:
        return lines_to_share(self.progress.record, self.day) if self.own_result else []

    @property
    def own_result(self) -> GameResult | None:
        return self.progress.record.dailies.get(self.day)

    @property
    def results(self) -> list[str]:
        own, master = self.own_result, self._master
        lines = [] if own is None else [f"At your first try you {outcome(own)}."]
        if master is not None:
            return [*lines, _master_line(master, own)]
        return [*lines, self._master_news.get(self.day, "")] if own else [_HOW_IT_WORKS]

    @property
    def deal_line(self) -> str:
        rival, seat = (deal := DailyDeal.of(self.day)).rival, deal.seat
        who = f"{rival.name} starts" if seat else "You start"
        return f"Against {rival.name}, rated {rival.rating}. {who}."

    def page(self) -> Page:
        play = Choice("play", self._play, "enter", _what_is_played(self.progress, self.day))
        choices = [play, *links(self.day, has_result=self.own_result is not None)]
        if self.day != daily.today():
            choices.append(Choice("today", partial(self.select, daily.today()), "t"))
        if self.own_result is not None and self.session.ui.is_full_screen:
            choices.append(Choice("copy", self._copy, "c"))
        if self._master is not None:
            choices.append(Choice("watch the master", self._watch_master, "w"))
        facts = [self.deal_line, streak_line(self.progress.streak), *self.results]
        return Page(f"Daily deal of {long_date(self.day)}", facts, choices)

    @property
    def _master(self) -> MasterGame | None:
        """Never while the day's first try is still to be played."""
        if self.day in self.progress.paused or self.progress.awaits_first_try(self.day):
            return None
        return self._master_games.get(self.day)

    async def _play(self) -> None:
        self.update()
        await play_daily(self.session, self.day)

    def _copy(self) -> None:
        self.session.ui.copy_to_clipboard("\n".join(self.lines_to_share))
        self.session.ui.tell(keyed("Copied, if your terminal allows it.", "Copied."))

    def _watch_master(self) -> None:
        from jambo_tui.app.viewer import Viewer

        if not (master := self._master_games[self.day]).moves:  # only the latest are kept
            self.session.ui.tell(MASTER_IS_PLAYING)
            self.spawn(self._have_master_play(self.day, then_watch=True))
            return
        try:
            self.session.open(Viewer(self.session, master.replay()))
        except ValueError:
            raise Refused("Another release of Jambo played that game, on another deal.") from None

    async def _have_master_play(self, day: date, then_watch: bool = False) -> None:
        try:
            self._master_games[day] = await _master_game(self.session, day)
        except WorkerError as error:
            self._master_news[day] = _master_failure(error)
        else:
            if then_watch and self.is_on_top and day == self.day:
                self.session.interrupt(self._watch_master)

    async def _watch_the_date(self) -> None:
        while True:
            await asyncio.sleep(_MIDNIGHT_CHECK_SECONDS)
            self.update()


@routes.add("daily-result")
class DailyResult(Flow):
    def __init__(self, session: Session, day: str = "") -> None:
        super().__init__(session)
        self._day = _parse_day(day) if day else daily.today()
        self._facts: list[str] = []
        self._waiting = MASTER_IS_PLAYING

    async def load(self) -> None:
        record = (await asyncio.to_thread(DailyProgress.load, self.session.home)).record
        if self._day not in record.dailies:
            raise Refused(f"You have no result for {long_date(self._day)}.")
        self._facts = [*map(Verbatim, lines_to_share(record, self._day))]
        self.spawn(self._compare(record.dailies[self._day]))

    def page(self) -> Page:
        return Page("To share:", self._facts, waiting=self._waiting)

    async def _compare(self, own: GameResult) -> None:
        self._facts.append(await beside_master(self.session, own))
        self._waiting = ""


@routes.add("daily-calendar")
async def _calendar(session: Session) -> Flow:
    progress, lines = await asyncio.to_thread(DailyProgress.load, session.home), []
    for day in (daily.today() - timedelta(back) for back in range(_CALENDAR_DAYS)):
        if result := progress.record.dailies.get(day):
            lines.append(f"{long_date(day)}: {outcome(result)}.")
        elif day in progress.paused:
            lines.append(f"{long_date(day)}: unfinished.")
    nothing = f"You have played none in the last {_CALENDAR_DAYS} days."
    return StaticFlow(session, Page("Your daily deals", lines or [nothing]))


@routes.add("daily-earlier")
def _earlier_deal(session: Session) -> Flow:
    async def play(typed: str) -> None:
        try:
            if typed:
                await play_daily(session, _parse_day(typed))
        except Refused:
            if not session.ui.is_full_screen:  # where the prompt is still open
                session.open("daily-earlier")
            raise

    prompt = TextInput("play", play, "Which date, as YYYY-MM-DD? An empty line goes back.")
    return StaticFlow(session, Page("An earlier deal", prompt=prompt, is_dialog=True))


def links(day: date, has_result: bool) -> list[Choice]:
    """To the pages that say in lines what the screen's calendar shows."""
    result = Choice("result", f"daily-result/{day}", note="the master's, and lines to share")
    return [
        *[result] * has_result,
        Choice("calendar", "daily-calendar", note=f"the last {_CALENDAR_DAYS} days"),
        Choice("earlier date", "daily-earlier", note="for practice"),
    ]


async def play_daily(session: Session, day: date, repeats: bool = True) -> None:
    """Without `repeats`, a day whose first try is over opens its page instead."""
    # Read now, since another copy of the program may have begun the first try meanwhile.
    progress = await asyncio.to_thread(DailyProgress.load, session.home)
    if day in progress.record.dailies and not repeats:
        session.open(f"daily/{day}")
        return
    try:
        recorder = progress.open_game(day, session.player, session.folder_for_new_game())
    except ReplayError as error:
        raise Refused(f"Cannot continue: {error}.") from None
    if progress.record.problem and not isinstance(session.stack[-1], Daily):  # which has said it
        session.ui.warn(progress.record.problem)
    if not session.ui.is_full_screen:
        session.ui.tell(f"The daily deal of {long_date(day)}.")
    session.play(recorder)


async def beside_master(session: Session, own: GameResult) -> str:
    """How a finished daily deal compares with the master's, which may first have to be played."""
    assert own.daily is not None
    try:
        return _master_line(await _master_game(session, own.daily), own)
    except WorkerError as error:
        return _master_failure(error)


def lines_to_share(record: PlayerRecord, day: date) -> list[str]:
    """They name no card and no move."""
    result, streak = record.dailies[day], daily.streak_of(record.dailies, day).current
    return [
        f"Jambo daily deal {day}",
        f"Against {result.opponent.name}: {outcome(result)}",
        f"{'With' if result.aid else 'No'} help, streak {streak}",
    ]


def _parse_day(typed: str) -> date:
    try:
        return daily.parse_day(typed)
    except ValueError as error:
        raise Refused(f"There is no such deal: {error}.") from None


def _what_is_played(progress: DailyProgress, day: date) -> str:
    if day in progress.paused:
        return "go on with your first try"
    if progress.offers_first_try(day):
        return "your first try, which counts"
    return "for practice" + ", as your results cannot all be read" * progress.awaits_first_try(day)


async def _master_game(session: Session, day: date) -> MasterGame:
    return await daily.master_game(session.home, day, session.worker_pool, session.has_room())


def _master_failure(error: WorkerError) -> str:
    return f"The master {error.briefly}."


def _master_line(master: MasterGame, own: GameResult | None) -> str:
    """The two are compared by who won, and then by the lead in gold."""
    line = f"In your seat, the master {outcome(master)}."
    if own is None or own.gold is None:
        return line
    if own.won != master.won:
        return f"{line} {'You did better!' if own.won else 'It could be won.'}"
    if not (ahead := own.gold[0] - own.gold[1] - (master.gold[0] - master.gold[1])):
        return f"{line} You did just as well."
    return f"{line} Your margin was {abs(ahead)} gold {'better' if ahead > 0 else 'worse'}."
