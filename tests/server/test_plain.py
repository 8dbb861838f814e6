"""`ssh -t HOST plain`, with the real client."""

import asyncio
import gc
import os
import re
import weakref
from pathlib import Path
from unittest import mock

import pytest

from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.match.match import Match
from jambo_tui.opponents import create_opponent
from jambo_tui.plain.dialogue import PROMPT
from jambo_tui.replay import load
from jambo_tui.server.line_terminal import LineEditor
from tests.plain.consoles import choices_in
from tests.server.clients import GUEST_CODE, TIMEOUT, play, until
from tests.server.hosting import join_table
from tests.server.lobbies import play_first_turns
from tests.server.test_memory import no_collections

__all__ = ["no_collections"]

REMATCH = "2. rematch"


class Listener:
    """Someone who types lines into `ssh -t`, and reads the replies."""

    @classmethod
    async def connect(cls, host, name, expect=PROMPT, user=None, term="dumb"):
        self = cls()
        command = [*host.ssh(name, "-t", user=user), "plain"]
        self.client = await host.start_client(command, {"PATH": os.environ["PATH"], "TERM": term})
        self._read = 0
        await self.hear(expect)
        return self

    @property
    def reply(self):
        """Since the last line that was typed."""
        return self.client.output[self._read :].decode().replace("\r\n", "\n")

    async def hear(self, words):
        await until(lambda: words in self.reply, lambda: f"{words!r} in\n{self.reply}")
        return self.reply

    async def type(self, line, expect=PROMPT):
        self._read = len(self.client.output)
        self.client.send(f"{line}\r".encode())
        return await self.hear(expect)

    async def play(self, match, seat):
        adviser = create_opponent("greedy", 1)
        while True:
            await until(lambda: match.is_over or (match.awaited == seat and PROMPT in self.reply))
            if match.is_over:
                return
            changes = match.changes
            await self.type(adviser.choose(match.history[-1].game.view(seat)), expect="")
            await until(lambda: match.changes > changes, lambda: self.reply)  # noqa: B023


async def seated(host, table="private"):
    ada, bo = [await Listener.connect(host, name) for name in ("ada", "bo")]
    code = re.search(r"(?:\w ){4}\w", (await ada.type(table)).partition(":")[2])[0]
    await bo.type("join", "No table is open" if table == "private" else "Whose table?")
    await bo.type("code", "Which code?")
    await bo.type(code.lower(), "You play ada")
    await ada.hear("You play bo")
    return ada, bo


async def test_a_whole_game_against_the_dummy_with_a_dropped_link(serve):
    host = await serve()
    ada = await Listener.connect(host, "ada")
    await ada.type("neq\x7fw\x1b[A")
    await ada.type("dummy")
    offered = choices_in(await ada.type("draw"))
    await ada.client.drop()
    await host.wait_until_online()
    ada = await Listener.connect(host, "ada")
    assert choices_in(ada.reply) == offered
    while "rematch" not in ada.reply:
        await ada.type("1")
    assert "The game is saved" in await ada.type("menu")
    await ada.type("\x04", "Kwaheri")
    assert await ada.client.status() == 0
    assert b"\x1b" not in ada.client.output
    (path,) = (host.home("ada") / "replays").glob("*.jambo")
    assert load(path).finished


async def test_a_whole_game_against_a_full_screen_player(serve):
    host = await serve()
    ada, bo = await Listener.connect(host, "ada"), await host.visit("bo")
    await ada.type("open", "Waiting")
    await join_table(bo)
    game = host.game
    await asyncio.gather(ada.play(game.match, game.names.index("ada")), play(bo, host.app("bo")))
    await ada.hear(REMATCH)
    await ada.type("rematch", "Waiting for bo to agree")
    await bo.see("ada wants one")
    bo.press("n")
    await ada.hear("You play bo")
    assert host.game is game.rematch


