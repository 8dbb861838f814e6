"""Orders, and auctions and drafts that ask once: in lines, at a lobby's tables."""

import pytest

from jambo_tui.match.orders import SUGGESTED, Instructions, Orders
from jambo_tui.server.store import order_rows
from tests.plain.consoles import choices_in
from tests.server.club.seats import seated
from tests.server.club.slow_games import hands, move, start_slow_game
from tests.server.lobbies import rows, settled, unwritable

pytestmark = pytest.mark.first_game
LIVE, SLOW = 0, 3
both_paces = pytest.mark.parametrize("days", [LIVE, SLOW], ids=["live", "slow"])


async def start(lobbies, position, days=SLOW, orders=SUGGESTED):
    lobby = await lobbies.open()
    game = await start_slow_game(lobby, days=days, position=position)
    for identity in game.identities if orders else ():
        await lobby.store.database.write(order_rows.set_usual, identity, orders)
    return lobby, game


def players(game):
    return [game.match.history[-1].game.view(seat).players[seat] for seat in (0, 1)]


def with_wares(position, first, second):
    for player, wares in zip(position["players"], (first, second), strict=True):
        player["wares"] = wares.split()
    return position


@both_paces
async def test_orders_are_asked_for_once_and_answer_what_waits(lobbies, days):
    lobby, game = await start(lobbies, hands("tea-tea-silk " * 2, "boat"), days, None)
    await move(lobby, game, "buy tea-tea-silk")
    assert game.match.awaited == 1
    async with seated(lobby, game, 1) as bo:
        offered = [each.split(":")[0] for each in choices_in(bo.text)[-4:]]
        assert offered == ["save", "Guard harmful", "Rain Maker useful", "back"]
        await bo.type("1")
    assert game.match.awaited == 0
    lobby = await lobbies.open()
    other = await start_slow_game(lobby, "cy", "bo", position=hands("tea-tea-silk", "guard"))
    await move(lobby, other, "buy tea-tea-silk")
    assert other.match.awaited == 0
    async with seated(lobby, other, 1) as bo:
        assert "save" not in choices_in(bo.text)
        assert "Your orders: stop any animal that would cost you" in await bo.type("hand")


async def test_a_change_is_for_one_game_and_a_refused_one_changes_nothing(lobbies):
    lobby, game = await start(lobbies, hands("", ""))
    other = await start_slow_game(lobby, "cy", "bo")
    async with seated(lobby, game, 1) as bo:
        assert "Guard: parrot, ape." in await bo.type("orders guard Ape, parrot")
        assert "That is not an order" in await bo.type("orders guard dog")
        with unwritable(lobby):
            assert "were not changed" in await bo.type("orders rain maker always")
        await bo.type("orders", "ape allow", "snake stop", "rain maker never", "save")
    codes, lobby = [game.options.code, other.options.code], await lobbies.open()
    assert [lobby.games.find(code).match.orders_of(1) for code in codes] == [
        Orders("chosen", "never", ("parrot", "snake")),
        SUGGESTED,
    ]


async def test_a_live_animal_asks_whatever_the_orders(lobbies):
    position = with_wares(hands("tea-tea-silk parrot", "guard rain-maker"), "", "salt")
    lobby, game = await start(lobbies, position, LIVE, Orders("always", "always"))
    await move(lobby, game, "buy tea-tea-silk", "play parrot")
    assert (game.match.awaited, set(players(game)[1].hand)) == (1, {"guard", "tea-tea-silk"})


@both_paces
async def test_an_auction_asks_each_once_and_keeps_the_secret_over_a_restart(lobbies, days):
    lobby, game = await start(lobbies, hands("arabian-merchant", ""), days)
    async with seated(lobby, game, 0) as ada:
        assert "what is your highest bid?" in await ada.type("play arabian-merchant")
        assert "can be 1 to 20" in await ada.type("up to 21")
        await ada.type("up to 13")
    lobby = await lobbies.open()
    game = lobby.games.find(game.options.code)
    async with seated(lobby, game, 1) as bo:
        assert "They bid 1," in bo.text
        await bo.type("up to 6")
    assert [each.gold for each in players(game)] == [13, 20]
    assert [each.highest_bid for each in game.match.instructions] == [None, None]


@both_paces
async def test_a_draft_asks_each_once_over_a_restart(lobbies, days):
    position = with_wares(hands("elephant", ""), "tea tea salt", "silk silk hide")
    lobby, game = await start(lobbies, position, days)
    await move(lobby, game, "play elephant", *["pass"] * (days == LIVE))
    async with seated(lobby, game, 0) as ada:
        assert '"fruit" is not on the table' in await ada.type("prefer fruit")
        assert "more than there are" in await ada.type("prefer salt salt")
        await ada.type("prefer silk, silk", "undo", "prefer tea hide salt", "done")
    lobby = await lobbies.open()
    game = lobby.games.find(game.options.code)
    async with seated(lobby, game, 1) as bo:
        await bo.type("prefer hide silk tea", "done")
    assert [sorted(each.wares) for each in players(game)] == [
        ["salt", "silk", "tea"],
        ["hide", "silk", "tea"],
    ]
    assert [each.preference for each in game.match.instructions] == [(), ()]


async def test_a_person_may_go_step_by_step(lobbies):
    lobby, game = await start(lobbies, hands("arabian-merchant ape boat well", "lion drums"))
    async with seated(lobby, game, 0) as ada:
        await ada.type("play arabian-merchant", "step by step", "bid 4")
        await move(lobby, game, "bid 5")
        assert "type bid and the amount" in await ada.type("")
        await ada.type("pass", "play ape", "take lion")
    assert (game.match.awaited, players(game)[0].hand) == (1, ("lion",))


async def test_a_program_is_asked_nothing_new_and_ends_its_own_turn(lobbies):
    position = hands("arabian-merchant", "", actions=1, phase="playing")
    lobby, game = await start(lobbies, position, orders=None)
    async with seated(lobby, game, 0, is_person=False) as program:
        assert "save" not in choices_in(program.text)
        assert choices_in(await program.type("play arabian-merchant")) == ["bid 1", "pass"]
        await program.type("bid 1")
        await move(lobby, game, "pass")
        assert choices_in(await program.type(""))[-1:] == ["end"]


@pytest.mark.parametrize(("days", "actions", "turn"), [(SLOW, 1, 2), (SLOW, 2, 1), (LIVE, 1, 1)])
async def test_only_a_slow_turn_with_no_action_left_ends_by_itself(lobbies, days, actions, turn):
    position = hands("tea-tea-silk", "", actions=actions, phase="playing")
    lobby, game = await start(lobbies, position, days, Orders())
    async with seated(lobby, game, 0) as ada:
        await ada.type("buy tea-tea-silk")
    lobby = await lobbies.open()
    game = lobby.games.find(game.options.code)
    await move(lobby, game, "pass")
    assert game.match.history[-1].game.turn == turn


async def test_what_was_left_for_a_game_goes_with_it(lobbies):
    lobby, game = await start(lobbies, hands("", ""))
    await game.match.store_instructions(1, highest_bid=4)
    assert order_rows.instructions_in(lobby.store.database.reader, game.id)[1] == Instructions(
        None, 4
    )
    game.match.resign(0)
    await settled(lobby)
    assert rows(lobby, "SELECT * FROM instructions") == []
