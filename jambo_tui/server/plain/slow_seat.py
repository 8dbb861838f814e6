"""A seat in a game over days: its standing answers and its pauses, as typed commands."""

from jambo_tui.plain.commands import TypedCommand
from jambo_tui.plain.table import PlainTable
from jambo_tui.server.lobby.seat_mode import OnlineSeatMode
from jambo_tui.server.lobby.slow_game import SlowGame
from jambo_tui.server.plain.online_seat import OnlineSeat
from jambo_tui.server.sessions import game_wording
from jambo_tui.server.sessions.slow_seat_mode import SlowSeatMode
from jambo_tui.server.store.slow_rows import StandingAnswers

_HOW_TO_ANSWER = (
    "To change one, type answers guard always, answers rain maker never, or answers bid 7. "
    f"Each also takes ask, and a bid is 0 to {game_wording.MOST_BID}."
)
_BIDS = {"ask": None} | {str(bid): bid for bid in range(game_wording.MOST_BID + 1)}


class SlowSeat(OnlineSeat):
    _game: SlowGame

    def mode_for(self, table: PlainTable) -> SlowSeatMode:
        return SlowSeatMode(table.controller, self._game, self._seat)

    def commands(self, mode: OnlineSeatMode) -> list[TypedCommand]:
        assert isinstance(mode, SlowSeatMode)
        return [
            *super().commands(mode),
            TypedCommand(
                ("answers",),
                "your secret standing answers for the Guard, the Rain Maker and an auction",
                lambda _, words: _answer(mode, words),
                "CHANGE",
            ),
            TypedCommand(("pause",), "propose a pause, or agree", lambda *_: mode.vote(True)),
            TypedCommand(
                ("unpause",), "decline a pause, or propose to end it", lambda *_: mode.vote(False)
            ),
        ]

    def on_arrival(self) -> list[str]:
        answers = game_wording.standing_answers(self._game.match.answers[self._seat])
        return [*self.clock(), f"Standing answers. {answers} Type answers to change them."]

    def on_leaving(self) -> list[str]:
        return []

    def clock(self) -> list[str]:
        lines = super().clock()
        if pause := game_wording.pause(self._game, self._seat):
            lines.append(pause)
        if self._game.proposer == self._other:
            yes, no = ("unpause", "pause") if self._game.is_paused else ("pause", "unpause")
            lines.append(f"Type {yes} to agree, or {no} to decline.")
        return lines

    def pause_state(self) -> object:
        return self._game.is_paused, self._game.proposer


def _answer(mode: SlowSeatMode, words: str) -> list[str]:
    if not words:
        told = game_wording.standing_answers(mode.answers)
        return [told, game_wording.ABOUT_REACTIONS, game_wording.ABOUT_BID, _HOW_TO_ANSWER]
    if (answers := _changed(mode.answers, words)) is None:
        return [f"That is no standing answer. {_HOW_TO_ANSWER}"]
    mode.set_answers(answers)
    return []


def _changed(answers: StandingAnswers, words: str) -> StandingAnswers | None:
    match words.split():
        case ["guard", ("ask" | "always" | "never") as answer]:
            return answers._replace(guard=answer)
        case ["rain", "maker", ("ask" | "always" | "never") as answer]:
            return answers._replace(rain_maker=answer)
        case ["bid", bid] | ["highest", "bid", bid] if bid in _BIDS:
            return answers._replace(highest_bid=_BIDS[bid])
    return None
