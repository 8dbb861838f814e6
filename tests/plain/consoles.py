"""Playing the plain interface in the test's own process."""

import asyncio
import re

from jambo_tui.app.local import LocalSession
from jambo_tui.match.ai_seat import Clock
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.paths import Home
from jambo_tui.plain.app import PlainApp
from jambo_tui.replay import Player, load
from tests.ui.driving import InlineWorkers, seeded_secrets

CHOICE = re.compile(r"^(\d+)\. (.*)$", re.MULTILINE)
NOT_WORDS = re.compile(r"[^a-zA-Z0-9 \n.,:;?!'\"()-]|\b(TRK|HID|TEA|SLK|FRT|SLT)\b| -\d")


def choices_in(text):
    return [found[2] for found in CHOICE.finditer(text)]


class ScriptedConsole:
    """`replies[0]` is what was said before the first line, and `replies[n]` the reply to line n."""

    def __init__(self, lines, is_interactive=True):
        self.is_interactive = is_interactive
        self.replies = [""]
        self._lines = iter(lines(self) if callable(lines) else lines)

    @property
    def text(self):
        return "".join(self.replies)

    def say(self, text):
        self.replies[-1] += f"{text}\n"

    async def read_line(self):
        await asyncio.sleep(0)
        if (line := next(self._lines, None)) is not None:
            self.replies.append("")
        return line


async def run(lines, opening=None, is_interactive=True, **settings):
    console = ScriptedConsole(lines, is_interactive)
    session = LocalSession(Home.of_user(), InlineWorkers(), Clock(reaction=0))
    session.ends_with_game = opening is not None
    app = PlainApp(console, session)
    if settings:
        session.change_settings(**settings)
    with seeded_secrets():
        await app.run(opening)
    return console


async def play(lines, position=None, opponent="greedy", seed=1, **options):
    setup = Setup((Player("Ada"), ai_player(opponent)), seed, position)
    return await run(lines, lambda session: session.start(setup), **options)


def saved():
    (path,) = Home.of_user().replays.glob("*.jambo")
    return load(path)


def moves():
    return [step.move for step in saved().steps]


def position(own, other=None, **fields):
    return {"players": [own, other or {}], **fields}
