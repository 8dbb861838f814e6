"""The list of a player's unfinished games against people, the most urgent first."""

from collections.abc import Sequence

from jambo_tui.controller.keymap import NEXT_GAME
from jambo_tui.page import Choice, Column, Listing, Page, Row, Text
from jambo_tui.server.lobby.online_game import GameSummary
from jambo_tui.server.pages.links import game_link
from jambo_tui.server.pages.visitor import VisitorFlow
from jambo_tui.text.spans import concat, keyed, plural

NO_GAMES = "You have no unfinished game against a person."
_COLUMNS = tuple(
    Column(title, is_number=title == "Turn")
    for title in ("Opponent", "State", "Time left", "Turn", "Gold", "Pace")
)


class YourGames(VisitorFlow):
    def start(self) -> None:
        self.session.tell_notices()

    def update(self) -> None:
        self.session.tell_notices()

    def page(self) -> Page:
        rows = [self._row(game) for game in self.lobby.games.summaries(self.account)]
        choices = [
            Choice("next game", self.session.open_next_game, NEXT_GAME.key),
            Choice("start a game", "start", "n"),
        ]
        listing = Listing(_COLUMNS, rows, NO_GAMES)
        return Page("Your games", choices=choices if rows else choices[1:], listing=listing)

    def _row(self, game: GameSummary) -> Row:
        days = "live" if game.is_live else plural(game.days_per_move, "day")
        # A phone has no room for the columns' titles, so the cells say more.
        pace = concat(days, keyed("", "" if game.is_live else " a move"), ", rated" * game.is_rated)
        time = keyed(game.time.removesuffix(" left"), game.time)
        cells: list[Text] = [
            [(game.opponent, "strong")],
            [(game.state, "good strong" if game.is_your_move else "muted")],
            [(time, "" if game.seconds_left > 0 else "warning")],
            str(game.turn),
            [(f"{game.gold[0]:>2}", "gold strong"), (f" : {game.gold[1]}", "muted")],
            [(game.proposal, "warning") if game.has_proposal else (pace, "muted")],
        ]
        choice = game_link(self.session, "open", game.code, "space")
        name = f"{game.opponent}, {game.code}"
        return Row(game.code, cells, [choice], name, game.details, (game.code,))


def your_move(games: Sequence[GameSummary]) -> str:
    """Empty if it is not."""
    waiting = [game for game in games if game.is_your_move]
    if len(waiting) > 1:
        return f"Your move in {len(waiting)} games."
    return f"Your move against {waiting[0].opponent}." if waiting else ""
