"""The same moves against different hidden hands look the same, where no order plays a card."""

import random
from contextlib import AsyncExitStack

import pytest

from jambo_tui.match.orders import Orders
from jambo_tui.match.seat_view import SeatView
from jambo_tui.server.store import order_rows
from tests.server.club.seats import seated
from tests.server.club.slow_games import hands, move, start_slow_game
from tests.server.lobbies import Lobbies, rows

pytestmark = pytest.mark.first_game

OWN = "tea-tea-silk hide-hide-hide parrot cheetah elephant traveling-merchant"
WITH, WITHOUT = "guard guard rain-maker", "boat well hyena"
DECK = ["tea-tea-tea", "silk-silk-silk", "fruit-fruit-fruit"] * 2
ORDERS = {
    "unset": None,
    "never": Orders("never", "never"),
    "not these": Orders("chosen", "useful", ("lion", "ape")),
}


def next_move(view, dice):
    """Seat 0 plays out its hand. Seat 1 does only what it could with any hand."""
    moves = view.legal_moves()
    if view.seat == 0:
        return dice.choice([m for m in moves if m.verb not in ("end", "draw")] or moves[-1:])
    quiet = [each for each in moves if each.verb in ("pass", "end")]
    return quiet[0] if quiet else dice.choice(moves)


async def observe(folder, their_hand, orders, days, is_present, seed):
    """All that reaches seat 0 or a watcher after each move."""
    lobbies, dice, seen = Lobbies(folder), random.Random(seed), []
    lobby = await lobbies.open()
    position = hands(OWN, their_hand, deck=DECK)
    position["players"][1]["wares"] = ["salt"] * 4
    game = await start_slow_game(lobby, days=days, position=position)
    match, (own, other), write = game.match, game.identities, lobby.store.database.write
    await write(order_rows.set_usual, own, Orders())
    if orders is not None:
        await write(order_rows.set_usual, other, orders)
    channel = "INSERT INTO channels (account, service, address) VALUES (?, 'ntfy', 'topic')"
    await write(lambda connection: connection.execute(channel, (own,)))
    match.listen(lambda: seen.append("woken"))
    async with AsyncExitStack() as stack:
        console = await stack.enter_async_context(seated(lobby, game, 0)) if is_present else None
        while (view := match.history[-1].game.view(match.awaited)).turn < 5:
            step = str(next_move(view, dice))
            if orders and their_hand == WITH:  # nor does it show that orders are saved
                await match.store_instructions(1, orders=orders)
            if console and view.seat == 0:
                seen.append(await console.type(step))
            else:
                told = len(console.text) if console else 0
                await move(lobby, game, step)
                if console:
                    await console.rest()
                    seen.append(console.text[told:])
            watcher = SeatView(match, None)
            seen += [("waits for", match.awaited, view.decision.kind), watcher.log(watcher.latest)]
            outbox = rows(lobby, "SELECT id, kind, text, is_sent FROM outbox")
            seen.append(("outbox", str(outbox).replace(game.options.code, "CODE"), len(outbox)))
    await lobbies.close()
    return seen


@pytest.mark.parametrize("is_present", [True, False], ids=["at the table", "away"])
@pytest.mark.parametrize("days", [0, 3], ids=["live", "slow"])
@pytest.mark.parametrize(("seed", "orders"), list(enumerate(ORDERS.values())), ids=ORDERS)
async def test_output_waits_and_notifications(tmp_path, seed, orders, days, is_present):
    with_cards, without = [
        await observe(tmp_path / str(number), hand, orders, days, is_present, seed)
        for number, hand in enumerate((WITH, WITHOUT))
    ]
    assert with_cards == without
    reactions = [each for each in without if each == ("waits for", 0, "reaction")]
    assert bool(reactions) == (orders is None or not days)
    if days and not is_present:
        assert any(each[0] == "outbox" and each[2] for each in without if type(each) is tuple)


async def test_an_order_that_plays_a_card_is_seen(tmp_path):
    with_cards, without = [
        await observe(tmp_path / hand, hand, Orders("always", "never"), 3, False, 0)
        for hand in (WITH, WITHOUT)
    ]
    assert with_cards != without
