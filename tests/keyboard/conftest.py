import json
import os

import pytest

from benchmarks.support.games import chosen_moves
from benchmarks.support.terminal import JAMBO
from jambo_tui.replay import load
from tests.server.clients import PtyClient
from tests.server.conftest import host, serve  # noqa: F401
from tests.ui.driving import SETTINGS, game


@pytest.fixture(params=["local", "ssh"])
async def sit_down(request, tmp_path, serve):  # noqa: F811
    """Opens a game against greedy in a real terminal. Its `moves()` are read from the replay."""
    clients = []

    async def locally(position):
        (tmp_path / "settings.json").write_text(json.dumps(SETTINGS))
        (tmp_path / "start.json").write_text(json.dumps(position))
        options = ["--opponent=greedy", "--seed=1", f"--position={tmp_path / 'start.json'}"]
        environment = os.environ | {"JAMBO_HOME": str(tmp_path), "TERM": "xterm", "LANG": "C.UTF-8"}
        clients.append(await PtyClient.start([*JAMBO, "play", *options], (80, 24), environment))
        return clients[0], tmp_path

    async def over_ssh(position):
        server = await serve()
        client, app = await server.visit("ada"), server.app("ada")
        app.session.soon(lambda: game(position=position)(app.session))
        return client, server.home("ada")

    async def start(position):
        client, home = await (locally if request.param == "local" else over_ssh)(position)
        client.games = lambda: [load(path) for path in sorted(home.glob("replays/*.jambo"))]
        client.moves = lambda: [move for each in client.games() for move in chosen_moves(each)]
        await client.see("actions left")
        return client

    yield start
    for client in clients:
        await client.drop()
