"""The notifications that a change to a game calls for. They use only what a watcher sees.

Each function is part of the transaction that stores `draft`: the match as it is to become.
"""

from sqlite3 import Connection

from jambo_tui.replay import Replay
from jambo_tui.replay.transcript import GIVING_UP
from jambo_tui.server.lobby.notifications import announce, queue, queue_your_move
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.lobby.stored_match import StoredMatch


def queue_first_move(connection: Connection, replay: Replay, code: str) -> None:
    if (seat := replay.opening().view(None).to_move) is not None:
        player, opponent = replay.players[seat], replay.players[1 - seat]
        queue_your_move(connection, player.identity or "", opponent.name, code)


def queue_next_move(connection: Connection, game: OnlineGame, draft: StoredMatch) -> None:
    if (seat := draft.awaited) is not None and seat != game.match.awaited:
        queue_your_move(connection, game.identities[seat], game.names[1 - seat], game.options.code)


def queue_result(
    connection: Connection, game: OnlineGame, draft: StoredMatch, absent: list[int]
) -> None:
    code = game.options.code
    for seat in absent:
        outcome, why = draft.verdict(seat)
        text = f"Your game against {game.names[1 - seat]} is over. {outcome}. {why}"
        text = text.replace("\n", " ")
        queue(connection, game.identities[seat], "result", text, address=f"games/{code}")
    if draft.replay.winner is not None and not game.options.is_private:
        announce(connection, _public_result(draft, draft.replay.winner), f"replay/{code}")


def _public_result(match: StoredMatch, winner: int) -> str:
    view, loser = match.history[-1].game.view(None), 1 - winner
    how = f"{view.players[winner].gold} to {view.players[loser].gold}"
    if (resignation := match.replay.resignation) is not None:
        how = f"who {GIVING_UP[resignation.reason]} in turn {view.turn}"
    return f"{match.players[winner].name} beat {match.players[loser].name}, {how}."
