"""Who is notified of what, and when."""

import asyncio
from unittest import mock

import pytest

from jambo_tui.server.admin import administering
from jambo_tui.server.lobby import notifications
from jambo_tui.server.store import account_rows
from tests.server.club.members import SLOW, give_up
from tests.server.club.slow_games import DAY, HOUR, hands, move, start_slow_game
from tests.server.lobbies import rows, unwritable

CHAT = "announcements URL 1"
YOUR_MOVE = "Your move against ada."


async def end_turn(club, game):
    seat = game.match.awaited
    while game.match.awaited == seat:
        legal = [str(each) for each in game.match.history[-1].game.view(seat).legal_moves()]
        await move(club.lobby, game, "end" if "end" in legal else legal[-1])


@pytest.fixture
async def game(club):
    """It is ada's move, and bo is away, with a phone."""
    await club.channels.switch_on_ntfy(club.bo)
    return await start_slow_game(club.lobby, club.ada, club.bo)


async def test_a_player_is_told_of_their_move_and_how_to_get_there(club, game):
    assert await club.send() == []
    await end_turn(club, game)
    await club.outbox.send_due(club.channels.services["ntfy"])
    (sent,) = await club.take()
    assert sent.address == club.channels.addresses_of(club.bo)["ntfy"]
    assert sent.title == "Friday club: your move"
    assert sent.body == f"{YOUR_MOVE}\n\nTo play: ssh -p 2222 jambo.example.org"


async def test_each_kind_is_sent_once_until_they_return(club, game):
    await end_turn(club, game)
    assert await club.send() == [YOUR_MOVE]
    await start_slow_game(club.lobby, club.bo, club.cy)
    assert await club.send() == []
    await club.lobby.club.challenges.make(club.cy, club.bo, SLOW)
    assert await club.send() == ["cy challenges you."]
    club.arrive(club.bo)
    await club.leave(club.bo)
    assert await club.send() == []
    await start_slow_game(club.lobby, club.bo, club.ada)
    assert await club.send() == [YOUR_MOVE]


async def test_every_time_warning_is_sent(club, game):
    await end_turn(club, game)
    await club.send()
    for text in ("A day is left.", "An hour is left."):
        warning = club.bo.identity, "time warning", text, game.options.code
        await club.lobby.store.database.write(notifications.queue, *warning)
        assert await club.send() == [text]


@pytest.mark.parametrize(("idle_seconds", "sent"), [(0, []), (1800, [YOUR_MOVE])])
async def test_who_is_here_is_told_later_only_if_they_pressed_no_key(
    club, game, idle_seconds, sent
):
    club.arrive(club.bo)
    await end_turn(club, game)
    assert await club.send() == []
    await club.leave(club.bo, idle_seconds)
    assert await club.send() == sent


async def test_what_is_due_together_is_one_message_without_the_words_of_a_message(club, game):
    await club.lobby.club.messages.send(club.ada, club.bo, "I hold the Guard")
    await club.lobby.club.messages.send(club.ada, club.bo, "Really")
    await end_turn(club, game)
    assert await club.send() == [f"{YOUR_MOVE}\nada has written to you."]


@pytest.mark.parametrize("restriction", ["block", "mute"])
async def test_a_message_obeys_a_restriction_even_once_it_is_queued(club, game, restriction):
    await club.lobby.club.messages.send(club.ada, club.bo, "Hello")
    await club.lobby.club.restrictions.toggle(club.bo, club.ada, restriction)
    assert await club.send() == []


async def test_nothing_is_sent_whose_cause_has_gone(club, game):
    challenges = club.lobby.club.challenges
    await challenges.withdraw(await challenges.make(club.cy, club.bo, SLOW), club.cy)
    await end_turn(club, game)
    await end_turn(club, game)
    assert await club.send() == []
    club.ahead = HOUR
    assert await club.send() == []
    assert rows(club.lobby, "SELECT * FROM outbox") == []


async def test_a_cause_that_is_stored_but_not_yet_in_memory_has_not_gone(club, game):
    challenges = club.lobby.club.challenges
    with mock.patch.object(challenges, "reload"):
        await challenges.make(club.cy, club.bo, SLOW)
    assert await club.send() == []
    challenges.reload()
    assert await club.send() == ["cy challenges you."]