async def test_between_people_one_can_look_around_drop_out_and_claim(serve):
    host = await serve(absence_seconds=1)
    ada, bo = await seated(host)
    waiting = bo if host.game.names[0] == "ada" else ada
    await waiting.hear("Waiting for")
    await waiting.type("1", "It is not your move")
    await waiting.type("table", "Supply")
    await waiting.type("claim", "Not yet")
    await play_first_turns(host.lobby, host.game)
    await bo.client.drop()
    await ada.hear("bo is away. Type claim")
    bo = await Listener.connect(host, "bo", "You play ada")
    await ada.hear("bo is back")
    await ada.type("gold", "Gold")
    await bo.type("menu", "your game is waiting")
    assert "Be back in 1 second, or ada may claim the game." in bo.reply
    await ada.hear("Type claim")
    await ada.type("claim", "You win")
    await bo.hear("While you were away")
    await bo.type("resume", "You have no live game")


async def test_the_lobby_lists_who_is_here_and_a_game_can_be_watched(serve):
    host = await serve()
    players = dict(zip(("ada", "bo"), await seated(host, "open"), strict=True))
    game, cy = host.game, await Listener.connect(host, "cy")
    first, second = game.names
    assert "Also here: ada, bo." in await cy.type("lobby")
    assert "ada: playing" in await cy.type("who is here")
    assert f"1. {first} against {second}: watch" in await cy.type("back")
    await cy.type("1", f"Waiting for {first}")
    await players[first].type("draw")
    for line, words in (("hand", "hand"), ("opponent", "wares"), ("clock", f"{first} has")):
        await cy.type(line, words)
    await players[first].type("keep")
    await cy.hear(f"{first} draws and keeps a card")
    assert game.watchers == 1
    heard, hands = cy.client.output.decode(), game.match.history[-1].game
    held = {card for seat in (0, 1) for card in hands.view(seat).players[seat].hand}
    assert not [card for card in held if card in heard or CARD_BY_NAME[card].title in heard]
    assert not re.search(r"\b[Yy]our? (play|hand|wares)", heard)

    await players[second].type("resign\ry", REMATCH)
    await cy.hear("The game is over")
    await players[first].type("rematch", "to agree")
    await players[second].hear(f"{first} wants a rematch.")
    await players[second].type("rematch", "You play")
    await cy.hear("They play again")
    assert not host.game.watchers
    await cy.type("rematch", f"You watch {second} against {first}")


async def test_who_has_left_their_table_open_is_told_and_not_moved(serve):
    host = await serve()
    ada, bo = [await Listener.connect(host, name) for name in ("ada", "bo")]
    await ada.type("open\rkeep\rlobby", "Also here")
    await bo.type("join\rada", "You play ada")
    await ada.hear("Type next to go there.")
    assert not host.game.is_present(host.game.names.index("ada"))
    await ada.type("next", "You play bo")


async def test_the_menu_takes_the_lobbys_words(serve):
    ada = await Listener.connect(await serve(), "ada")
    for line, words in {
        "join a table": "No table is open",
        "open a table\rback": "Anyone here may",
        "private table\rkeep": "Your table stays open",
        "close your table\rwaiting": "You have no open table",
        "code\r": "Which code?",
        "games\rback": "You have no unfinished game",
        "next game": "No game waits",
        "challenges\rback": "challenge anyone",
        "top players\rmenu": "Nobody has played a rated game",
        "results\rmenu": "Nobody here has finished",
        "find a player\r\rmenu": "Which player?",
        "profile\rmenu": "Against people",
        "messages": "no new messages",
        "settings\rplain title\rback": "plain title on",
    }.items():
        await ada.type(f"{line}\rresume", "You have no live game")
        assert words in ada.reply


async def test_what_has_waited_stays_in_sight(serve):
    host = await serve()
    account = host.lobby.accounts.find(host.home("ada").name)
    for count in (3, 4):
        for number in range(count):
            account.add_notice(f"Notice {number} {'is so long that it takes two rows ' * 3}.")
        ada = await Listener.connect(host, "ada")
        assert "Notice 0" in ada.client.text
        assert ("Jambo menu" in ada.reply) == (count == 3)
    await ada.type("go on", "Jambo menu")


