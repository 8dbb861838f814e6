"""A browser's visit through reloads, lost sockets, restarts and second tabs, and its limits."""

import asyncio
import gc
import json
import tracemalloc
import weakref

import pytest
from aiohttp import WSCloseCode

from jambo_tui.paths import SAMPLE_REPLAYS
from jambo_tui.server.pages.overview import Members
from jambo_tui.server.pages.session import MOST_OPEN_PAGES
from jambo_tui.server.web import connection, sockets
from jambo_tui.server.web.protocol import LONGEST_MESSAGE
from tests.server.clients import until
from tests.server.club.members import LIVE, SLOW, begin
from tests.server.club.slow_games import DAY, start_slow_game


def stack_of(club, name="ada"):
    return club.host.app(name).session.stack


def online(club):
    return {account.name for account in club.lobby.activities}


def alert_of(client, words):
    effects = [each for text in client.received for each in json.loads(text).get("effects", ())]
    (alert,) = [each for each in effects if words in each.get("notice", "")]
    return alert


async def game_between(club, options):
    ada, bo = map(club.lobby.accounts.named, ("ada", "bo"))
    absent = [each for each in (ada, bo) if each not in club.lobby.activities]
    for each in absent:
        club.lobby.set_activity(each, "looking around")
    game = await begin(club.lobby, ada, bo, options)
    for each in absent:
        club.lobby.leave(each)
    return game


async def test_an_input_counts_once_and_only_for_what_was_shown(club):
    ada = await club.visit("ada")
    shown = {name: ada.state[name] for name in ("view", "question")}
    tap = {"control": ada.find("embers").get("data-control"), **shown}
    await ada.send(**tap)
    await ada.ask(**tap)
    assert [type(flow) for flow in stack_of(club)[1:]] == [Members]
    await ada.ask(back=True, **shown)
    assert ada.state["address"] == "members"
    await ada.ask(back=True)
    await ada.ask(**tap)  # the same page again, but an earlier question
    await ada.ask(key="o", **shown)
    assert (ada.state["address"], ada.state["depth"]) == ("", 1)


async def test_nothing_is_sent_while_nothing_changes(club):
    ada = await club.visit("ada", "members")
    count = len(ada.received)
    stack_of(club)[-1].changed()
    await ada.socket.send_json({"ping": True})
    await ada.until(lambda: "{}" in ada.received)
    await ada.ask(control="no such control")
    pong, answer = map(json.loads, ada.received[count:])
    assert (pong, answer["regions"], answer["effects"]) == ({}, {}, [])


async def test_a_reload_finds_the_same_dialog_and_hears_what_was_taken(club):
    ada = await club.visit("ada", "members")
    await ada.ask(address="holiday")
    await ada.close()
    again = await club.visit("ada", ada.state["address"], ada.http)
    assert again.regions == ada.regions
    assert "dialog" in again.regions
    for name in ("view", "question", "answered"):
        assert again.state[name] == ada.state[name]


async def test_after_the_grace_they_are_away_and_come_back_by_address(club, monkeypatch):
    monkeypatch.setattr(connection, "GRACE_SECONDS", 0.05)
    game = await game_between(club, LIVE)
    ada = await club.visit("ada")
    seat = game.seat_of(club.lobby.accounts.named("ada").identity)
    assert ada.state["address"] == f"games/{game.options.code}"
    assert game.is_present(seat)
    await ada.close()
    await until(lambda: not online(club))
    assert not game.is_present(seat)
    again = await club.reconnect(ada)
    assert (again.state["address"], again.state["depth"]) == (ada.state["address"], 2)
    assert game.is_present(seat)


async def test_a_link_opens_over_a_live_table_and_back_makes_no_move(club):
    game = await game_between(club, LIVE)
    ada = await club.visit("ada", "rules/cards")
    assert [flow.address for flow in stack_of(club)[1:]] == [
        f"games/{game.options.code}",
        "rules/cards",
    ]
    moves = len(game.match.replay.steps)
    for _ in range(3):
        await ada.ask(back=True)
    assert ada.state["depth"] == 1
    assert (len(game.match.replay.steps), game.match.is_over) == (moves, False)


