"""Replays as the rows of a list."""

from jambo_tui.replay.library import BadFile, ReplayFile, Summary
from jambo_tui.replay.records import own_seat
from jambo_tui.text.sanitize import printable
from jambo_tui.text.spans import Spans, cut, plural
from jambo_tui.ui.toolkit.rows import Column, Rows

_NAME_WIDTH = 20


class GameRows(Rows[ReplayFile]):
    COLUMNS = (
        Column("Date", 16),
        Column("Players", 25, grows=True),
        Column("Result", 20, grows=True),
        Column("Length", 9),
    )

    def cells(self, item: ReplayFile) -> list[Spans]:
        if isinstance(item, BadFile):
            name = cut(printable(item.path.name), 25)
            return [[("unreadable", "bad")], [(name, ""), (f"  {item.problem}", "muted")]]
        first, second = (cut(player.name, _NAME_WIDTH) for player in item.players)
        return [
            [("sample" if item.is_sample else date_of(item), "muted")],
            [(first, ""), (" vs ", "muted"), (second, "")],
            _result(item, own_seat(item.players, self.app.player.identity)),
            [(plural(item.turns, "turn").rjust(8), "muted")],
        ]

    def words_of(self, entry: ReplayFile) -> str:
        """What a filter looks through."""
        names = [player.name for player in entry.players] if isinstance(entry, Summary) else []
        cells = ["".join(text for text, _ in cell) for cell in self.cells(entry)]
        return " ".join([*cells, *names]).casefold()


def date_of(game: Summary) -> str:
    return f"{game.date.astimezone():%Y-%m-%d %H:%M}"


def _result(game: Summary, you: int | None) -> Spans:
    if game.winner is None:
        return [("Unfinished", "warning")]
    if you is None:
        verdict, first = (f"{cut(game.players[game.winner].name, 11)} won", "strong"), game.winner
    else:
        verdict = ("Won", "good strong") if game.winner == you else ("Lost", "bad strong")
        first = you
    if game.resignation is not None:
        how = ", resigned" if game.resignation.reason == "resigned" else ", forfeit"
    else:
        how = f" {game.gold[first]}–{game.gold[1 - first]}" if game.gold else ""
    return [verdict, (how, ""), (" hints" if game.hints else "", "muted")]
