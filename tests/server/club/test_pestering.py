"""What one player can make another hear or read has a rate limit, and obeys a block."""

import pytest

from jambo_tui.page import Refused
from tests.server.club.members import LIVE, begin, give_up, members
from tests.server.club.test_club_page import visit
from tests.server.lobbies import settled


@pytest.fixture
async def pair(lobbies):
    lobby = await lobbies.open()
    return lobby, *await members(lobby, "ada", "bo")


async def test_a_pause_can_be_proposed_only_so_often_and_always_answered(pair, calendar):
    lobby, ada, bo = pair
    game = await begin(lobby, ada, bo)
    table = f"games/{game.options.code}"
    replies = await visit(lobby, ada, table, *["pause", "unpause"] * 5, "pause")
    assert ["Too many" in each for each in replies[2:]] == [False] * 10 + [True]
    assert game.proposer is None
    await visit(lobby, bo, table, "pause")
    await visit(lobby, ada, table, "pause")
    assert game.is_paused
    calendar.ahead = 61
    await visit(lobby, ada, table, "unpause")
    assert game.proposer == game.seat_of(ada.identity)


@pytest.mark.parametrize("blocker", [0, 1])
async def test_a_block_stops_a_proposal(pair, blocker):
    lobby, *players = pair
    game = await begin(lobby, *players)
    await lobby.club.restrictions.toggle(players[blocker], players[1 - blocker], "block")
    replies = await visit(lobby, players[0], f"games/{game.options.code}", "pause")
    assert "has blocked the other" in replies[2]
    assert game.proposer is None


async def test_a_rematch_can_be_asked_for_only_so_often_and_not_after_a_block(pair, calendar):
    lobby, ada, bo = pair
    lobby.set_activity(ada, "playing")
    game = await begin(lobby, ada, bo, LIVE)
    game.arrive(bo.identity)
    await give_up(lobby, game, ada)
    seat = game.seat_of(ada.identity)
    for _ in range(5):
        await lobby.games.ask_for_rematch(game, seat)
        game.leave(ada.identity)
    with pytest.raises(Refused, match="Too many"):
        await lobby.games.ask_for_rematch(game, seat)
    calendar.ahead = 61
    await lobby.club.restrictions.toggle(bo, ada, "block")
    with pytest.raises(Refused, match="blocked"):
        await lobby.games.ask_for_rematch(game, seat)
    assert not game.wanting_rematch


async def test_tables_and_names_change_only_so_often(pair):
    lobby, ada, _ = pair
    replies = await visit(lobby, ada, *["open", "back"] * 10, "open")
    assert ["Too many tables" in each for each in replies[1::2]] == [False] * 10 + [True]
    await visit(lobby, ada, "settings", *(f"name ada {number}" for number in range(1, 7)))
    await settled(lobby)
    assert ada.name == "ada 5"


async def test_a_blocked_player_leaves_the_clubs_page_and_cannot_use_a_code(pair):
    lobby, ada, bo = pair
    lobby.set_activity(bo, "playing")
    await lobby.offer(bo, False)
    challenge = await lobby.club.challenges.make(ada, None, LIVE._replace(days_per_move=1), True)
    assert "bo" in (await visit(lobby, ada))[0].replace(".", " ").split()
    await lobby.club.restrictions.toggle(ada, bo, "block")
    said = "".join(await visit(lobby, ada, "members", "start"))
    assert "bo" not in said.replace(".", " ").replace(":", " ").split()
    with pytest.raises(Refused, match="blocked"):
        await lobby.club.challenges.accept(challenge, bo)
