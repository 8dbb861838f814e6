"""One decision of a finished game, put to the player again. The coach grades each try."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from textual import events, work
from textual.app import ComposeResult

from jambo_tui.coach import jobs
from jambo_tui.coach.advice import Plan, Verdict
from jambo_tui.coach.review import Choice
from jambo_tui.controller.prompts import decisions, plan_rows
from jambo_tui.controller.prompts.question import Option
from jambo_tui.controller.scene import Scene
from jambo_tui.match.worker_pool import WorkerError
from jambo_tui.opponents import default_opponent, is_available
from jambo_tui.replay import Perspective, Replay
from jambo_tui.text.spans import Spans, plural
from jambo_tui.ui.play.fork import fork_against
from jambo_tui.ui.replays.presenter import ReplayPresenter
from jambo_tui.ui.table.screen import LOOKING_KEYS, REFERENCE_KEYS
from jambo_tui.ui.table.table import Table
from jambo_tui.ui.toolkit.page import Page

_AGAIN = Option("a", [("Try again", "")], "again")
_SHOW_ME = Option("h", [("Show me", "")], "show-me")
_PLAY_ON = Option("p", [("Play on from here", "")], "play-on")
_DONE = Option("q", [("Back to the review", "")], "done")


class RetryScreen(Page):
    def __init__(self, replay: Replay, choice: Choice) -> None:
        super().__init__()
        self._replay = replay
        self._choice = choice
        presenter = ReplayPresenter(replay, False, self.app.player.identity)
        presenter.perspective = Perspective(choice.seat)
        presenter.cursor.seek(choice.place)
        self._lines = presenter.log()
        view = replay.game_after(choice.upto).view(choice.seat)
        self._scene = Scene(view, presenter.names, choice.seat, choice.seat)
        self._table = Table()
        self._tried: str | None = None
        self._remark: Callable[[], None] | None = None  # says it again, for another width
        self._is_waiting = False

    def body(self) -> ComposeResult:
        yield self._table

    def on_mount(self) -> None:
        self._ask()

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(lambda: self._remark and self._remark())

    def on_key(self, event: events.Key) -> None:
        event.stop()
        key = event.key.lower()
        if not self.hears(key):
            return
        if key in ("q", "escape"):
            self.action_back()
        elif key in REFERENCE_KEYS:
            self.app.look_up(REFERENCE_KEYS[key], self._scene)
        elif self._is_waiting:
            return
        elif key == "h":
            self._show_best()
        elif (command := self._table.press(key)) is not None:
            self._obey(command)

    def _obey(self, command: str) -> None:
        if command == _AGAIN.command:
            self._ask()
        elif command == _SHOW_ME.command:
            self._show_best()
        elif command == _PLAY_ON.command:
            self._play_on()
        elif command == _DONE.command:
            self.action_back()
        else:
            self._is_waiting = True
            self._say("Retry", lambda: [[("Looking at that move…", "muted")]], [])
            self._grade(command)

    def _ask(self) -> None:
        self._tried = self._remark = None
        question = decisions.ask(self._scene)
        title = f"Retry · {question.title}"
        self._table.show(self._scene, replace(question, title=title), self._lines)
        has_cards = any(pick.options for pick in question.picks)
        arrows = [("left", ""), ("right", "card")] if has_cards else [("up", ""), ("down", "move")]
        keys = [*arrows, ("enter", "choose"), ("h", "show me")]
        self.key_bar.show([*keys, *LOOKING_KEYS, ("question_mark", "help"), ("q", "review")])

    def _say(
        self, title: str, notes: Callable[[], Sequence[Spans]], options: Sequence[Option]
    ) -> None:
        def remark() -> None:
            self._table.show(self._scene, decisions.notice(self._scene, title, notes(), options))

        self._remark = remark
        remark()
        self.key_bar.show([("up", ""), ("down", "choose"), ("enter", "confirm"), ("q", "review")])

    @work
    async def _grade(self, move: str) -> None:
        view = self._scene.view
        try:
            verdict = await self.app.worker_pool.run(jobs.judge, view, move, seconds=jobs.SECONDS)
        except WorkerError as error:
            self.app.warn(f"The coach {error.briefly}.")
            self._ask()
        else:
            self._tried = move
            self._tell(verdict)
        self._is_waiting = False

    def _tell(self, verdict: Verdict) -> None:
        tried = verdict.played
        if verdict.grade is not None:
            title = f"That is {plan_rows.a_grade(verdict.grade)}: {verdict.points} points lost"
            options = [_AGAIN, _SHOW_ME, _PLAY_ON, _DONE]
            tried = verdict.move_alone
        else:
            behind = f"Good: {plural(verdict.points, 'point')} behind the best"
            title = behind if verdict.points else "Well done: there is no better move"
            options = [_DONE, _PLAY_ON, _AGAIN]
        self._say(title, lambda: self._beside_the_game("Your try    ", tried), options)

    def _show_best(self) -> None:
        self._tried, best = None, self._choice.verdict.best
        options = [_AGAIN, _PLAY_ON, _DONE]
        self._say("The best plan", lambda: self._beside_the_game("Best        ", best), options)

    def _beside_the_game(self, label: str, plan: Plan) -> list[Spans]:
        view, width = self._scene.view, self._table.prompt_size.width
        played = self._choice.verdict.move_alone
        return [
            *plan_rows.plan_rows(view, plan, width, 3, label),
            *plan_rows.plan_rows(view, played, width, 1, "In the game "),
        ]

    def _play_on(self) -> None:
        """As a new game, which begins with the move just tried, if any."""
        replay, seat = self._replay, self._choice.seat
        opponent = replay.players[1 - seat].opponent
        if opponent is None or not is_available(opponent):
            opponent = default_opponent(replay.header.variant)
        recorder = fork_against(self.app, opponent, replay, self._choice.upto, seat)
        if self._tried is not None:
            recorder.move(self._tried)
        self.app.play(recorder)
