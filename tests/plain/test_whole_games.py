import asyncio
import os
import random
import signal
import sys

import pytest

from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.opponents import create_opponent
from jambo_tui.plain.dialogue import PROMPT
from jambo_tui.replay import Cursor
from jambo_tui.replay.transcript import names_of
from jambo_tui.text.story import story
from tests.plain.consoles import NOT_WORDS, choices_in, moves, play, position, saved

NONSENSE = [
    *(b"", b"  \t ", b"0", b"999", b"-1", b"1.5", b"1 2", b"9" * 5000, b"1" + b" " * 200_000),
    *(b"\xff\xfe1", b"\xc3", b"\x00", b"\x1b[2J\x1b[A", "²³".encode(), b"1. unicorn", b"."),
    *(b"play unicorn", b"bid 9999", b"bid -1", b"sell guard", b"log " + b"9" * 900, b"rules 99"),
]
COMMANDS = ["table", "hand", "opponent", "supply", "discards", "card", "log", "wares", "recap"]


class Program:
    """`jambo play --plain`, as another program would run it."""

    @classmethod
    async def start(cls, *arguments, **environment):
        self = cls()
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "jambo_tui", *arguments),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            env=os.environ | environment,
        )
        return self

    async def reply(self):
        try:
            async with asyncio.timeout(90):
                return (await self.process.stdout.readuntil(f"{PROMPT}\n".encode())).decode()
        except asyncio.IncompleteReadError as end:
            return end.partial.decode()

    async def send(self, line):
        self.process.stdin.write(line)
        return await self.reply()

    async def finish(self, lines=b""):
        output, errors = await asyncio.wait_for(self.process.communicate(lines), 90)
        assert errors == b""
        assert self.process.returncode == 0
        return output.decode()


def spellings(number, text):
    return [str(number), f" {number}. ", text, f"\t{text.upper()}  ", text.replace("-", " ")]


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
async def test_a_whole_game_through_a_pipe_with_nonsense_between_the_answers(ruleset):
    dice, adviser = random.Random(1), create_opponent("greedy", 1)
    opponent = ruleset.opponent or "greedy"
    program = await Program.start("play", "--plain", "--seed=3", f"--opponent={opponent}")
    reply, mark = await program.reply(), b"\xef\xbb\xbf"
    replay = saved()
    while offered := choices_in(reply):
        view = replay.game_after().view(0)
        legal = [str(move) for move in view.legal_moves()]
        bids = [move for move in legal if move.startswith("bid ")]
        assert sorted(offered) == sorted(set(legal) - set(bids[1:]))
        assert not NOT_WORDS.search(reply)
        for line in [] if mark else dice.sample(NONSENSE, 2):
            reply = await program.send(line + b"\n")
            assert choices_in(reply) == offered
            assert all(map(str.isprintable, reply.splitlines()))
        move = str(adviser.choose(view))
        line = dice.choice(spellings(offered.index(move) + 1, move)) if move in offered else move
        reply = await program.send(mark + line.encode() + dice.choice([b"\n", b"\r\n"]))
        made, replay = len(replay.steps), saved()
        assert replay.steps[made].move == move
        mark = b""
    await program.finish()
    assert saved().finished
    assert saved().header.variant == ruleset.name
    assert ("You win, " in reply) == (saved().winner == 0)
    assert story(Cursor(saved()).moments, names_of(saved()), 0)[0] in reply
    assert ("Score: " in reply) == ruleset.is_solo
    assert reply.endswith("The game is saved.\n")


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
async def test_a_person_who_tries_everything_hears_only_whole_words(ruleset):
    dice = random.Random(2)

    def lines(console):
        yield from ("help", "rules", "rules all", "cards", "cards a")
        while True:
            yield dice.choice([*COMMANDS, "undo", "back"])
            yield ""
            yield dice.choice(choices_in(console.replies[-1]))

    console = await play(lines, opponent=ruleset.opponent or "greedy", seed=5)
    assert saved().finished
    assert f"race to {ruleset.goal} gold" in console.replies[3]
    assert not NOT_WORDS.search(console.text), NOT_WORDS.search(console.text)
    for reply in console.replies:  # nothing but the list looks like the list
        numbered = [line.split(".")[0] for line in reply.splitlines() if line[:1].isdigit()]
        assert numbered == [str(number + 1) for number in range(len(choices_in(reply)))]


async def test_a_name_that_looks_like_notation_is_said_as_it_is(monkeypatch):
    monkeypatch.setattr("jambo_tui.match.setup.title_of", lambda _: "TEA -1 LAST")
    console = await play(["end", "log"])
    assert "Turn 2: TEA -1 LAST." in console.replies[2]


async def test_a_dummy_is_introduced_with_its_article():
    assert "You play the Full Dummy," in (await play([], opponent="dummy:full")).text


async def test_a_choice_says_what_it_does_without_repeating_its_move():
    auction = position({"hand": ["arabian-merchant"]})
    console = await play(["play arabian-merchant"], auction)
    assert "draw: for 1 action" in choices_in(console.replies[0])
    assert "pass: they may have it for 1" in choices_in(console.replies[1])


async def test_the_end_of_the_input_saves_the_game_and_continue_goes_on_with_it():
    program = await Program.start("play", "--plain", "--opponent=dummy", "--seed=1")
    assert "jambo play --plain --continue" in await program.finish(b"draw")
    assert moves() == ["draw"]
    program = await Program.start("--plain", "play", "--continue")
    await program.finish(b"discard\r\n")
    assert moves()[1].startswith("discard ")


async def test_an_interrupt_leaves_quietly():
    program = await Program.start("play", "--plain", "--opponent=dummy")
    await program.reply()
    program.process.send_signal(signal.SIGINT)
    assert "The game is saved" in await program.reply()
    await asyncio.wait_for(program.process.wait(), 90)
    await program.finish()


async def test_the_menu_runs_where_the_output_is_ascii_only():
    program = await Program.start("--plain", PYTHONIOENCODING="ascii")
    assert "name is Zo?" in await program.finish("settings\nname\nZoë\n".encode())
