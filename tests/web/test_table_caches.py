"""What a table keeps from one rendering to the next is what it would render anew."""

import copy
import random
import re

from jambo_tui.server.web.views.table.online import OnlineTableView
from jambo_tui.settings import SettingsFile
from tests.server.club.slow_games import start_slow_game
from tests.server.lobbies import settled
from tests.web.test_online_secrets import catch_up

PLAYING = re.compile(r'data-control="((?:move/|card/|bid/|option/|tool/skip)[^"]*)"')


def shown(view):
    regions = view.regions()
    return regions, {name: control.is_repeatable for name, control in view._controls.items()}


def without_caches(view):
    fresh = copy.copy(view)
    fresh._cache, fresh._buttons, fresh._controls = {}, {}, {}
    return fresh


async def test_kept_regions_and_controls_equal_fresh_ones_during_a_game(site, clock, monkeypatch):
    views, start = [], OnlineTableView.start
    monkeypatch.setattr(OnlineTableView, "start", lambda view: (views.append(view), start(view)))
    clock.monotonic = lambda: 1.0
    club = await site.start(keys_per_second=1000)
    lobby, dice = club.lobby, random.Random(1)
    ada, bo, cy = map(lobby.accounts.named, ("ada", "bo", "cy"))
    for each in (ada, cy):  # bo's table pauses after each move
        SettingsFile(each.home.settings).change(pace="instant")
    game = await start_slow_game(lobby, ada, bo, days=0)
    clients = [await club.visit(each.name, f"games/{game.options.code}") for each in (ada, bo, cy)]

    for step in range(60):
        if step == 30:
            await lobby.club.messages.send(ada, bo, "Jambo!")
        client = clients[game.match.awaited] if step % 4 else dice.choice(clients)
        if controls := PLAYING.findall(client.html):
            await client.ask(control=dice.choice(controls))
        await settled(lobby)
        await catch_up([client])
        for view in views:
            assert shown(view) == shown(without_caches(view))

    assert len(views) == 3
    assert game.match.history[-1].game.turn > 3
    assert any("Jambo!" in each for each in clients[1].received)
