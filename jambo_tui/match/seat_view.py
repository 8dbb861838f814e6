"""What one seat, or a spectator, gets to see of a match."""

from jambo_tui.engine import View
from jambo_tui.engine.events import Event, seen_by
from jambo_tui.match.history import HistoryEntry
from jambo_tui.match.match import Match
from jambo_tui.opponents import RIVAL, title_of
from jambo_tui.replay import Player
from jambo_tui.replay.transcript import names_of
from jambo_tui.text.narration import Line, Narrator
from jambo_tui.text.reactions import Reaction
from jambo_tui.text.table_talk import SCRIPTS, TableTalk


class SeatView:
    """A match as one seat sees it. Moment 0 is the opening, and each move adds one."""

    def __init__(self, match: Match, seat: int | None) -> None:
        self.seat = seat
        self._match = match
        self.names = names_of(match.replay)
        # Two people at one keyboard are both called by name.
        is_alone = match.replay.header.kind != "hotseat" and seat in match.people
        self.you = seat if is_alone else None
        brief = [_brief_name(player) for player in match.players]
        self._narrator = Narrator(brief if brief[0] != brief[1] else self.names, self.you)
        self._lines: list[Line] = []
        self._told: list[tuple[HistoryEntry, int]] = []  # with the number of lines up to its end
        self._talks: list[list[TableTalk]] = []  # by moment, one for each rival
        self._reactions: list[list[Reaction]] = []  # likewise

    @property
    def latest(self) -> int:
        return len(self._match.history) - 1

    def view(self, moment: int) -> View:
        return self._match.history[moment].game.view(self.seat)

    def events(self, moment: int) -> list[Event]:
        return seen_by(list(self._match.history[moment].events), self.seat)

    def log(self, moment: int) -> list[Line]:
        """The lines up to and including a moment."""
        self._tell_up_to(moment)
        lines = self._lines[: self._told[moment][1]]
        resignation = self._match.replay.resignation
        if resignation is not None and moment == self.latest:
            phrase = "resign<s>" if resignation.reason == "resigned" else "forfeit<s>"
            lines.append(self._narrator.say("result", resignation.seat, phrase))
        return lines

    def reaction(self, moment: int, seat: int) -> Reaction | None:
        """None if no rival has that seat."""
        self._tell_up_to(moment)
        return next((each for each in self._reactions[moment] if each.seat == seat), None)

    def _tell_up_to(self, moment: int) -> None:
        self._forget_undone()
        for index in range(len(self._told), moment + 1):
            self._lines += self._tell(index) + self._talk(index)
            self._told.append((self._match.history[index], len(self._lines)))

    def _forget_undone(self) -> None:
        history, told = self._match.history, self._told
        while told and (len(told) > len(history) or told[-1][0] is not history[len(told) - 1]):
            told.pop()
        del self._lines[told[-1][1] if told else 0 :]
        del self._talks[len(told) :], self._reactions[len(told) :]

    def _tell(self, moment: int) -> list[Line]:
        if moment == 0:
            view = self.view(0)
            return [self._narrator.turn(view.active, view.turn, view.last_turn)]
        lines = self._narrator.tell(self.events(moment))
        if notice := self._match.history[moment].notice:
            lines.insert(0, Line("notice", None, (notice,)))
        return lines

    def _talk(self, moment: int) -> list[Line]:
        if moment == 0:
            opponents = [player.opponent or "" for player in self._match.players]
            rivals = [(each, seat) for seat, each in enumerate(opponents) if each in SCRIPTS]
            talks = [TableTalk(SCRIPTS[each], seat).opening() for each, seat in rivals]
            reactions = [
                Reaction(*rival, speech=talk.remark or "")
                for rival, talk in zip(rivals, talks, strict=True)
            ]
        else:
            events = self._match.history[moment].events
            talks = [talk.after(events) for talk in self._talks[-1]]
            reactions = [
                reaction.after(events, talk.remark)
                for reaction, talk in zip(self._reactions[-1], talks, strict=True)
            ]
        self._talks.append(talks)
        self._reactions.append(reactions)
        return [
            Line("talk", talk.seat, (f'{self.names[talk.seat]}: "{talk.remark}"',))
            for talk in talks
            if talk.remark
        ]


def _brief_name(player: Player) -> str:
    """An AI's name without its level, which would take much of a narrow log."""
    base, colon, _ = (player.opponent or "").partition(":")
    return title_of(base) if colon and base != RIVAL else player.name
