"""What `ssh host COMMAND` can do: list, await and fetch games, rank players, and add a key.

A command is not a visit, so a player's login goes on beside it.
"""

import asyncio
from collections.abc import Container, Sequence
from pathlib import Path
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from jambo_tui.app.replays import file_to_keep
from jambo_tui.page import Refused
from jambo_tui.replay import library
from jambo_tui.replay.framing import SUFFIX
from jambo_tui.server.admission import ClientInfo
from jambo_tui.server.codes import NO_KEY_TO_ADD, replay_id
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.lobby import Lobby
from jambo_tui.server.lobby.online_game import GameSummary
from jambo_tui.server.lobby.standings import LISTED, Standings
from jambo_tui.server.pages.games import NO_GAMES
from jambo_tui.server.pages.standings import NO_RATINGS, points
from jambo_tui.server.sessions import SessionManager
from jambo_tui.server.ssh.auth import Login
from jambo_tui.server.store import game_rows
from jambo_tui.server.store.accounts import Account
from jambo_tui.settings import NAME_LENGTH
from jambo_tui.text.sanitize import printable
from jambo_tui.text.spans import plural

_ABOUT_OWN_GAMES = ("games", "wait", "replays", "replay")
_COMMANDS = ("help", *_ABOUT_OWN_GAMES, "top", "link")
_HELP = """\
This is a Jambo server. It has no shell, and knows these commands:
  (none)       play; this needs a terminal, so add -t if ssh gave you none
  plain        play in scrolling lines, for screen readers; add -t to ssh
  games        list your unfinished games against people
  wait         return when it is your move in one, or there is other news
  replays      list your finished games
  replay ID    fetch one: {ssh} replay ID > game.jambo
  top          show the leaderboard
  link CODE    add this key to the account that gave you the code
If you have a code, give it as the user name:
  {ssh_with_code} replays"""


class Reply(NamedTuple):
    status: int
    text: str = ""  # for standard output if the status is 0, else for standard error
    file: bytes = b""


def no_terminal(lobby: Lobby) -> Reply:
    return Reply(1, f"Jambo needs a terminal.\n{_help(lobby)}")


def _help(lobby: Lobby) -> str:
    with_code = lobby.address.ssh_command(user="YOUR-CODE")
    return _HELP.format(ssh=lobby.ssh_command(), ssh_with_code=with_code)


def for_the_log(command: str) -> str:
    """Only a command's name, since anything else may be a code."""
    name = next(iter(command.split()), "")
    return name if name in _COMMANDS else "an unknown one"


async def answer(
    command: str, sessions: SessionManager, client: ClientInfo, has_terminal: bool, login: Login
) -> Reply:
    try:
        name = for_the_log(command)
        account = sessions.admission.account_of(
            client, is_adding_key=name == "link" and len(command.split()) > 1
        )
        if name in _ABOUT_OWN_GAMES and (mistake := sessions.admission.mistaken_identity(client)):
            with_code = sessions.lobby.address.ssh_command(user="YOUR-CODE")
            return Reply(1, f"{mistake} Log in with your key, or like this:\n{with_code} {name}")
        if account is not None and account.is_guest:
            sessions.lobby.accounts.record_presence(account)  # they are not away
        match command.split():
            case ["help"]:
                return Reply(0, _help(sessions.lobby))
            case ["games"]:
                games = sessions.lobby.games.summaries(account) if account else []
                return Reply(0, games_listing(games) or NO_GAMES)
            case ["wait"] if account is None:
                return Reply(1, "You have no account here, and so no game to wait for.")
            case ["wait"] if account is not None:
                login.begin_wait(account.identity)
                return Reply(0, await _wait_for_news(sessions, account, client))
            case ["replays"]:
                listing = await asyncio.to_thread(
                    _replays_listing,
                    account,
                    _codes(sessions, account),
                    _no_result(sessions, account),
                )
                return Reply(0, listing or "You have no finished games here.")
            case ["replay", _] if has_terminal:
                return Reply(2, "A replay is a binary file: leave out -t, and add > game.jambo")
            case ["replay", wanted]:
                return await asyncio.to_thread(_fetch, account, _codes(sessions, account), wanted)
            case ["top"]:
                return Reply(0, _leaderboard(sessions.lobby.club.standings, account))
            case ["link", *code] if code:
                return await _link(sessions, "".join(code), client)
    except Refused as refusal:
        return Reply(1, str(refusal))
    return Reply(2, f"There is no command {printable(command, 40)!r}.\n{_help(sessions.lobby)}")