async def test_a_guest_comes_back_by_their_code(serve):
    host = await serve()
    guest = await Listener.connect(host, "guest")
    code = GUEST_CODE.search(guest.reply)[0]
    await guest.type("go on\rnew\rdummy\rdraw\rquit", "Kwaheri")
    other = await Listener.connect(host, "guest2")
    await other.type(f"go on\rcode\r{code}", "1. keep")


async def test_moves_can_be_piped_in_without_a_terminal(serve):
    host = await serve()
    ssh = await asyncio.create_subprocess_exec(
        *host.ssh("ada", "-q"),
        "plain",
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    lines = b"\xef\xbb\xbfnew\r\ndummy\n" + b"1" * 5000 + b"\n\xff\ndraw"
    output, _ = await asyncio.wait_for(ssh.communicate(lines), TIMEOUT)
    assert ssh.returncode == 0
    assert re.search(rb"too long.*not UTF-8.*\n1\. keep [a-z-]+\n.*saved", output, re.DOTALL)


async def test_a_flood_is_dropped_and_others_are_served_meanwhile(serve):
    host = await serve(keys_per_second=4)
    ada = await host.script("ada", expect=PROMPT, command="plain")
    ada.send(b"help\r" * 4000)
    await ada.hear("some of it was dropped")
    await Listener.connect(host, "bo")
    assert ada.output.count(b"Jambo menu") < 500


async def test_a_server_that_stops_says_so(serve):
    host = await serve()
    ada, _ = await seated(host)
    await serve()
    await ada.hear("The server is stopping")
    assert await ada.client.status() == 0
    await Listener.connect(host, "ada", "You play bo")


@pytest.mark.usefixtures("no_collections")
@pytest.mark.parametrize("leaving", ["menu", "quit", "\x04", None])
async def test_a_game_that_is_left_is_freed_without_a_collection(serve, leaving):
    host = await serve()
    ada = await Listener.connect(host, "ada")
    await ada.type("new\rdummy", "1. draw")
    matches = [weakref.ref(each) for each in gc.get_objects() if type(each) is Match]
    matches = [each for each in matches if host.data in (each().recorder.path or Path()).parents]
    assert matches
    with mock.patch("gc.collect"):
        await (ada.type(leaving, "saved") if leaving else ada.client.drop())
        await until(lambda: not any(each() for each in matches))


async def test_an_idle_visitor_is_warned_and_let_go(serve):
    host = await serve(idle_seconds=1)
    ada = await Listener.connect(host, "ada", "No key was pressed")
    assert "Still there?" in ada.reply
    assert await ada.client.status() == 0


@pytest.mark.parametrize(
    ("keys", "lines", "echo"),
    [
        ("ab\x7f\x7f\x7fc\r\n", ["c"], "ab\b \b\b \bc\n"),
        ("a bc \x17d\r", ["a d"], "a bc \b \b\b \b\b \bd\n"),
        ("茶\x15\x1b[1;5D\x1bOA\x1b1\x07\r\r", ["1", ""], "茶\b \b\b \b1\n\n"),
        ("a\x04\x03b\r", [], "a\n"),
    ],
)
def test_line_editing_a_byte_at_a_time(keys, lines, echo):
    editor = LineEditor(echoes=True)
    results = [editor.feed(bytes([byte])) for byte in keys.encode()]
    assert [line for found, _ in results for line in found] == lines
    assert "".join(echoed for _, echoed in results) == echo


async def test_each_visitor_has_a_puzzle_rating_of_their_own(serve):
    host = await serve()
    ada, bo = [await Listener.connect(host, name) for name in ("ada", "bo")]
    await ada.type("puzzles")
    await ada.type("next")
    await ada.type("end", "gold short")
    await ada.type("menu", "You solved 0 of 1")
    await bo.type("puzzles", "Try one, to get a rating")
