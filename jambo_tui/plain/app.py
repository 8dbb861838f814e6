"""The plain interface's menu, and the way to the table and back."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from jambo_tui.controller.modes.seat import SeatMode
from jambo_tui.engine.rules.variants import DEFAULT_VARIANT, RULESETS
from jambo_tui.match.ai_seat import Clock
from jambo_tui.match.match import Match
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.opponent_listing import list_when_loaded
from jambo_tui.opponents import title_of
from jambo_tui.paths import Home
from jambo_tui.plain import reference, saved_games, words
from jambo_tui.plain.choices import ListedChoice
from jambo_tui.plain.commands import TypedCommand
from jambo_tui.plain.console import Console
from jambo_tui.plain.dialogue import Dialogue, Quit
from jambo_tui.plain.ladder import choose_rival
from jambo_tui.plain.practice import PlainPractice
from jambo_tui.plain.progress import DailyMenu, tell_progress
from jambo_tui.plain.table import PlainTable
from jambo_tui.practice.reviewing import Reviewer
from jambo_tui.processes import WorkerPool
from jambo_tui.progress import wording
from jambo_tui.progress.daily import DailyProgress
from jambo_tui.progress.ladder import ladder_setup
from jambo_tui.progress.record import load_record
from jambo_tui.replay import Player, Recorder, ReplayError
from jambo_tui.settings import NAME_LENGTH, Settings, SettingsFile, tidy_text

Activity = Callable[[], Awaitable[object]]
BACK = ListedChoice("back", None)


class PlainApp:
    """A new entry of the menu is a line in `entries`, and a method that calls `start`."""

    how_to_continue = "To go on with it: jambo play --plain --continue"
    switches: ClassVar[Mapping[str, str]] = {
        "confirmations": "ask before ending a turn with a sale left, or giving up a win",
        "tutor": "warn before a bad move",
        "table_talk": "a rival makes a remark now and then",
    }

    def __init__(
        self, console: Console, home: Home, worker_pool: WorkerPool, clock: Clock | None = None
    ) -> None:
        self.dialogue = Dialogue(console)
        self.home = home
        self.worker_pool = worker_pool
        self.settings_file = SettingsFile(home.settings)
        self._clock = clock

    @property
    def settings(self) -> Settings:
        return self.settings_file.current

    @property
    def player(self) -> Player:
        return Player(self.settings.name)

    def entries(self) -> list[ListedChoice[Activity]]:
        return [
            ListedChoice("new game", self.new_game, "against an AI or the Dummy"),
            ListedChoice("continue", self.continue_game, "an unfinished game"),
            ListedChoice("rivals", self.open_ladder, "climb the ladder in rated games"),
            ListedChoice("daily deal", self.open_daily, "the same for everybody today"),
            ListedChoice("puzzles", self.practice().open_puzzles, "win this turn"),
            ListedChoice("learn", self.practice().open_study, "from your own games"),
            ListedChoice("statistics", self.tell_statistics, "your rating and record"),
            ListedChoice("rules", self.read_rules),
            ListedChoice("settings", self.edit_settings),
        ]

    async def run(self, opening: Activity | None = None) -> None:
        """Until the player quits. With an `opening`, the menu follows only if it returns False."""
        if self.settings_file.problem:
            self.dialogue.say(self.settings_file.problem)
        with suppress(Quit):
            if opening is not None and await opening() is not False:
                return
            while activity := await self.dialogue.choose("Jambo menu.", self._menu()):
                await self.follow(activity)

    async def follow(self, activity: Activity) -> None:
        """Carry out an entry of the menu."""
        await activity()

    async def new_game(self) -> None:
        known = await list_when_loaded()
        self.dialogue.say(*known.notices)
        choices = [
            ListedChoice(
                title_of(each.name), each.name, words.in_words(each.description), each.name
            )
            for each in known.listings
        ]
        if name := await self.dialogue.choose("Who is your opponent?", [*choices, BACK]):
            self.settings_file.change(opponent=name)
            await self.start(Setup.seating(self.player, ai_player(name), begins=None))

    async def continue_game(self) -> None:
        games = await asyncio.to_thread(saved_games.unfinished, self.home.replays)
        choices = [saved_games.as_choice(game) for game in games]
        if not choices:
            self.dialogue.say("You have no unfinished game against an AI.")
        elif path := await self.dialogue.choose("Which game?", [*choices, BACK]):
            try:
                recorder = Recorder.reopen(path)
            except ReplayError as error:
                self.dialogue.say(f"Cannot continue: {error}.")
            else:
                await self.play(recorder)

    async def open_ladder(self) -> None:
        record = await asyncio.to_thread(load_record, self.home)
        if rival := await choose_rival(self.dialogue, record):
            await self.start(ladder_setup(self.player, rival))

    async def open_daily(self) -> None:
        menu = DailyMenu(self.dialogue, self.home, self.worker_pool, self.has_room())
        while day := await menu.choose_day():
            await self.play_daily(day)

    async def play_daily(self, day: date) -> None:
        progress = await asyncio.to_thread(DailyProgress.load, self.home)
        try:
            recorder = progress.open_game(day, self.player, self.folder_for_new_game())
        except ReplayError as error:
            self.dialogue.say(f"Cannot continue: {error}.")
            return
        self.dialogue.say(f"The daily deal of {wording.long_date(day)}.")
        await self.play(recorder)

    async def tell_statistics(self) -> None:
        record = await asyncio.to_thread(load_record, self.home)
        self.dialogue.say(*wording.record_lines(record), *filter(None, [record.problem]))

    async def read_rules(self) -> None:
        sections = reference.sections_of(RULESETS[DEFAULT_VARIANT])
        choices = [ListedChoice(section.title, section) for section in sections]
        while section := await self.dialogue.choose("Which rules?", [*choices, BACK]):
            await self.dialogue.ask(*reference.read_out([section]), "Enter goes on.")

    async def edit_settings(self) -> None:
        while edit := await self.dialogue.choose("Settings.", [*self._settings(), BACK]):
            await edit()

    async def start(self, setup: Setup) -> bool:
        """Deal a new game, and play it."""
        return await self.play(setup.deal(self.folder_for_new_game()))

    async def play(self, recorder: Recorder) -> bool:
        """Play a game against an AI. Returns whether it came to its end."""
        if recorder.replay.notice is not None:
            self.dialogue.say(f"{recorder.replay.notice} The game goes on from there.")
        match, table = Match(recorder, self.worker_pool, self._clock), self.new_table()
        try:
            mode = SeatMode(table.controller, match, match.people[0], is_coached=True)
            if has_ended := await table.play(mode, self.table_commands()):
                await tell_progress(
                    self.dialogue, self.home, match.replay, self.worker_pool, self.has_room()
                )
            return has_ended
        finally:
            await match.close()
            if recorder.path is not None and not recorder.problem:
                how = "" if match.is_over else self.how_to_continue
                self.dialogue.say(f"The game is saved. {how}".strip())

    def practice(self) -> PlainPractice:
        reviewer = Reviewer(self.home, self.worker_pool, self.player.identity, self.has_room)
        return PlainPractice(self.dialogue, self.player, reviewer, self.new_table)

    def new_table(self) -> PlainTable:
        return PlainTable(self.dialogue, self.settings, self.worker_pool)

    def table_commands(self) -> list[TypedCommand]:
        """More that can be typed during a game."""
        return []

    def folder_for_new_game(self) -> Path | None:
        """None if it cannot be saved."""
        return self.home.replays

    def has_room(self) -> bool:
        """Whether files that can be done without may be stored."""
        return True

    def change_settings(self, **changes: Any) -> None:
        if problem := self.settings_file.change(**changes):
            self.dialogue.say(f"{problem} The change lasts until you quit.")

    def _menu(self) -> list[ListedChoice[Activity | None]]:
        return [*self.entries(), ListedChoice("quit", None)]

    def _settings(self) -> list[ListedChoice[Activity]]:
        choices: list[ListedChoice[Activity]] = [
            ListedChoice(f"name is {self.player.name}", self._rename)
        ]
        for name, meaning in self.switches.items():
            text = f"{name.replace('_', ' ')} {'on' if getattr(self.settings, name) else 'off'}"
            choices.append(ListedChoice(text, partial(self._switch, name), meaning))
        return choices

    async def _switch(self, name: str) -> None:
        self.change_settings(**{name: not getattr(self.settings, name)})

    async def _rename(self) -> None:
        name = tidy_text(await self.dialogue.ask("Your name? An empty line keeps it."))
        if len(name) > NAME_LENGTH:
            self.dialogue.say(f"A name has at most {NAME_LENGTH} characters.")
        elif name:
            self.change_settings(name=name)
