"""Nothing that an opponent or a watcher gets from a slow game depends on a hidden card."""

import asyncio
from types import SimpleNamespace
from unittest import mock

import pytest

from jambo_tui.match.orders import Orders
from jambo_tui.match.seat_view import SeatView
from jambo_tui.server import notifier
from jambo_tui.server.ssh.commands import games_listing
from jambo_tui.settings import Settings
from tests.server.club.slow_games import HOUR, hands, move, start_slow_game
from tests.server.lobbies import Lobbies

NEVER, ALWAYS = ({"orders": Orders(each, each)} for each in ("never", "always"))
WITH, WITHOUT = "guard rain-maker", "boat well"


@pytest.fixture
def observe(tmp_path, clock, monkeypatch):
    """Plays a game, and returns all that reaches seat 0 or a watcher, in its order."""
    monkeypatch.setattr(notifier, "_GATHERING_SECONDS", 0)

    async def observe(their_hand, answers, steps):
        lobbies = Lobbies(tmp_path / f"{len(list(tmp_path.iterdir()))}")
        lobby, seen = await lobbies.open(), []
        position = hands("tea-tea-silk parrot tribal-elder", their_hand)
        position["players"][1]["wares"] = ["salt", "hide"]
        game = await start_slow_game(lobby, position=position)
        ada, database = lobby.accounts.find(game.identities[0]), lobby.store.database
        game.match.listen(lambda: seen.append("the table is drawn"))
        game.listeners.add(lambda: seen.append("the clock is drawn"))
        lobby.alerts.follow_games(ada, lambda: seen.append("lists and waits are woken"))
        window = SimpleNamespace(ring=lambda: seen.append("a bell"), show_title=seen.append)
        session = SimpleNamespace(
            lobby=lobby,
            account=ada,
            settings=Settings(),
            ui=SimpleNamespace(is_full_screen=True, is_interactive=True),
            alert=lambda text, *_, **__: seen.append(text),
        )
        with notifier.Notifier(session, window).running():
            if answers is not None:
                await game.match.store_instructions(1, **answers)
            for step in steps:
                clock.ahead += HOUR
                with mock.patch.object(database, "write", wraps=database.write) as write:
                    await move(lobby, game, step)
                await asyncio.sleep(0.005)
                seen.append(f"{write.call_count} transactions")
                seen.append(
                    games_listing([each._replace(code="") for each in lobby.games.summaries(ada)])
                )
                seen.append([round(each.seconds_left / HOUR) for each in game.deadlines(1)])
                for view in (SeatView(game.match, 0), SeatView(game.match, None)):
                    seen += [view.latest, view.log(view.latest), view.view(view.latest)]
        await lobbies.close()
        return seen

    return observe


async def test_ask_waits_with_the_card_and_without_it(observe):
    steps = ("buy tea-tea-silk", "pass", "play parrot", "pass", "take salt", "end")
    seen = await observe(WITH, None, steps)
    assert seen.count("a bell") == 2
    assert seen == await observe(WITHOUT, None, steps)
    assert seen == await observe(WITHOUT, {"highest_bid": 9}, steps)


async def test_a_pass_at_once_tells_neither_the_card_nor_the_answer(observe):
    steps = ("buy tea-tea-silk", "play parrot", "take salt", "end")
    seen = await observe(WITH, NEVER, steps)
    assert seen.count("1 transactions") == len(steps)
    assert seen == await observe(WITHOUT, NEVER, steps)
    assert seen == await observe(WITHOUT, ALWAYS, steps)


async def test_a_hand_of_four_alike_is_asked_for_its_discard(observe):
    steps = ("play tribal-elder", "choose discard", "discard guard")
    assert await observe("guard " * 4, NEVER, steps) == await observe(
        "guard boat well lion", NEVER, steps
    )
