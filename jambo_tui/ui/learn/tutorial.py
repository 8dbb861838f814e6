"""The tutorial: a staged game on the real table, one move at a time, then a last turn to solve."""

from dataclasses import replace

from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Option, Question, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.match.scripted import ScriptedMatch
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.match.worker_pool import WorkerPool
from jambo_tui.replay import Player
from jambo_tui.text import lessons
from jambo_tui.text.lessons import LESSONS, Lesson, Staging, Step
from jambo_tui.text.markup import parse_markup
from jambo_tui.text.spans import Span, Spans
from jambo_tui.ui.learn.guide import Guide
from jambo_tui.ui.play.game import GameScreen
from jambo_tui.ui.table.log import SCROLL_KEYS
from jambo_tui.ui.table.screen import REFERENCE_KEYS
from jambo_tui.ui.table.table_pane import TablePane
from jambo_tui.ui.toolkit.dialog import Dialog
from jambo_tui.ui.toolkit.key_bar import Keys, key_label
from jambo_tui.ui.toolkit.menu import Entry

_GO_ON, _AGAIN, _FIRST_GAME, _RULES, _LEAVE = "go-on", "again", "first-game", "rules", "leave"
_FIRST_OPPONENT = "mcts:easy"
_CURSOR_KEYS = ("tab", "shift+tab", "left", "right", "up", "down")
_LOOKING_KEYS = {*REFERENCE_KEYS, *SCROLL_KEYS, *_CURSOR_KEYS, "q"}
# For each of a step's spots: the panes, and the sides on which they are lit.
_SPOTS = {
    "gold": ("Banner", (False, True)),
    "supply": ("Market", (True,)),
    "hand": ("Hand", (True,)),
    "stand": ("Stands", (True,)),
    "rival": ("Stands", (False,)),
    "utilities": ("Utilities", (True,)),
    "log": ("Log", (True,)),
}


class TutorialScreen(GameScreen):
    """The guided lessons share one game. `EndgameScreen` follows them."""

    staging: Staging = lessons.OPENING
    course: tuple[Lesson, ...] = lessons.GUIDED

    def __init__(self) -> None:
        players = (Player("You"), Player(lessons.RIVAL))
        super().__init__(ScriptedMatch(players, *self.staging, WorkerPool()), 0)
        self.guide = Guide()
        self.steps = [(lesson, step) for lesson in self.course for step in lesson.steps]
        self.place = 0

    @property
    def lesson(self) -> Lesson:
        return self.steps[min(self.place, len(self.steps) - 1)][0]

    @property
    def step(self) -> Step | None:
        """None once the learner is left to themselves."""
        return self.steps[self.place][1] if self.place < len(self.steps) else None

    def on_mount(self) -> None:
        self.table.mount(self.guide, before="Prompt")

    def press(self, key: str) -> None:
        step, place = self.step, self.place
        is_led = step is not None and self.is_asked
        is_selecting = any(pick.key == key for pick in self.table.question.picks)
        if key == "escape" and is_led:
            self.open_menu()
        elif step is None or not is_led or key in _LOOKING_KEYS or is_selecting:
            super().press(key)
        elif step.move is None and key in ("enter", "space"):
            self.obey(_GO_ON)
        else:
            if key != "u" and (command := self.table.press(key)) is not None:
                self.obey(command)
            if self.place == place:
                self.lead(step, "" if key == "h" else "Not quite. ")

    def obey(self, command: str) -> None:
        step = self.step
        if step is None:
            super().obey(command)
        elif command == (step.move or _GO_ON):
            self._take_step(step)
            self.carry_on()

    def carry_on(self) -> None:
        if self.step is None:
            self.app.switch_screen(EndgameScreen())
        else:
            self.end_pause()

    def question(self, scene: Scene) -> Question:
        if self.step is None:
            return super().question(scene)
        if self.step.move is not None:
            return _pointing_at(self.step.move, super().question(scene))
        options = [Option("enter", [("Go on", "strong")], _GO_ON)]
        title = f"Lesson {LESSONS.index(self.lesson) + 1} of {len(LESSONS)}: {self.lesson.title}"
        return decisions.notice(scene, title, [_syllabus(self.lesson)], options)

    def keys(self, scene: Scene, question: Question) -> Keys:
        if self.step is not None and self.step.move is None:
            return [("enter", "go on")]
        keys = super().keys(scene, question)
        return keys if self.step is None else [key for key in keys if key[0] not in ("u", "escape")]

    def ask(self) -> None:
        super().ask()
        if self.step is not None:
            self.lead(self.step)

    def present(self, scene: Scene, question: Question, keys: Keys) -> None:
        self.set_class(not scene.players[self.seat].utilities, "-no-utilities")
        super().present(scene, question, keys)

    def watch_only(self, scene: Scene, title: str) -> None:
        super().watch_only(scene, title)
        self.say(lessons.WATCHING, "")

    def lead(self, step: Step, rebuke: str = "") -> None:
        task = "Press `enter` to go on." if step.move is None else self._task_for(step.move)
        self.say(step.text, task, step.highlight, rebuke)

    def say(self, text: str, task: str, highlight: str = "", rebuke: str = "") -> None:
        progress = f"{self.lesson.title} · {LESSONS.index(self.lesson) + 1}/{len(LESSONS)}"
        self.guide.show(
            parse_markup(text), [(rebuke, "bad strong"), *parse_markup(task, "person")], progress
        )
        self.table.query(".-lit").remove_class("-lit")
        if highlight:
            kind, sides = _SPOTS[highlight]
            for pane in self.table.query(kind):
                pane.set_class(not isinstance(pane, TablePane) or pane.near in sides, "-lit")

    def open_menu(self) -> None:
        entries = [Entry("back", "Back to the lesson", "b"), Entry(_LEAVE, "Leave", "q")]
        if self.lesson is not LESSONS[-1]:
            following = LESSONS[LESSONS.index(self.lesson) + 1]
            entries.insert(1, Entry("skip", "Next lesson", "n", following.title))
        self.app.push_screen(Dialog("Tutorial", "", entries), self._follow_choice)

    def _follow_choice(self, choice: str | None) -> None:
        if choice == _LEAVE:
            self.app.go_home()
        elif choice == "skip":
            self.call_later(self._skip_lesson)

    def _skip_lesson(self) -> None:
        skipped = self.lesson
        while self.step is not None and self.lesson is skipped:
            self._take_step(self.step)
        self.is_skipping = True
        self.carry_on()

    def _take_step(self, step: Step) -> None:
        self.place += 1
        if step.move is not None:
            self.make_move(step.move)

    def _task_for(self, move: str) -> str:
        """Names the keys that the table offers for a move."""
        question = self.table.question
        task = lessons.TASKS.get(move) or lessons.TASKS[move.split()[0]]
        for pick in question.picks:
            for option in pick.options:
                if option.command == move:
                    select = f"Press `{pick.key}` to select <{pick.card}>"
                    return f"{select}, then `{key_label(option.key)}` to {task}."
        key = next(option.key for option in question.options if option.command == move)
        return f"Press `{key_label(key)}` to {task}."