async def test_a_frozen_page_counts_as_lost_and_a_quiet_one_does_not(club, monkeypatch):
    monkeypatch.setattr(sockets, "HEARTBEAT_SECONDS", 0.2)
    monkeypatch.setattr(connection, "GRACE_SECONDS", 0)
    await club.visit("bo")
    ada = await club.visit("ada")
    ada.is_frozen = True
    await until(lambda: "ada" not in online(club))
    assert online(club) == {"bo"}


async def test_a_game_against_an_ai_outlasts_a_restart_and_opens_only_once(club):
    ada = await club.visit("ada", "daily")
    await ada.use("Play")
    await ada.until(lambda: ada.state["address"].startswith("continue/"))
    address = ada.state["address"]
    await club.start()
    assert ada.state["cause"] == "stopping"
    again = await club.reconnect(ada)
    table = stack_of(club)[-1]
    await again.ask(address=address)
    other_tab = await club.visit("ada", address, ada.http)
    assert other_tab.state["address"] == address
    assert stack_of(club)[1:] == [table]
    assert len(list(table.session.home.replays.glob("*.jambo"))) == 1


async def test_a_lesson_a_puzzle_and_a_replays_step_outlast_a_restart(club):
    sample = min(SAMPLE_REPLAYS.glob("*.jambo")).stem
    places = {"ada": "tutorial/basics/8", "bo": "puzzles/next", "cy": f"replays/{sample}"}
    clients = [await club.visit(name, address) for name, address in places.items()]
    await clients[-1].press("right", "right")
    await club.start()
    for before in clients:
        after = await club.reconnect(before)
        assert after.state["address"] == before.state["address"]
        assert all(after.regions[each] == before.regions[each] for each in ("hand", "market"))


async def test_the_newest_tab_has_the_seat_and_an_old_one_never_steals_it(club):
    first = await club.visit("ada", "members")
    second = await club.visit("ada", "league", first.http)
    await first.hear("somewhere else")
    assert second.state["address"] == "league"
    assert (await club.reconnect(first)).state["cause"] == "elsewhere"
    await second.ask(back=True)
    assert not second.ended

    terminal = await club.host.visit("ada")
    await second.hear("somewhere else")
    assert (await club.reconnect(second)).ended == second.ended
    assert "somewhere else" not in terminal.text
    taken_back = await club.visit("ada", "members", first.http)
    await terminal.see("somewhere else")
    assert taken_back.state["address"] == "members"


async def test_an_alert_leads_to_its_game_and_the_title_says_whose_move_it_is(club):
    clients = {name: await club.visit(name, "members") for name in ("ada", "bo")}
    game = await game_between(club, SLOW)
    mover = next(
        name
        for name in clients
        if club.lobby.games.summaries(club.lobby.accounts.named(name))[0].is_your_move
    )
    client, address = clients[mover], f"games/{game.options.code}"
    await client.until(lambda: client.state["title"].startswith("Your move against"))
    await client.hear("Your move against")
    alert = alert_of(client, "Your move against")
    assert (alert["address"], "Press" in alert["notice"]) == (address, False)
    await client.ask(address=address)
    assert client.state["address"] == address


async def test_an_alert_leads_to_its_challenge_message_or_late_game(club, clock):
    ada, bo = map(club.lobby.accounts.named, ("ada", "bo"))
    game = await start_slow_game(club.lobby, ada, bo)
    client = await club.visit("ada")
    await club.lobby.club.challenges.make(bo, ada, SLOW)
    await club.lobby.club.messages.send(bo, ada, "Hello")
    clock.ahead += 2.8 * DAY
    await club.lobby.remove_expired()
    for words, page in (
        ("bo challenges you", "Accept"),
        ("bo says", "Hello"),
        ("left for your move", "Draw"),
    ):
        await client.hear(words)
        await client.ask(address=alert_of(client, words)["address"])
        await client.see(page)
    assert client.state["address"] == f"games/{game.options.code}"


async def test_a_link_that_leads_away_from_a_live_game_says_so(club):
    game = await game_between(club, LIVE)
    ada = await club.visit("ada", "puzzles/next")
    await ada.hear("Your live game")
    alert = alert_of(ada, "Your live game")
    assert (alert["level"], alert["address"]) == ("urgent", f"games/{game.options.code}")
    assert not (await club.visit("bo", alert["address"])).notices


async def test_links_do_not_pile_up_pages(club):
    ada = await club.visit("ada")
    for _ in range(MOST_OPEN_PAGES):
        await ada.ask(address="more")
    await ada.hear("Too many pages")
    assert ada.state["depth"] == MOST_OPEN_PAGES


