"""What the operator's commands, and a guest's expiry, do to the club."""

import pytest

from jambo_tui.page import Refused
from jambo_tui.progress import daily
from jambo_tui.server.lobby.clock import DAY
from tests.server.club.members import RATED, SLOW, beat, begin, members
from tests.server.club.test_standings import log_daily
from tests.server.lobbies import rows, settled
from tests.server.test_admin import admin


async def entangle(lobby, ada, other, terms=RATED):
    """Give the other player some of all that the club stores."""
    club, (cy,) = lobby.club, await members(lobby, "cy")
    await beat(lobby, other, ada, terms)
    for challenger, opponent in ((other, None), (other, ada), (ada, other)):
        await club.challenges.make(challenger, opponent, SLOW)
    await club.messages.send(other, ada, "hello")
    await club.messages.send(ada, other, "goodbye")
    await club.restrictions.toggle(cy, other, "block")
    await club.restrictions.toggle(other, cy, "mute")
    log_daily(other, (60, 50))
    await club.standings.enter_daily_results(other)
    await settled(lobby)
    return cy


def names_met(lobby, ada, cy):
    club = lobby.club
    return {
        "challenges": {each.challenger.name for each in club.challenges.waiting} - {"ada"},
        "ratings": {row.name for row in club.standings.leaderboard(9)} - {"ada"},
        "daily": {row.name for row in club.standings.daily_results(daily.today(), 9)},
        "messages": {each.sender.name for each in club.messages.unread(ada)},
        "results": {each.opponent for each in club.profile(ada, ada).recent} - {None},
        "blocks": set(club.profile(cy, cy).blocked),
    }


def where_met(lobby, ada, cy):
    return {place for place, names in names_met(lobby, ada, cy).items() if names}


async def test_a_new_name_shows_everywhere_and_a_ban_hides_it(lobbies):
    lobby = await lobbies.open()
    ada, bo = await members(lobby, "ada", "bo")
    cy, rating = await entangle(lobby, ada, bo), lobby.club.standings.rating_of(bo)
    await begin(lobby, bo, (await members(lobby, "di"))[0], RATED)

    def operate(*command):
        admin(lobbies.folder, *command)
        lobby.refresh()

    operate("rename", "bo", "Bob")
    assert all(names == {"Bob"} for names in names_met(lobby, ada, cy).values())
    operate("ban", "Bob", "--yes")
    assert where_met(lobby, ada, cy) == {"results", "blocks"}
    assert not rows(lobby, "SELECT * FROM challenges")
    assert not lobby.club.players_like("Bob", ada, 8)
    for attempt in (
        lobby.club.challenges.make(ada, bo, SLOW),
        lobby.club.messages.send(ada, bo, "?"),
    ):
        with pytest.raises(Refused, match="no longer on this server"):
            await attempt
    operate("unban", "Bob")
    assert where_met(lobby, ada, cy) == {"results", "blocks", "ratings"}
    assert lobby.club.standings.rating_of(bo) == rating


async def test_a_removed_player_leaves_only_the_results_of_others(lobbies):
    lobby = await lobbies.open()
    ada, bo = await members(lobby, "ada", "bo")
    cy, rating = await entangle(lobby, ada, bo), lobby.club.standings.rating_of(ada)
    admin(lobbies.folder, "remove", "bo", "--yes")
    lobby.refresh()
    (again,) = await members(lobby, "bo")  # the same key, and so the same identity
    assert not where_met(lobby, ada, cy)
    assert not lobby.club.challenges.waiting
    assert lobby.club.standings.rating_of(ada) == rating
    profile = lobby.club.profile(ada, viewer=again)
    assert (profile.overall, profile.viewers_record) == ((0, 1), (0, 0))


async def test_a_guest_is_kept_for_a_challenge_and_expires_with_it(lobbies, calendar):
    lobby = await lobbies.open(keep_hours=24)
    ada, guest, idle = await members(lobby, "ada", "guest", "guest 2")
    await lobby.club.challenges.make(idle, None, SLOW)
    assert await lobby.accounts.has_progress(idle)
    cy = await entangle(lobby, ada, guest, SLOW)
    calendar.ahead = DAY + 1
    await lobby.remove_expired()
    assert not where_met(lobby, ada, cy)
    assert not lobby.club.challenges.waiting
    for table in ("challenges", "messages", "restrictions", "daily_results"):
        assert not rows(lobby, f"SELECT * FROM {table}")
