"""A friend follows a link on a phone, and plays a whole game against the real `ssh`."""

import asyncio
import re

import pytest

from jambo_tui.opponents import create_opponent
from tests.server.clients import play, until
from tests.server.hosting import QUICK, START, TABLE
from tests.web.tapping import control, reach

MOVES_BEFORE_THE_RESTART = 12
FIRST_VISIT_BYTES = 200_000


async def play_by_taps(tab, host, name, moves=10_000):
    """Like the greedy opponent, looking over the shoulder of the server's app."""
    match, adviser = host.game.match, create_opponent("greedy", 1)
    seat = host.game.names.index(name)
    mode = host.app(name).top.view.mode
    for _ in range(moves):
        await until(lambda: match.is_over or mode.is_asked)
        if match.is_over:
            return
        await tab.page.wait_for_selector(f'[data-question="{host.app(name).top.view.question}"]')
        move, changes = str(adviser.choose(match.history[-1].game.view(seat))), match.changes
        if (question := mode.table.question).on_preference or question.on_highest_bid:
            await tab.check("preference" if question.on_preference else "highest bid")
            await tab.tap(control(tab, "option/Step by step"))
        await tab.tap(await reach(tab, move))
        await until(lambda: match.changes > changes, lambda: move)  # noqa: B023


@pytest.mark.first_game
async def test_a_link_leads_to_a_whole_game_across_a_restart(club, browser):
    host = club.host
    bo = await host.visit("bo")
    await bo.do(*START, "i", "Invite a friend", "n", "Your table is open")
    link = (await until(lambda: re.search(r"http://\S+/join/\w+", bo.text), lambda: bo.text))[0]

    phone = await browser.phone(address=link, has_clock=True)
    await phone.see("bo invites you")
    await phone.check("invitation")
    await phone.page.get_by_label("Your name").fill("Di")
    await phone.tap("Sit down")
    await phone.see("orders")
    await phone.check("first orders")
    await phone.tap("Save")
    host.app("Di").session.settings_file.change(**QUICK)
    await bo.see("enter save")
    await bo.look()
    bo.press("enter")
    await bo.see_no("enter save")
    await phone.page.wait_for_selector("dialog", state="detached")

    by_keys = asyncio.create_task(play(bo, host.app("bo")))
    await play_by_taps(phone, host, "Di", MOVES_BEFORE_THE_RESTART)
    await until(lambda: host.app("Di").top.view.mode.is_asked)
    by_keys.cancel()
    before = [str(step.move) for step in host.game.match.replay.steps]
    await phone.check("live game")

    await club.stop()
    await phone.page.wait_for_selector("main[data-offline]")
    await phone.check("offline")
    await club.start()
    bo = await host.visit("bo", expect=TABLE)
    await phone.page.wait_for_selector("main:not([data-offline]) #prompt.open")
    replay = host.game.match.replay
    assert [str(step.move) for step in replay.steps] == before

    match, names = host.game.match, host.game.names
    await bo.look()
    await asyncio.gather(play(bo, host.app("bo")), play_by_taps(phone, host, "Di"))
    replay = match.replay
    assert replay.resignation is None
    assert max(each.gold for each in replay.game_after().view(0).players) >= 60
    winner = names[replay.winner]
    await bo.see("You win" if winner == "bo" else "Di wins")
    await phone.see("You win" if winner == "Di" else "bo wins")
    await phone.check("game over")


async def test_a_first_visit_is_small(club, browser):
    """From the landing page to a table, with an empty cache."""
    tab = await browser.phone(address=None)
    network, sizes = await tab.page.context.new_cdp_session(tab.page), []
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on(
        "Network.webSocketFrameReceived",
        lambda event: sizes.append(len(event["response"]["payloadData"].encode())),
    )
    await network.send("Network.enable")
    await tab.go("")
    await tab.check("landing")
    await tab.do("Play", "Start a game")
    await tab.go("tutorial")
    await tab.page.wait_for_selector("#hand .tile")
    await tab.page.wait_for_load_state("networkidle")
    assert FIRST_VISIT_BYTES / 10 < sum(sizes) < FIRST_VISIT_BYTES
