"""Making, answering and losing a challenge."""

import asyncio

import pytest

from jambo_tui.page import Refused
from jambo_tui.server.lobby.clock import DAY
from tests.server.club.members import LIVE, RATED, SLOW, alerts_of, members
from tests.server.lobbies import rows, settled, unwritable


async def test_a_challenge_outlives_a_restart_and_becomes_one_game(lobbies):
    lobby = await lobbies.open()
    (ada,) = await members(lobby, "ada")
    await lobby.club.challenges.make(ada, None, RATED)
    lobby = await lobbies.open()
    bo, cy = await members(lobby, "bo", "cy")
    (challenge,) = lobby.club.challenges.open_to(bo)
    game, refusal = await asyncio.gather(
        *(lobby.club.challenges.accept(challenge, each) for each in (bo, cy)),
        return_exceptions=True,
    )
    assert set(game.names) == {"ada", "bo"}
    assert (game.options.is_rated, game.options.days_per_move) == (True, 3)
    assert "no longer open" in str(refusal)
    assert not (await lobbies.open()).club.challenges.waiting


async def test_a_challenge_by_name_is_for_that_player_to_answer(lobbies):
    lobby = await lobbies.open()
    challenges, (ada, bo, cy) = lobby.club.challenges, await members(lobby, "ada", "bo", "cy")
    heard = alerts_of(lobby, bo)
    challenge = await challenges.make(ada, bo, SLOW)
    assert heard == ["ada challenges you."]
    assert challenges.received_by(bo) == challenges.made_by(ada) == [challenge]
    assert not challenges.open_to(cy)
    for wrong in (
        challenges.accept(challenge, cy),
        challenges.accept(challenge, ada),
        challenges.decline(challenge, cy),
        challenges.withdraw(challenge, bo),
    ):
        with pytest.raises(Refused, match="That challenge is not"):
            await wrong
    await challenges.withdraw(challenge, ada)
    with pytest.raises(Refused, match="no longer open"):
        await challenges.accept(challenge, bo)

    await challenges.decline(await challenges.make(ada, bo, SLOW), bo)
    lobby = await lobbies.open()
    assert not lobby.club.challenges.waiting
    assert lobby.accounts.find(ada.identity).notice == "bo has declined your challenge."


async def test_a_live_challenge_waits_until_its_maker_is_here_and_free(lobbies):
    lobby = await lobbies.open()
    challenges, (ada, bo, cy) = lobby.club.challenges, await members(lobby, "ada", "bo", "cy")
    for_anyone, for_cy = [await challenges.make(ada, each, LIVE) for each in (None, cy)]
    slow = await challenges.make(cy, None, SLOW)
    assert challenges.open_to(bo) == [slow, for_anyone]
    with pytest.raises(Refused, match="ada is not here"):
        await challenges.accept(for_anyone, bo)

    heard = alerts_of(lobby, ada)
    await lobby.offer(ada, False)
    assert await challenges.accept(for_anyone, bo) is lobby.game_of(ada)
    assert heard
    assert not lobby.offers
    assert not challenges.can_begin(for_cy)
    with pytest.raises(Refused, match="ada has a game in progress"):
        await challenges.accept(for_cy, cy)
    assert for_cy in challenges.waiting


async def test_challenges_expire_and_their_maker_is_told(lobbies, calendar):
    lobby = await lobbies.open()
    challenges, (ada, bo) = lobby.club.challenges, await members(lobby, "ada", "bo")
    live, slow = await challenges.make(ada, bo, LIVE), await challenges.make(ada, None, SLOW)
    calendar.ahead = DAY + 1
    assert challenges.waiting == [slow]
    with pytest.raises(Refused, match="no longer open"):
        await challenges.accept(live, bo)
    calendar.ahead = 7 * DAY + 1
    await lobby.remove_expired()
    assert not rows(lobby, "SELECT * FROM challenges")
    assert lobby.accounts.take_notices(ada) == [
        "Your challenge to bo has expired.",
        "Your open challenge has expired.",
    ]


async def test_what_makes_no_sense_is_refused(lobbies):
    lobby = await lobbies.open()
    challenges, (ada, bo, guest) = lobby.club.challenges, await members(lobby, "ada", "bo", "guest")
    rated, _ = [await challenges.make(ada, each, RATED) for each in (None, bo)]
    for attempt, why in (
        (challenges.make(ada, ada, SLOW), "yourself"),
        (challenges.make(ada, bo, SLOW), "already challenged bo"),
        (challenges.make(ada, None, RATED), "already have an open challenge"),
        (challenges.make(ada, None, SLOW._replace(days_per_move=-1)), "1, 3 or 7 days"),
        (challenges.make(ada, guest, RATED), "guest is a guest"),
        (challenges.make(guest, None, RATED), "only play casual games"),
        (challenges.accept(rated, guest), "only play casual games"),
    ):
        with pytest.raises(Refused, match=why):
            await attempt


async def test_challenges_are_limited_in_number_and_rate(lobbies, calendar):
    lobby = await lobbies.open(max_challenges=25)
    challenges = lobby.club.challenges
    ada, bo, *others = await members(lobby, "ada", "bo", *(f"p{n}" for n in range(21)))
    for each in others[:20]:
        await challenges.make(each, bo, SLOW)
    with pytest.raises(Refused, match="bo already has 20 challenges"):
        await challenges.make(ada, bo, SLOW)
    made = await asyncio.gather(
        *(challenges.make(ada, each, SLOW) for each in others[:6]), return_exceptions=True
    )
    assert "You have 5 challenges" in str(made.pop())
    with pytest.raises(Refused, match="no room for another challenge"):
        await challenges.make(bo, None, SLOW)

    for challenge in made:
        await challenges.withdraw(challenge, ada)
        await challenges.withdraw(await challenges.make(ada, None, SLOW), ada)
    with pytest.raises(Refused, match="Too many challenges"):
        await challenges.make(ada, None, SLOW)
    calendar.ahead = 60
    assert await challenges.make(ada, None, SLOW)


async def test_a_failing_disk_neither_makes_nor_loses_one(lobbies):
    lobby = await lobbies.open()
    challenges, (ada, bo) = lobby.club.challenges, await members(lobby, "ada", "bo")
    challenge = await challenges.make(ada, bo, SLOW)
    await settled(lobby)
    with unwritable(lobby):
        for attempt in (
            challenges.make(bo, None, SLOW),
            challenges.accept(challenge, bo),
            challenges.decline(challenge, bo),
        ):
            with pytest.raises(Refused, match="cannot store it"):
                await attempt
    assert challenges.waiting == [challenge]
    assert await challenges.accept(challenge, bo)
