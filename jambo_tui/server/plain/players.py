"""Asking which player is meant."""

from jambo_tui.plain.app import BACK
from jambo_tui.plain.choices import ListedChoice
from jambo_tui.plain.dialogue import Dialogue
from jambo_tui.server.lobby.club import wording
from jambo_tui.server.lobby.club.club import Club
from jambo_tui.server.refusal import Refused
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.names import skeleton_of

_MOST_OFFERED = 10


async def choose_player(dialogue: Dialogue, club: Club, viewer: Account) -> Account | None:
    typed = await dialogue.ask(
        "Which player? Type the start of a name. An empty line lists who is here."
    )
    players = club.players_like(typed, viewer, _MOST_OFFERED)
    if not players:
        raise Refused(wording.NO_SUCH_NAME if typed else "Nobody else is here.")
    if skeleton_of(players[0].name) == skeleton_of(typed):
        return players[0]
    choices = [ListedChoice(each.name, each, is_name=True) for each in players]
    return await dialogue.choose("Which one?", [*choices, BACK])