async def test_heartbeats_do_not_keep_an_idle_visitor(site, monkeypatch):
    monkeypatch.setattr(sockets, "HEARTBEAT_SECONDS", 0.1)
    ada = await (await site.start(idle_seconds=0.6)).visit("ada")
    await ada.hear("Tap anywhere")
    await ada.hear("You were away")


async def test_a_crash_ends_the_visit_with_a_word(club, monkeypatch, caplog):
    ada = await club.visit("ada")
    monkeypatch.setattr(Members, "page", lambda _: 1 / 0)
    await ada.send(address="members")
    await ada.hear("something went wrong")
    assert ada.state["cause"] == "crash"
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()


async def test_a_malformed_or_oversized_message_closes_only_its_socket(club):
    ada = await club.visit("ada", "members")
    bad = ["", "[]", "[" * 5000, '{"view": 1}', '{"other": 1}', '{"value": "\\ud800"}', b"{}"]
    for message in [*bad, " " * LONGEST_MESSAGE + "{}"]:
        send = ada.socket.send_str if isinstance(message, str) else ada.socket.send_bytes
        await send(message)
        await until(lambda: ada.socket.closed)  # noqa: B023
        assert ada.socket.close_code != WSCloseCode.OK
        ada = await club.visit("ada", "", ada.http)
        assert ada.state["address"] == "members"


async def test_messages_beyond_the_rate_wait(site):
    ada = await (await site.start(keys_per_second=12)).visit("ada")
    for _ in range(500):
        await ada.socket.send_json({"ping": True})
    await ada.until(lambda: ada.received.count("{}") >= 4)
    assert ada.received.count("{}") < 100
    await site.stop()


async def test_inputs_do_not_pile_up_behind_a_slow_action(site):
    ada = await (await site.start(keys_per_second=1000)).visit("ada")
    stack_of(site)[0].session.soon((done := asyncio.Event()).wait)
    for _ in range(connection.MOST_WAITING_INPUTS + 1):
        await ada.send(key="x")
    await until(lambda: ada.socket.closed)
    done.set()
    assert ada.socket.close_code == WSCloseCode.POLICY_VIOLATION


async def test_a_client_that_stops_reading_is_cut_off(club, monkeypatch):
    monkeypatch.setattr(connection, "GRACE_SECONDS", 0)
    socket = await (await club.log_in("ada")).ws_connect("/socket")
    await socket.receive()
    ui, megabytes = club.host.app("ada"), 0
    while online(club) and megabytes < 50:  # the network's own buffers hold a few
        ui.tell("x" * 100_000)
        megabytes += 0.1
        await asyncio.sleep(0.001)
    assert not online(club)


@pytest.mark.parametrize("address", ["", "tutorial", "games/{}"])
async def test_a_visit_is_small_and_is_freed_without_a_collection(club, monkeypatch, address):
    monkeypatch.setattr(connection, "GRACE_SECONDS", 0)
    address = address.format((await game_between(club, SLOW)).options.code)
    await club.visit("bo", address)  # which fills the caches that all share
    http = await club.log_in("ada")
    gc.disable()
    tracemalloc.start()
    try:
        ada = await club.visit("ada", address, http)
        size = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        app = club.host.app("ada")
        parts = [weakref.ref(each) for each in (app, app.session, *app.session.stack)]
        del app
        await ada.close()
        await until(lambda: not any(each() for each in parts), lambda: [each() for each in parts])
    finally:
        tracemalloc.stop()
        gc.enable()
    assert size < 1_000_000


async def test_a_page_is_not_made_for_a_heartbeat_or_for_nobody(club, monkeypatch):
    ada = await club.visit("ada", "members")
    flow, made = stack_of(club)[-1], []
    monkeypatch.setattr(flow, "page", lambda page=flow.page: made.append(1) or page())
    await ada.socket.send_json({"typing": False})
    await ada.socket.send_json({"ping": True})
    await ada.until(lambda: "{}" in ada.received)
    assert not made
    await ada.ask(control="no such control")
    assert len(made) == 1

    await ada.close()
    await until(lambda: club.host.server.sessions.visits[flow.account].client.socket is None)
    made.clear()
    flow.changed()
    flow.session.soon((done := asyncio.Event()).set)
    await done.wait()
    assert not made
