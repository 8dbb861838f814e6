"""The parts of the statistics: the rating, a record's figures, rows, charts and scores."""

from itertools import accumulate
from math import floor

from textual.content import Content
from textual.geometry import Region

from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.opponents import title_of
from jambo_tui.progress.record import PlayerRecord
from jambo_tui.progress.scores import BestScores, listed
from jambo_tui.progress.statistics import WinLossRecord
from jambo_tui.text.spans import Span, Spans, plural
from jambo_tui.ui.toolkit.canvas import ROUND, Canvas
from jambo_tui.ui.toolkit.chart import ChartLine, Graph
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.rows import Column, Rows

OpponentRecord = tuple[str, WinLossRecord]  # against whom, and how it went

_LATEST = 10
_BAR = 10


class KeyFigures(Pane):
    """One record's main figures."""

    def __init__(self) -> None:
        super().__init__()
        self._tally = WinLossRecord()

    def show(self, tally: WinLossRecord) -> None:
        self._tally = tally
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        tally = self._tally
        if not tally.games:
            return
        hints = f"{tally.with_hints} with hints" if tally.with_hints else "played"
        figures = [
            ((plural(tally.games, "game"), "strong"), hints),
            ((f"{tally.wins / tally.games:.0%}", "gold strong"), "won"),
            (_streak(tally), "streak now"),
            ((plural(tally.best_streak, "win"), "strong"), "best streak"),
            ((_quickest(tally), "strong"), "quickest win"),
        ]
        width = canvas.width // len(figures)
        for place, (figure, caption) in enumerate(figures):
            box = Region(place * width, 0, width, canvas.height)
            canvas.box(box, ROUND, "faint")
            canvas.centre(box, 1, [figure])
            canvas.centre(box, 2, [(caption, "muted")])


class RecordRows(Rows[OpponentRecord]):
    COLUMNS = (
        Column("Against", 16, grows=True),
        Column("Won", 4),
        Column("Lost", 4),
        Column("Share won", 15, grows=True),
        Column("Latest games", 12, grows=True),
        Column("Quickest win", 12),
    )

    def cells(self, item: OpponentRecord) -> list[Spans]:
        name, tally = item
        won = round(_BAR * tally.wins / tally.games)
        share = f" {tally.wins / tally.games:4.0%}"
        return [
            [(name, "")],
            [(f"{tally.wins:3}", "")],
            [(f"{tally.losses:4}", "")],
            [("━" * won, "good"), ("╌" * (_BAR - won), "faint"), (share, "")],
            [("W", "good") if is_win else ("L", "bad") for is_win in tally.results[-_LATEST:]],
            [(_quickest(tally), "")],
        ]


def rating_text(record: PlayerRecord) -> Content:
    rating, rival = record.rating, record.next_rival
    basis = plural(len(record.history), "rated game") if record.history else "no rated game yet"
    basis += ", provisional" if record.history and rating.is_provisional else ""
    return Content.assemble(
        "Rating ",
        (str(rating.points), "bold $warning"),
        f" ± {rating.margin}",
        (f" · {basis} · ", "$muted"),
        f"next: {rival.name}, {rival.rating}",
    )


def rating_graph(record: PlayerRecord) -> Graph:
    values = [record.history[0].before.value, *(change.after.value for change in record.history)]
    bottom, top = floor(min(values) / 50) * 50, floor(max(values) / 50) * 50 + 50
    levels = [round(values[0]), top, bottom]
    series = [ChartLine("now", values, "gold")]
    return Graph("Your rating", series, bottom, top, levels, _ticks(len(record.history)))


def _ticks(games: int) -> dict[int, str]:
    return {1: "game 1"} | {game: str(game) for game in range(5, games + 1, 5)}


def balance_graph(tally: WinLossRecord) -> Graph:
    balance = list(accumulate((1 if is_win else -1 for is_win in tally.results), initial=0))
    bottom, top = min(balance) - 1, max(balance) + 1
    ticks = _ticks(tally.games)
    series = [ChartLine("now", balance, "primary")]
    return Graph("Wins less losses", series, bottom, top, [0, top - 1, bottom + 1], ticks)


def best_scores_text(scores: BestScores) -> Content:
    """A line for each Dummy that has been played."""
    has_hints = any(score.with_hints for best in scores.values() for score in best)
    legend = " · the winner's gold" + "; * with hints" * has_hints
    lines = [Content.assemble(("Best scores", "bold"), (legend, "$muted"))] if scores else []
    for ruleset in RULESETS.values():
        if ruleset.opponent and (best := scores.get(ruleset.name)):
            lines.append(Content(f"{title_of(ruleset.opponent):17}{listed(best, '*')}"))
    return Content("\n").join(lines)


def _streak(tally: WinLossRecord) -> Span:
    if tally.streak > 0:
        return plural(tally.streak, "win"), "good strong"
    return f"{-tally.streak} {'loss' if tally.streak == -1 else 'losses'}", "bad strong"


def _quickest(tally: WinLossRecord) -> str:
    return "–" if tally.quickest_win is None else plural(tally.quickest_win, "turn")
