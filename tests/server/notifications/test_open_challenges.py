"""Who hears of a challenge to anyone."""

import pytest

from jambo_tui.server.lobby import notifications
from jambo_tui.server.store import account_rows
from tests.server.club.members import LIVE, RATED, SLOW, members
from tests.server.club.slow_games import start_slow_game
from tests.server.club.test_club_page import visit

ADA = "ada challenges anyone to a game."


@pytest.fixture
async def challenges(club):
    """Only bo has a phone."""
    await club.channels.switch_on_ntfy(club.bo)
    return club.lobby.club.challenges


def waited_for(club, account):
    return club.lobby.news.take(account, [])


async def test_it_is_sent_once_until_they_return_and_silences_no_other_kind(club, challenges):
    await club.channels.switch_on_ntfy(club.ada)
    await challenges.make(club.ada, None, SLOW)
    assert await club.send() == [ADA]
    await challenges.make(club.ada, None, RATED)
    assert await club.send() == []
    await challenges.make(club.cy, club.bo, SLOW)
    assert await club.send() == ["cy challenges you."]
    club.arrive(club.bo)
    await club.leave(club.bo)
    assert await club.send() == []
    await challenges.make(club.ada, None, SLOW._replace(days_per_move=7))
    assert await club.send() == [ADA]


async def test_wait_and_the_greeting_tell_of_it_too(club, challenges):
    heard = []
    club.lobby.alerts.follow_games(club.bo, lambda: heard.extend(waited_for(club, club.bo)))
    await challenges.make(club.ada, None, SLOW)
    assert heard == [ADA]
    assert waited_for(club, club.bo) == waited_for(club, club.ada) == []
    (greeting,) = await visit(club.lobby, club.bo)
    assert "challenges anyone" in greeting


async def test_one_that_is_taken_is_dropped_and_the_next_is_still_sent(club, challenges):
    await challenges.accept(await challenges.make(club.ada, None, SLOW), club.cy)
    assert await club.send() == waited_for(club, club.bo) == []
    await challenges.make(club.cy, None, SLOW)
    assert await club.send() == ["cy challenges anyone to a game."]


@pytest.mark.parametrize("is_queued", [False, True])
@pytest.mark.parametrize("order", [1, -1])
async def test_it_obeys_a_block_either_way(club, challenges, order, is_queued):
    if is_queued:
        await challenges.make(club.ada, None, SLOW)
    await club.lobby.club.restrictions.toggle(*[club.ada, club.bo][::order], "block")
    await challenges.make(club.ada, None, RATED)
    assert await club.send() == waited_for(club, club.bo) == []


async def test_nobody_hears_of_one_that_they_cannot_accept(club, challenges):
    (guest,) = await members(club.lobby, "guest")
    await club.channels.switch_on_ntfy(guest)
    await challenges.make(club.ada, None, SLOW, has_code=True)
    await challenges.make(club.ada, None, LIVE)  # and she is away
    assert await club.send() == waited_for(club, club.bo) == []
    for _ in range(club.lobby.limits.player_slow_games):
        await start_slow_game(club.lobby, club.cy, club.bo)
    await challenges.make(club.ada, None, RATED)
    assert await club.send() == waited_for(club, club.bo) == waited_for(club, guest) == []


async def test_on_a_large_server_it_goes_to_those_who_were_here_last(club, monkeypatch):
    monkeypatch.setattr(notifications, "MOST_TOLD_OF_OPEN_CHALLENGE", 1)
    for seen_at, account in enumerate([club.cy, club.bo]):
        await club.channels.switch_on_ntfy(account)
        await club.lobby.store.database.write(account_rows.set_seen, account.identity, seen_at)
    await club.lobby.club.challenges.make(club.ada, None, SLOW)
    await club.outbox.send_due(club.channels.services["ntfy"])
    (sent,) = await club.take()
    assert sent.address == club.channels.addresses_of(club.bo)["ntfy"]


async def test_a_crowd_of_them_pushes_out_nothing_personal(club, challenges, monkeypatch):
    monkeypatch.setattr(notifications, "MOST_FOR_A_PLAYER", 2)
    await challenges.make(club.cy, club.bo, SLOW)
    for terms in (SLOW, RATED):
        await challenges.make(club.ada, None, terms)
    assert await club.send() == [f"cy challenges you.\n{ADA}"]
