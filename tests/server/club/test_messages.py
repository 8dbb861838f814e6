"""Messages, muting and blocking."""

import pytest

from jambo_tui.page import Refused
from jambo_tui.server.lobby.clock import DAY
from tests.server.club.members import LIVE, SLOW, alerts_of, beat, begin, give_up, members
from tests.server.lobbies import rows, settled, unwritable


@pytest.fixture
async def table(lobbies):
    lobby = await lobbies.open()
    ada, bo = await members(lobby, "ada", "bo")
    await begin(lobby, ada, bo)
    return lobby, ada, bo


def texts(lobby, reader, other):
    return [each.text for each in lobby.club.messages.between(reader, other)]


async def test_a_message_waits_for_an_absent_opponent_and_is_new_once(lobbies, table):
    lobby, ada, bo = table
    await lobby.club.messages.send(ada, bo, "Your move!")
    lobby = await lobbies.open()
    ada, bo, cy = await members(lobby, "ada", "bo", "cy")
    messages = lobby.club.messages
    assert messages.unread(bo) == [(ada, "Your move!")]
    assert not messages.unread(ada) + messages.unread(cy) + messages.between(cy, ada)
    assert len(messages.take_unread(bo, ada)) == 1
    assert not messages.take_unread(bo, ada)
    assert not (await lobbies.open()).club.messages.unread(bo)


async def test_a_message_stays_one_line_of_text(table, calendar):
    lobby, ada, bo = table
    for typed, shown in {
        "\x1b]0;title\x07\x1b[2J\x9b1m": "?]0;title??[2J?1m",
        "one\r\ntwo\u2028three\t": "one two three",
        "\u202eevil\u2066\u200f\u061c": "?evil???",
        "[red]'); DROP TABLE messages; --": "[red]'); DROP TABLE messages; --",
        "x" + "\u0353" * 99: "x" + "\u0353" * 3,
        "lone \udc80": "lone ?",
        "Habari, 山田 🙂": "Habari, 山田 🙂",
    }.items():
        calendar.ahead += 6
        await lobby.club.messages.send(ada, bo, typed)
        assert texts(lobby, bo, ada)[-1] == shown
    for typed, why in ((" \u200d", "empty"), ("\u0353", "empty"), ("x" * 141, "at most 140")):
        with pytest.raises(Refused, match=why):
            await lobby.club.messages.send(ada, bo, typed)


async def test_messages_are_limited_in_rate_number_and_age(table, calendar):
    lobby, ada, bo = table
    messages = lobby.club.messages
    for number in range(5):
        await messages.send(ada, bo, str(number))
    with pytest.raises(Refused, match="Too many messages"):
        await messages.send(ada, bo, "more")
    await messages.send(bo, ada, "enough")
    for number in range(5, 33):
        calendar.ahead += 6
        await messages.send(ada, bo, str(number))
    assert texts(lobby, bo, ada) == ["3", "4", "enough", *map(str, range(5, 33))]
    calendar.ahead += 30 * DAY + 1
    await lobby.remove_expired()
    assert not rows(lobby, "SELECT * FROM messages")


async def test_only_opponents_write_and_only_until_a_week_after(table, calendar):
    lobby, ada, bo = table
    messages, (cy,) = lobby.club.messages, await members(lobby, "cy")
    alerts_of(lobby, bo)
    live = await begin(lobby, bo, cy, LIVE)
    with pytest.raises(Refused, match="write to an opponent"):
        await messages.send(cy, ada, "psst")
    await messages.send(cy, bo, "hello")
    await give_up(lobby, live, cy)
    await messages.send(cy, bo, "well played")
    calendar.ahead = 7 * DAY + 1
    assert messages.why_not_write(cy, bo)
    await settled(lobby)
    with unwritable(lobby), pytest.raises(Refused, match="was not sent"):
        await messages.send(ada, bo, "lost")


async def test_a_muted_player_is_not_heard_and_cannot_tell(table):
    lobby, ada, bo = table
    club, heard = lobby.club, alerts_of(lobby, bo)
    await club.messages.send(ada, bo, "one")
    assert await club.restrictions.toggle(bo, ada, "mute")
    await club.messages.send(ada, bo, "two")
    assert heard == ["ada says: one"]
    assert not club.messages.unread(bo) + texts(lobby, bo, ada)
    assert texts(lobby, ada, bo) == ["one", "two"]
    assert not club.profile(bo, viewer=ada).muted
    assert not await club.restrictions.toggle(bo, ada, "mute")
    assert texts(lobby, bo, ada) == ["one", "two"]


@pytest.mark.parametrize("is_by_the_host", [True, False])
async def test_a_block_works_both_ways(lobbies, is_by_the_host):
    lobby = await lobbies.open()
    club, (ada, bo) = lobby.club, await members(lobby, "ada", "bo")
    over, running = await beat(lobby, ada, bo), await begin(lobby, ada, bo)
    await club.challenges.make(ada, bo, SLOW)
    challenge = await club.challenges.make(ada, None, SLOW)
    offer = await lobby.offer(ada, False)
    for identity in over.identities:
        over.arrive(identity)
    await lobby.games.ask_for_rematch(over, 0)

    pair = (ada, bo) if is_by_the_host else (bo, ada)
    await club.restrictions.toggle(*pair, "block")
    assert not lobby.offers_for(bo) + club.challenges.open_to(bo) + club.challenges.received_by(bo)
    for attempt in (
        lobby.accept(offer, bo),
        club.challenges.accept(challenge, bo),
        club.challenges.make(bo, ada, SLOW),
        club.messages.send(bo, ada, "why?"),
        lobby.games.ask_for_rematch(over, 1),
    ):
        with pytest.raises(Refused, match="one of you has blocked the other"):
            await attempt
    assert lobby.games.find(running.options.code) is running

    await club.restrictions.toggle(*pair, "block")
    assert await club.challenges.accept(challenge, bo)


async def test_blocks_are_limited_and_listed_for_their_maker(table, monkeypatch):
    monkeypatch.setattr("jambo_tui.server.lobby.restrictions.MOST_RESTRICTED", 1)
    lobby, ada, bo = table
    await lobby.club.restrictions.toggle(ada, bo, "block")
    for other, why in ((ada, "yourself"), (*await members(lobby, "cy"), "at most 1")):
        with pytest.raises(Refused, match=why):
            await lobby.club.restrictions.toggle(ada, other, "block")
    assert lobby.club.profile(ada, viewer=ada).blocked == ["bo"]
    assert not lobby.club.profile(ada, viewer=bo).blocked