class EndgameScreen(TutorialScreen):
    """After its few steps any move is allowed, and it can be tried until it is won."""

    staging = lessons.ENDGAME
    course = (lessons.LAST_TURN,)

    def __init__(self, is_retry: bool = False) -> None:
        super().__init__()
        self._advice = lessons.SOLUTION if is_retry else lessons.CHALLENGE
        while is_retry and self.step is not None:
            self._take_step(self.step)
            self.is_skipping = True

    def press(self, key: str) -> None:
        if key == "h" and self.step is None and self.is_asked:
            self._advice = lessons.SOLUTION
            self.ask()
        else:
            super().press(key)

    def obey(self, command: str) -> None:
        if command == _AGAIN:
            self.app.switch_screen(EndgameScreen(is_retry=True))
        elif command == _FIRST_GAME:
            self.app.start(Setup((self.app.player, ai_player(_FIRST_OPPONENT))))
        elif command == _RULES:
            self.app.look_up("rules", self.playback.scene())
        elif command == _LEAVE:
            self.app.go_home()
        else:
            super().obey(command)

    def carry_on(self) -> None:
        self.end_pause()

    def keys(self, scene: Scene, question: Question) -> Keys:
        return [*super().keys(scene, question), *([("h", "hint")] if self.step is None else [])]

    def ask(self) -> None:
        super().ask()
        if self.step is None:
            self.say(self._advice, "Play as you like. `u` takes a move back, and `h` gives a hint.")

    def settle(self) -> None:
        if not self.match.is_over:
            super().settle()
            return
        scene = self.playback.scene()
        if scene.view.winner == self.seat:
            task = "In any game, `?` shows the keys, `r` the rules, and `c` all the cards."
            self.say(lessons.WON, task, "gold")
            title, first = "The tutorial is done", ("n", "Play a real, easy game", _FIRST_GAME)
        else:
            self.say(lessons.LOST, "Press `enter` to try again.", "gold")
            title, first = f"{lessons.RIVAL} wins", ("a", "Try the last turn again", _AGAIN)
        choices = (first, ("r", "Read the rules", _RULES), ("q", "Main menu", _LEAVE))
        options = [Option(key, [(label, "")], command) for key, label, command in choices]
        self.present(scene, decisions.notice(scene, title, (), options), [("enter", "confirm")])
        self.debounce()

    def open_menu(self) -> None:
        if self.match.is_over:
            self.app.go_home()
        else:
            super().open_menu()


def _pointing_at(move: str, question: Question) -> Question:
    commands = [option.command for option in question.options]
    if move not in commands:
        return question
    return replace(question, home=Zone.OPTIONS, default=commands.index(move))


def _syllabus(current: Lesson) -> Spans:
    spans: list[Span] = []
    for place, lesson in enumerate(LESSONS):
        title = lesson.title.replace(" ", "\N{NO-BREAK SPACE}")
        if place < LESSONS.index(current):
            spans += [("✓\N{NO-BREAK SPACE}", "good"), (title, "muted")]
        else:
            mark, style = ("●", "strong") if lesson is current else ("○", "muted")
            spans.append((f"{mark}\N{NO-BREAK SPACE}{title}", style))
        spans.append(("  ", ""))
    return spans
