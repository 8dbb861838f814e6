"""No move that the player did not mean, on a local pseudo-terminal and through `ssh` alike."""

import asyncio

import pytest

from tests.server.clients import until
from tests.ui.driving import position

pytestmark = pytest.mark.real_time


async def hold(client, key, is_long_enough):
    """Repeats go in pairs, which still are repeats if this test is kept from running in between."""
    client.press(key)
    await asyncio.sleep(0.5)
    for condition in (is_long_enough, *[lambda: True] * 12):
        while True:
            client.press(key, key)
            await asyncio.sleep(2 / 30)
            if condition():
                break


async def type_keys(client, *keys, gap=0.1):
    for key in keys:
        client.press(key)
        await asyncio.sleep(gap)


async def catch_up(client):
    """Keys are handled in order, so once this one shows, all before it have had their effect."""
    await asyncio.sleep(0.3)
    await client.do("?", "Looking things up")
    client.press("escape")
    await client.see_no("Looking things up")
    await asyncio.sleep(0.3)


async def test_a_held_key_stops_at_the_next_prompt(sit_down):
    client = await sit_down(position())
    await type_keys(client, "e", gap=0)
    await hold(client, "enter", lambda: "Turn 3" in client.text)
    await catch_up(client)
    assert client.moves() in (["end"], ["end", "draw"])  # its first press is a press

    made = len(client.moves())
    await hold(client, "x" if made == 2 else "d", lambda: len(client.moves()) > made)
    await catch_up(client)
    assert len(client.moves()) == made + 1


async def test_enter_held_through_the_last_turn_leaves_the_result_on_screen(sit_down):
    client = await sit_down(position({"gold": 90}, phase="playing"))
    await hold(client, "enter", lambda: "Rematch" in client.text)
    await asyncio.sleep(0.5)
    assert "Rematch" in client.text
    assert [game.winner for game in client.games()] == [0]


async def test_pastes_stray_bytes_and_split_arrows_make_no_move(sit_down):
    client = await sit_down(position({"hand": "tea-tea-silk"}))
    assert b"\x1b[?2004h" in client.output
    client.send(b"\x1b[200~hello\x1b[201~")
    await client.see("Pasted text is ignored")
    for data in (b"\x1b[200~query\x1b[201~", b"query", b"\xe9", b"\x1b[M \x90%"):
        await asyncio.sleep(0.15)
        client.send(data)
    await type_keys(client, "\x1b", "[D", "\x1b[", "B", "\x1b", "[", "D", gap=0.15)
    await catch_up(client)
    assert client.moves() == []
    assert not client.games() or not client.games()[0].finished


async def test_a_quick_player_loses_no_key(sit_down):
    client = await sit_down(position({"hand": "tea-tea-silk hide-hide-hide"}, deck="guard"))
    await type_keys(client, "d", "k", "1", "b")
    await until(lambda: len(client.moves()) == 3, lambda: client.text)
    assert client.moves() == ["draw", "keep guard", "buy hide-hide-hide"]


async def test_escape_backs_out_though_a_digit_follows_at_once(sit_down):
    client = await sit_down(position({"hand": "tea-tea-silk traveling-merchant"}))
    await client.do("2", "Play it", "p", "back out")
    await type_keys(client, "escape", "1", gap=0.06)
    await client.see("Buy")
    assert client.moves() == []


async def test_another_keyboard_layout_is_named_as_the_cause(sit_down):
    client = await sit_down(position())
    for letter in "вé":
        await client.do(letter, f"{letter} is not a key here")
    assert "layout?" in client.text
    assert "always" in client.text  # which keys work all the same
    assert client.moves() == []
