"""Where a notification leads, in a club that has a website."""

import pytest

from jambo_tui.server.config import read_config
from jambo_tui.server.services import services_of
from tests.server.club.members import LIVE, SLOW, begin, give_up, members
from tests.server.club.slow_games import DAY
from tests.server.lobbies import settled

ROOT = "https://jambo.example.org"


@pytest.fixture
async def club(club):
    club.lobby.web_root = ROOT
    for each in (club.ada, club.bo):
        await club.channels.switch_on_ntfy(each)
    return club


async def sent_by(club, service="ntfy"):
    await settled(club.lobby)
    await club.outbox.send_due(club.channels.services[service])
    return await club.take()


async def test_each_notification_leads_to_what_it_is_about(club):
    lobby, ada, bo = club.lobby, club.ada, club.bo
    challenge = await lobby.club.challenges.make(ada, bo, SLOW)
    assert [each.link for each in await sent_by(club)] == [f"{ROOT}/challenges/{challenge.id}"]
    game = await lobby.club.challenges.accept(challenge, bo)
    (move,), link = await sent_by(club), f"{ROOT}/games/{game.options.code}"
    assert move.link == link
    assert move.body.endswith(f"\n\nTo play: {link}\nOr: ssh -p 2222 jambo.example.org")
    await lobby.club.messages.send(ada, bo, "Hello")
    assert [each.link for each in await sent_by(club)] == [f"{ROOT}/messages/ada"]
    await give_up(lobby, game, ada)
    assert [each.link for each in await sent_by(club)] == [link, link]
    (announced,) = await sent_by(club, "announcements URL 1")
    assert announced.link == f"{ROOT}/replay/{game.options.code}"


async def test_the_news_of_a_clock_leads_to_its_game(club, clock):
    lobby = club.lobby
    for each in (club.ada, club.bo):
        lobby.set_activity(each, "here")
    game = await begin(lobby, club.ada, club.bo, LIVE)
    for each in (club.ada, club.bo):
        lobby.leave(each)

    async def check(words):
        links = {each.link for each in await sent_by(club) if words in each.body}
        assert links == {f"{ROOT}/games/{game.options.code}"}

    game.arrive(waiter := game.identities[1 - game.match.awaited])
    clock.ahead += lobby.limits.absence_seconds - 5
    await lobby.timekeeper.check_live_games()
    await check("is waiting in your live game")
    game.leave(waiter)
    await lobby.games.go_on_over_days(game)
    await check("goes on with")
    clock.ahead += 8 * DAY
    await lobby.remove_expired()
    await check("has run out of time")
    clock.ahead += lobby.limits.overdue_days * DAY
    await lobby.remove_expired()
    await check("closed")


async def test_a_player_without_a_key_is_not_told_to_run_ssh(club):
    (guest,) = await members(club.lobby, "guest")
    await club.channels.switch_on_ntfy(guest)
    await club.lobby.club.challenges.make(club.cy, guest, SLOW)
    (sent,) = await sent_by(club)
    assert sent.body == f"cy challenges you.\n\nTo play: {sent.link}"


async def test_a_real_ntfy_opens_the_link_on_a_tap_and_a_chat_gets_it_whole(
    tmp_path, ntfy, webhook
):
    (tmp_path / "club.toml").write_text(ntfy.toml + webhook.toml)
    await ntfy.start()
    link, services = f"{ROOT}/games/K7M2X", services_of(read_config(tmp_path))
    for service in services.values():
        assert await service.send("topic", "Jambo", "Your move.", link) is None
        await service.stop()
    (push,) = await ntfy.messages("topic", 1)
    assert push["click"] == link
    assert link in str(webhook.posts)
