"""The pages that show the player's record: the ladder of rivals, and the statistics."""

import asyncio
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from jambo_tui.app.climb import ending, play_rival
from jambo_tui.app.session import Flow, routes
from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.opponents import title_of
from jambo_tui.page import ChartLine, Choice, Column, Fact, Graph, Listing, Page, Row, Text
from jambo_tui.progress import star_wording, wording
from jambo_tui.progress.rating import win_chance
from jambo_tui.progress.record import PlayerRecord, WinLossRecord, load_record
from jambo_tui.progress.rivals import RIVALS, Rival
from jambo_tui.text.spans import DOT, Span, Spans, Term, concat, keyed, percentage, plural

_WHAT_COUNTS = concat(
    "Only your own finished, freshly dealt games count: none from a seed, a position or a replay, "
    "and none between two at one ",
    keyed("keyboard", "device"),
    ". The quickest win counts only your own turns.",
)
_NOTHING_YET = "Nothing to count yet. Finish a new game, and your record begins here."
_LATEST = _BAR = 10
_LEVELS_APART = 50


class RecordFlow(Flow):
    record: PlayerRecord  # from `load` on

    async def load(self) -> None:
        home, without = self.session.home, self.session.games_without_result()
        self.record = await asyncio.to_thread(load_record, home, without=without)

    def start(self) -> None:
        if self.record.problem:
            self.session.ui.warn(self.record.problem)

    def play(self, rival: Rival) -> None:
        if not self.session.ui.is_full_screen:  # where it stands beside the portrait
            self.session.ui.tell(concat(rival.about, " ", self.chance_against(rival)))
            if not self.record.climb.is_unlocked(rival):
                self.session.ui.tell(star_wording.LOCKED)
        play_rival(self.session, self.record.climb, rival)

    def chance_against(self, rival: Rival) -> str:
        """Nothing while the player's rating is too uncertain to tell."""
        if (rating := self.record.rating).is_provisional:
            return ""
        chance = percentage(max(0.01, min(win_chance(rating.value, rival.rating), 0.99)))
        return concat(f"Your chance against {rival.name} is about ", chance, ".")


@routes.add("rivals")
class Ladder(RecordFlow):
    @property
    def standing(self) -> str:
        if not self.record.history:
            return "You have no rating yet"
        return f"Your rating is {wording.rating_in_words(self.record.rating)}"

    def about(self, rival: Rival) -> list[Spans]:
        """Who the rival is, and then what a game can earn."""
        about = [(f"{rival.about} {self.chance_against(rival)}", "muted")]
        if self.record.climb.is_unlocked(rival):
            return [about, *star_wording.star_lines(self.record.climb, rival)]
        return [about, [(star_wording.LOCKED, "warning")], [(star_wording.LADDER_TERMS, "muted")]]

    def page(self) -> Page:
        record = self.record
        columns = Column("Rival"), Column("Rating", True), Column("Style"), Column("Results")
        listing = Listing(columns, [*map(self._row, RIVALS)])
        facts = [wording.next_rival_line(record), star_wording.LADDER_TERMS]
        heading = concat("Rivals", DOT, star_wording.tally(record.climb), DOT, self.standing)
        choices = [Choice("the ending", self._read_ending, "e", words=("ending",))]
        return Page(heading, facts, choices * record.climb.is_finished, listing)

    def _read_ending(self) -> None:
        self.session.open(ending(self.session, self.record.climb))

    def _row(self, rival: Rival) -> Row:
        against = self.record.against(rival.opponent)
        won = f"you won {against.wins} of {against.games}" if against.games else "not met yet"
        choices, stars = [Choice("play", partial(self.play, rival))], Term("locked", "locked")
        if is_unlocked := self.record.climb.is_unlocked(rival):
            stars, name = star_wording.marks(self.record.climb, rival), rival.name.lower()
            choices += [
                Choice("trial", f"trial/{name}", "t"),
                Choice("story", f"story/{name}", "s"),
            ]
        results = [(stars, "gold" if is_unlocked else "muted"), (f" {won}", "muted")]
        results = results if against.games else results[:1]
        return Row(
            rival,
            [rival.name, str(rival.rating), rival.style, results],
            choices,
            summary=f"rated {rival.rating}, {rival.style}; {won}; {stars.words}",
            words=(rival.opponent,),
        )