def games_listing(games: Sequence[GameSummary]) -> str:
    width = max((cell_len(game.opponent) for game in games), default=0)
    return "\n".join(
        printable(f"{game.code}  {set_cell_size(game.opponent, width)}  {game.details}")
        for game in games
    )


async def _wait_for_news(sessions: SessionManager, account: Account, client: ClientInfo) -> str:
    """The games that await them and other news, as soon as there is any, or else `Refused`."""

    def gather() -> None:
        """At once, since their visit takes the notices too."""
        news.extend(lobby.news.take(account, lobby.games.summaries(account)))
        changed.set()

    lobby, changed = sessions.lobby, asyncio.Event()
    news: list[str] = []
    gather()
    seconds = lobby.limits.wait_hours * 3600
    stop_following = lobby.alerts.follow_games(account, gather)
    stop_following_account = lobby.accounts.listeners.add(changed.set)
    try:
        async with asyncio.timeout(seconds):
            while True:
                sessions.check_access(account, client)
                games = [each for each in lobby.games.summaries(account) if each.is_your_move]
                if games or news:
                    return "\n".join(filter(None, [games_listing(games), *map(printable, news)]))
                changed.clear()
                await changed.wait()
    except TimeoutError:
        raise Refused(f"It has not been your move for {duration(seconds)}.") from None
    finally:
        stop_following()
        stop_following_account()


async def _link(sessions: SessionManager, code: str, client: ClientInfo) -> Reply:
    lobby = sessions.lobby
    if client.key is None:
        return Reply(1, NO_KEY_TO_ADD)
    lobby.wrong_codes.check(client.network)
    if lobby.store.keys.issued_for(code) is None:
        lobby.wrong_codes.spend(client.network)
    account = await lobby.store.keys.link(
        code, client.key, sessions.admission.is_unlisted(client.key)
    )
    return Reply(0, f"This key now opens the account of {account.name}.")


def _leaderboard(standings: Standings, account: Account | None) -> str:
    lines = [
        f"{row.place:>4}  {set_cell_size(row.name, NAME_LENGTH)}  "
        f"{points(row.rating):<5}  {plural(row.games, 'game')}"
        for row in standings.leaderboard(LISTED, account)
    ]
    return "\n".join(lines) or NO_RATINGS


def _codes(sessions: SessionManager, account: Account | None) -> dict[str, str]:
    reader = sessions.lobby.store.database.reader
    return game_rows.codes_by_file(reader, account.identity) if account else {}


def _no_result(sessions: SessionManager, account: Account | None) -> Container[float]:
    reader = sessions.lobby.store.database.reader
    return game_rows.without_result(reader, account.identity) if account else ()


def _replays_listing(
    account: Account | None, codes: dict[str, str], no_result: Container[float]
) -> str:
    lines = []
    for game in library.scan(account.home.replays) if account else []:
        # A game between people gets its file only when it is over, with a result or without.
        if isinstance(game, library.Summary) and (game.finished or game.kind == "online"):
            names = [player.name for player in game.players]
            outcome = f"{' against '.join(names)}, with no result"
            if game.winner is not None and game.date.timestamp() not in no_result:
                outcome = f"{names[game.winner]} beat {names[1 - game.winner]}"
            code = codes.get(game.path.name) or replay_id(game.path.name)
            lines.append(f"{code:<8}  {game.date:%Y-%m-%d %H:%M}  {outcome}")
    return "\n".join(lines)


def _fetch(account: Account | None, codes: dict[str, str], wanted: str) -> Reply:
    # The visitor's text is only ever compared, and never made into a path.
    own: list[Path] = list(account.home.replays.glob(f"*{SUFFIX}")) if account else []
    by_id = {replay_id(path.name).upper(): path for path in own}
    by_code = {codes[path.name]: path for path in own if path.name in codes}
    path = (by_id | by_code).get(wanted.upper())
    if path is None:
        return Reply(1, f"You have no replay {printable(wanted, 40)!r}. `replays` lists yours.")
    try:
        data = file_to_keep(path)
    except Refused as refusal:
        return Reply(1, str(refusal))
    return Reply(0, file=data)
