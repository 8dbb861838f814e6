"""What a seat and a spectator of an online game get over their sockets hides the other hand."""

import asyncio
from types import SimpleNamespace

import pytest

from jambo_tui.controller import key_guard
from jambo_tui.match.orders import Orders
from jambo_tui.server import notifier
from jambo_tui.server.web import app, connection
from jambo_tui.settings import SettingsFile
from tests.server.clients import until
from tests.server.club.slow_games import hands, move, start_slow_game
from tests.server.lobbies import settled

# The other hand and the deck. Only the first can answer a trade and an animal.
DEALS = [("guard rain-maker", "lion well ape"), ("boat well", "hyena drums lion")]
THEIR_TURN = ("draw", "keep", "end")
STEPS = {
    "ask": ("buy tea-tea-silk", "pass", "play parrot", "pass", "take salt", "end", *THEIR_TURN),
    "never": ("buy tea-tea-silk", "play parrot", "take salt", "end", *THEIR_TURN),
}


@pytest.fixture(autouse=True)
def _same_names_and_times(monkeypatch, clock):
    monkeypatch.setattr(app, "secrets", SimpleNamespace(token_hex=lambda _: "view"))
    clock.monotonic = lambda: 1.0
    monkeypatch.setattr(key_guard, "now", lambda: 1.0)
    monkeypatch.setattr(notifier, "_GATHERING_SECONDS", 0)
    monkeypatch.setattr(connection, "GRACE_SECONDS", 0)


async def catch_up(clients):
    """Until a round trip brings nothing but its own answer."""
    for client in clients:
        while True:
            count = len(client.received)
            await asyncio.sleep(0.01)
            await client.socket.send_json({"ping": True})
            await client.until(lambda c=client, n=count: "{}" in c.received[n:])
            if len(client.received) == count + 1:
                break


async def sent_during(club, days, order, hand, deck):
    """To ada, who plays against bo, and to cy, who watches."""
    lobby = club.lobby
    ada, bo, cy = map(lobby.accounts.named, ("ada", "bo", "cy"))
    position = hands("tea-tea-silk parrot", hand, deck=deck.split())
    position["players"][1]["wares"] = ["salt", "hide"]
    game = await start_slow_game(lobby, ada, bo, days, position)
    await game.match.store_instructions(1, orders=Orders(order, order))
    game.arrive(bo.identity)
    for each in (ada, cy):
        SettingsFile(each.home.settings).change(pace="instant")
    code = game.options.code
    clients = [await club.visit(name, f"games/{code}") for name in ("ada", "cy")]
    await catch_up(clients)
    for step in STEPS[order]:
        legal = game.match.history[-1].game.legal_moves()
        await move(lobby, game, next(each for each in legal if str(each).startswith(step)))
        await catch_up(clients)
    assert all("bo draws and keeps a card" in each.text for each in clients)
    sent = [[text.replace(code, "") for text in each.received if text != "{}"] for each in clients]

    game.match.resign(1)
    await settled(lobby)
    for each in clients:
        await each.close()
    await until(lambda: not lobby.activities)
    return sent


@pytest.mark.parametrize(("days", "order"), [(0, "ask"), (3, "never")])
async def test_a_redeal_changes_no_byte_even_when_the_opponent_may_react(site, days, order):
    club = await site.start(keys_per_second=1000)
    first, second = [await sent_during(club, days, order, *deal) for deal in DEALS]
    assert first == second
