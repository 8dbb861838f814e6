"""Players of a lobby without a server, and games between them."""

from jambo_tui.server.lobby.challenges import ChallengeTerms
from tests.server.lobbies import play_first_turns, settled

LIVE, SLOW = ChallengeTerms(False, 0), ChallengeTerms(False, 3)
RATED = ChallengeTerms(True, 3)


async def members(lobby, *names):
    """The same after a restart. A name that begins with `guest` has no key."""
    keys = [
        None if name.startswith("guest") else f"key-{name.encode().hex():0<32}" for name in names
    ]
    return [await lobby.accounts.create(key, name) for key, name in zip(keys, names, strict=True)]


async def begin(lobby, challenger, opponent, terms=SLOW):
    challenge = await lobby.club.challenges.make(challenger, opponent, terms)
    return await lobby.club.challenges.accept(challenge, opponent)


async def give_up(lobby, game, loser):
    await play_first_turns(lobby, game)
    game.match.resign(game.seat_of(loser.identity))
    await settled(lobby)


async def beat(lobby, winner, loser, terms=RATED):
    game = await begin(lobby, winner, loser, terms)
    await give_up(lobby, game, loser)
    return game


def alerts_of(lobby, account):
    """They come online."""
    heard = []
    lobby.set_activity(account, "in the lobby")
    lobby.alerts.receive(account, lambda text, _address: heard.append(text))
    return heard
