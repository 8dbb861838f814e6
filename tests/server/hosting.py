"""Servers on a free port of 127.0.0.1, with their files and all keys in a test's own folder."""

import asyncio
import json
import os
import re
import sys
from typing import NamedTuple

import asyncssh

from jambo_tui.server.store.account_rows import key_id
from tests.server.clients import GUEST_CODE, TIMEOUT, PtyClient, ScriptedClient, until

QUICK = {"pace": "instant", "confirmations": False, "tutorial_offered": True, "opponent": "greedy"}
MENU = "Under way"  # on the club's page
TABLE = "Supply"
# Keys to press on the club's page, each with the words that it brings up.
SOLO_GAME = ("o", "More", "n", "Opponent")
AGAINST_GREEDY = (*SOLO_GAME, "o", "Greedy", "b", "Who starts", "enter", "Your turn")
START = ("n", "Against")
ENTER_A_CODE = (*START, "c", "code lets you join")
WATCH = ("u", "Watchers see", "enter", TABLE)


async def open_table(client, private=False):
    """From the club's page, for a casual game."""
    await client.do(*START, "d", "for each move", "d", "Open the table", "r", "")
    if private:
        await client.do("t", "", "left", "", "left", "makes the game private")
    await client.do("enter", "Your table is open")


async def join_table(client):
    await client.click("wants an opponent")
    await client.see(TABLE)


class CommandResult(NamedTuple):
    status: int
    output: bytes
    errors: str


class Host:
    """A server as its visitors meet it. A name that begins with `guest` has no key."""

    def __init__(self, folder):
        self.folder = folder
        self.data = folder / "data"
        self.port = None
        self.server = None  # if it runs in this process
        self._terminals = []
        self._connections = []

    def key(self, name):
        path = self.folder / name
        if not path.exists():
            key = asyncssh.generate_private_key("ssh-ed25519")
            path.touch(0o600)
            key.write_private_key(path)
            key.write_public_key(path.with_suffix(".pub"))
        return asyncssh.read_private_key(path)

    def home(self, name):
        return self.data / "players" / key_id(self.key(name).public_data)

    def add_account(self, name, /, **settings):
        """Before the server first starts, which imports it."""
        if not self.home(name).exists():
            self.home(name).mkdir(parents=True)
            (self.home(name) / "settings.json").write_text(
                json.dumps({"name": name, **QUICK, **settings})
            )

    def app(self, name):
        visits = self.server.sessions.visits
        return next(visit.app for account, visit in visits.items() if account.name == name)

    @property
    def lobby(self):
        return self.server.sessions.lobby

    @property
    def game(self):
        (game,) = self.lobby.games.live.values()
        return game

    def ssh(self, name, *options, user=None):
        settings = [
            f"UserKnownHostsFile={self.folder / 'known_hosts'}",
            *("GlobalKnownHostsFile=/dev/null", "StrictHostKeyChecking=accept-new"),
            *("IdentityAgent=none", "IdentitiesOnly=yes", "PasswordAuthentication=no"),
        ]
        if name.startswith("guest"):
            settings.append("PubkeyAuthentication=no")
        else:
            self.key(name)
            settings.append(f"IdentityFile={self.folder / name}")
        command = ["ssh", "-F", "/dev/null", "-p", str(self.port), "-l", user or name, *options]
        return [*command, *(f"-o{setting}" for setting in settings), "127.0.0.1"]

    async def visit(self, name, *options, user=None, size=(80, 24), term="xterm", expect=MENU):
        environment = {"PATH": os.environ["PATH"], "TERM": term}
        client = await self.start_client(self.ssh(name, *options, user=user), environment, size)
        if expect == MENU and name.startswith("guest") and not GUEST_CODE.match(user or ""):
            await client.close_guest_code()
        await client.see(expect)
        return client

    async def start_client(self, command, environment, size=(80, 24)):
        self._terminals.append(client := await PtyClient.start(command, size, environment))
        return client

    async def run(self, name, *command, options=(), user=None):
        """`ssh` with no terminal."""
        process = await asyncio.create_subprocess_exec(
            *self.ssh(name, *options, user=user),
            *command,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        output, errors = await asyncio.wait_for(process.communicate(), TIMEOUT)
        return CommandResult(process.returncode, output, errors.decode())

    async def connect(self, name, **options):
        usual = {"username": name, "client_keys": [self.key(name)], "agent_path": None}
        connection = await asyncssh.connect(
            "127.0.0.1", self.port, known_hosts=None, config=None, **usual | options
        )
        self._connections.append(connection)
        return connection

    async def script(self, name, connection=None, expect=MENU, **options):
        connection = connection or await self.connect(name)
        usual = {"term_type": "xterm", "term_size": (80, 24), "encoding": None}
        _, client = await connection.create_session(
            lambda: ScriptedClient((80, 24)), **usual | options
        )
        await client.see(expect)
        return client

    async def seat(self, host, guest, private=False):
        """Two clients that are at the menu sit down to a game. Returns its code."""
        await open_table(host, private)
        spaced_code = re.compile(r"(?:[A-Z2-9] ){5}")
        await until(lambda: spaced_code.search(host.text))  # it may come a frame after the title
        code = spaced_code.search(host.text)[0].replace(" ", "")
        if private:
            await guest.do(*ENTER_A_CODE, f"{code.lower()}\r", TABLE)
        else:
            await join_table(guest)
        await host.see(TABLE)
        return code

    async def wait_until_online(self, *names):
        await until(lambda: {account.name for account in self.lobby.activities} == set(names))

    async def disconnect_all(self):
        for client in self._terminals:
            await client.drop()
        for connection in self._connections:
            connection.abort()


class Command:
    """`jambo serve` in a process of its own."""

    def __init__(self, host):
        self._host = host
        self._processes = []
        self._log = host.folder / "log"

    @property
    def logged(self):
        return self._log.read_text()

    async def start(self, *flags, **environment):
        """Returns what it prints, once it listens or has given up."""
        with self._log.open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "jambo_tui", "serve", "--port=0", *flags),
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
                cwd=self._host.folder,
                env=os.environ | {"JAMBO_HOME": str(self._host.folder / "home"), **environment},
            )
        self._processes.append(self.process)
        printed = ""
        async with asyncio.timeout(TIMEOUT):
            while "Connect" not in printed and (line := await self.process.stdout.readline()):
                printed += line.decode()
        if port := re.search(r"ssh -p (\d+)", printed):
            self._host.port = int(port[1])
        return printed

    async def kill(self):
        for process in self._processes:
            if process.returncode is None:
                process.kill()
            await process.communicate()