@routes.add("statistics")
class Statistics(RecordFlow):
    """A row's item is an opponent's name, and the record against them."""

    def page(self) -> Page:
        record, rival = self.record, self.record.next_rival
        against = record.most_played()
        rows = [*map(_record_row, [("all opponents", record.overall), *against] if against else [])]
        columns = [Column("Against"), Column("Won", True), Column("Lost", True)]
        columns += [Column("Share won"), Column("Latest games"), Column("Quickest win")]
        streak = [wording.streak_line(wording.streak_in(record))] if record.dailies else []
        return Page(
            "Statistics",
            [self.rating_line, *self.best_scores, *streak],
            [
                Choice(
                    f"play {rival.name}",
                    partial(self.play, rival),
                    "n",
                    words=("play next",),
                    starts_game=True,
                )
            ]
            if rival
            else [],
            Listing(columns, rows, _NOTHING_YET, "opponent"),
            self.graph_for(record.overall) if record.history else None,
            footnote=_WHAT_COUNTS,
        )

    @property
    def rating_line(self) -> Spans:
        rating, rival, games = self.record.rating, self.record.next_rival, len(self.record.history)
        basis = plural(games, "rated game") if games else "no rated game against an AI yet"
        return [
            ("Rating ", ""),
            (wording.short_rating(rating), "gold strong"),
            (concat(Term(" ± ", ", give or take "), str(rating.margin)), ""),
            (concat(Term(" · ", ", "), basis, DOT), "muted"),
            (f"Next: {rival.name}, {rival.rating}" if rival else "Every rival beaten", ""),
        ]

    @property
    def best_scores(self) -> list[Text | Fact]:
        """A line for each Dummy that has been played."""
        scores = self.record.best_scores
        lines: list[Text | Fact] = [
            Fact(title_of(ruleset.opponent), wording.listed(scores[ruleset.name], "*"))
            for ruleset in RULESETS.values()
            if ruleset.opponent and ruleset.name in scores
        ]
        has_hints = any(score.with_hints for best in scores.values() for score in best)
        legend = concat(Term(" · ", ", by "), "the winner's gold" + "; * with hints" * has_hints)
        return [[("Best scores", "strong"), (legend, "muted")], *lines] if lines else []

    def graph_for(self, tally: WinLossRecord) -> Graph:
        if tally is self.record.overall and (history := self.record.history):
            ratings = [history[0].before, *(change.after for change in history)]
            return rating_graph("Your rating", "game", [each.points for each in ratings])
        balance = list(accumulate((1 if is_win else -1 for is_win in tally.results), initial=0))
        bottom, top = min(balance) - 1, max(balance) + 1
        series, levels = [ChartLine("now", balance, "primary")], [0, top - 1, bottom + 1]
        return Graph("Wins less losses", series, bottom, top, levels, _ticks("game", tally.games))


def rating_graph(title: str, noun: str, points: Sequence[int]) -> Graph:
    """`points` begin with the rating before the first game or puzzle."""
    bottom = min(points) // _LEVELS_APART * _LEVELS_APART
    top = (max(points) // _LEVELS_APART + 1) * _LEVELS_APART
    series, ticks = [ChartLine("now", points, "gold")], _ticks(noun, len(points) - 1)
    return Graph(title, series, bottom, top, [points[0], top, bottom], ticks)


def key_figures(tally: WinLossRecord) -> list[tuple[Span, str]]:
    """Each with its caption. The record must have a game."""
    hints = f"{tally.with_hints} with hints" if tally.with_hints else "played"
    return [
        ((plural(tally.games, "game"), "strong"), hints),
        ((f"{tally.wins / tally.games:.0%}", "gold strong"), "won"),
        (_streak(tally), "streak now"),
        ((plural(tally.best_streak, "win"), "strong"), "best streak"),
        ((_quickest_win(tally), "strong"), "quickest win"),
    ]


def _streak(tally: WinLossRecord) -> Span:
    if tally.streak > 0:
        return plural(tally.streak, "win"), "good strong"
    return f"{-tally.streak} {'loss' if tally.streak == -1 else 'losses'}", "bad strong"


def _quickest_win(tally: WinLossRecord) -> str:
    return Term("–") if tally.quickest_win is None else plural(tally.quickest_win, "turn")


def _ticks(noun: str, count: int) -> dict[int, str]:
    return {1: f"{noun} 1"} | {number: str(number) for number in range(5, count + 1, 5)}


def _record_row(item: tuple[str, WinLossRecord]) -> Row:
    name, tally = item
    share = tally.wins / tally.games
    won, streak = round(_BAR * share), "won" if tally.streak > 0 else "lost"
    bar = [("━" * won, "good"), ("╌" * (_BAR - won), "faint"), (f" {share:4.0%}", "")]
    latest = [("W", "good") if is_win else ("L", "bad") for is_win in tally.results[-_LATEST:]]
    summary = f"{tally.wins} won, {tally.losses} lost; you {streak} the last {abs(tally.streak)}"
    summary += f"; quickest win in {_quickest_win(tally)}" * (tally.quickest_win is not None)
    cells: list[Text] = [
        name,
        str(tally.wins),
        str(tally.losses),
        bar,
        latest,
        _quickest_win(tally),
    ]
    return Row(item, cells, name=f"Against {name}", summary=summary)