async def test_a_move_in_a_paused_game_is_told_when_the_pause_ends(club, game, clock):
    await end_turn(club, game)
    club.arrive(club.bo)
    await game.vote(1, True)
    await club.leave(club.bo)
    await game.vote(0, True)
    assert await club.send() == []
    clock.ahead = club.ahead = 14 * DAY + 1
    assert await club.send() == [YOUR_MOVE]


async def test_the_other_hand_changes_no_notification(club):
    await club.channels.switch_on_ntfy(club.bo)
    told = []
    for hand in ("guard rain-maker", "well drums"):
        position = hands("cheetah well", hand)
        game = await start_slow_game(club.lobby, club.ada, club.bo, position=position)
        await move(club.lobby, game, "play cheetah")
        told.append(await club.send())
        club.arrive(club.bo)
        await club.leave(club.bo)
    assert told == [[YOUR_MOVE]] * 2


async def play_a_little(club, game):
    for _ in range(2):
        await end_turn(club, game)


async def test_a_result_goes_to_the_absent_and_to_the_club(club, game):
    await play_a_little(club, game)
    await give_up(club.lobby, game, club.ada)
    assert await club.send() == ["Your game against ada is over. You win. ada resigned in turn 3."]
    assert await club.send(CHAT) == ["bo beat ada, who resigned in turn 3."]
    assert await club.send(CHAT) == []


def void(club, game):
    with administering(club.lobbies.folder) as admin:
        admin.void(game.options.code)


async def test_the_club_is_told_when_a_result_is_taken_back(club, game):
    await give_up(club.lobby, game, club.ada)
    await club.send(CHAT)
    void(club, game)
    assert await club.send(CHAT) == [
        f"The host has taken back the result of game {game.options.code}, in which bo beat ada."
    ]


async def test_the_club_is_not_told_of_a_private_game(club):
    lobby = club.lobby
    game = await lobby.accept(await lobby.offer(club.ada, True), club.bo)
    await play_a_little(club, game)
    await give_up(lobby, game, club.ada)
    assert game.match.is_over
    assert await club.send(CHAT) == []
    void(club, game)
    assert await club.send(CHAT) == []


async def test_a_failure_is_retried_ever_more_slowly_and_across_a_restart(club, game, caplog):
    await end_turn(club, game)
    club.problem, club.attempts, tried_at = "it is down", 0, []
    for club.ahead in range(0, 250, 5):
        await club.send()
        tried_at += [club.ahead] * (club.attempts - len(tried_at))
    assert tried_at == [0, 15, 45, 105, 225]
    assert caplog.text.count("a notification by ntfy failed: it is down") == 1
    await club.open()
    club.problem, club.ahead = None, HOUR
    assert await club.send() == [YOUR_MOVE]
    await club.open()
    assert await club.send() == []


async def test_a_backlog_reaches_the_club_whole_and_in_order(club):
    news = [f"Result number {number} of a long evening." for number in range(100)]
    club.problem = "it is down"
    for each in news:
        await club.lobby.store.database.write(notifications.announce, each)
    await club.send(CHAT)
    club.problem, club.ahead = None, HOUR
    messages = [text for _ in range(5) for text in await club.send(CHAT)]
    assert "\n".join(messages).splitlines() == news
    assert max(map(len, messages)) <= 1500


async def test_a_full_disk_repeats_no_notification(club, game):
    await end_turn(club, game)
    with unwritable(club.lobby):
        sending = asyncio.create_task(club.outbox.run())
        await asyncio.sleep(1.5)
        sending.cancel()
        await asyncio.wait([sending])
    assert len(await club.take()) == 1


async def test_switching_off_drops_what_waits_and_the_next_topic_is_new(club, game):
    old = club.channels.addresses_of(club.bo)
    await end_turn(club, game)
    await club.channels.switch_off(club.bo, "ntfy")
    await club.channels.switch_on_ntfy(club.bo)
    assert await club.send() == []
    assert club.channels.addresses_of(club.bo) != old


async def test_a_banned_player_gets_nothing_and_a_removed_one_leaves_no_rows(club):
    database, bo = club.lobby.store.database, club.bo.identity
    await club.channels.switch_on_ntfy(club.bo)
    await database.write(notifications.queue, bo, "result", "It is over.")
    await database.write(account_rows.set_banned, bo, True)
    club.lobby.refresh()
    assert await club.send() == []
    await database.write(notifications.queue, bo, "result", "It is over.")
    await club.lobby.accounts.remove(club.bo)
    for table in ("outbox", "notification_offers", "channels WHERE account IS NOT NULL"):
        assert rows(club.lobby, f"SELECT * FROM {table}") == []
