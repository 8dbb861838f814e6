"""What is said without being asked for. It remembers, so as not to say things twice."""

from collections.abc import Sequence
from dataclasses import replace

from jambo_tui.controller.prompts.question import Question
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.table import TableController
from jambo_tui.plain import descriptions, questions, reference, words
from jambo_tui.plain.dialogue import Dialogue
from jambo_tui.text.narration import Line

_LINES_OF_A_MOVE = 20  # at most


class Announcer:
    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._log: Sequence[Line] = ()
        self._asked: tuple[object, list[str]] | None = None  # the view, and the question's lines
        self._turn = 0  # the latest whose opening was described
        self._stands = self._race = self._status = ""
        self._explained: set[str] = set()  # cards' texts
        self._is_waiting = False

    def introduce(self, controller: TableController) -> None:
        """A game that is continued picks up with its last two turns."""
        scene, log = controller.scene, controller.log
        self._dialogue.say(
            f"You play {scene.names[scene.far]}, in a race to {scene.view.ruleset.goal} gold.",
            "Answer with a choice's number or its words. Type help for more.",
        )
        self.tell_status(controller.status)
        if scene.view.default_ware is not None:
            self._dialogue.say(f"The default ware is {scene.view.default_ware}.")
        self._log = log[: len(log) - len(descriptions.last_turns(log, 2))]

    def tell_status(self, status: str) -> None:
        if status != self._status:
            self._status = status
            self._dialogue.say(words.sentence(status))

    def set_task(self, heading: str, controller: TableController) -> None:
        """A puzzle or a drill has no history that would have told what lies on the table."""
        self._dialogue.say("", f"{heading} Type help for the commands.")
        self._dialogue.say(*descriptions.surroundings(controller.scene))
        self._log = controller.log

    def skip_to(self, log: Sequence[Line]) -> None:
        """A replay has jumped: these lines are no news, and no others were taken back."""
        self._log = log

    def tell_step(self, question: Question) -> None:
        """Where a replay stands, without the notes that only repeat the log."""
        said = descriptions.log(self._log[-_LINES_OF_A_MOVE:])
        title, *notes = questions.lines_of(replace(question, goal_distance=()))
        self._dialogue.say(title, *(line for line in notes if line not in said))

    def tell_log(self, log: Sequence[Line]) -> None:
        same = min(len(log), len(self._log))
        while same and log[same - 1] != self._log[same - 1]:
            same -= 1
        if undone := self._log[same:]:
            self._dialogue.say(f"Taken back: {' '.join(descriptions.log(undone))}")
        for line, text in zip(log[same:], descriptions.log(log[same:]), strict=True):
            if line.kind == "turn":
                self._dialogue.say("", text)
            elif line.kind != "result":  # the verdict follows
                self._dialogue.say(text)
        self._log = log

    def tell_question(self, question: Question, scene: Scene) -> bool:
        """Returns False, and says nothing, if it is the question that was told last."""
        lines = questions.lines_of(question)
        if (scene.view, lines) == self._asked:
            return False
        self._asked, self._is_waiting = (scene.view, lines), False
        just_said = [*descriptions.log(self._log[-1:]), self._race]
        self._race = words.sentence(words.spoken(question.goal_distance))
        self._dialogue.say(*self._lead_in(question, scene))
        self._dialogue.say(*(line for line in lines if line not in just_said))
        self._dialogue.say(*self._standing(scene))
        return True

    def tell_waiting(self, scene: Scene) -> None:
        if not self._is_waiting and scene.view.to_move is not None:
            self._dialogue.say(f"Waiting for {scene.names[scene.view.to_move]}.")
        self._asked, self._is_waiting = None, True

    def _lead_in(self, question: Question, scene: Scene) -> list[str]:
        """The recap comes as a turn begins, or on a return to the game."""
        is_news = scene.view.turn != self._turn and (
            scene.is_between_actions or question.is_resumed
        )
        recap = questions.recap_of(question) if is_news else []
        recap = [f"In short: {line}" for line in recap[:1]] + recap[1:]
        return recap + self._card_in_question(question, scene)

    def _card_in_question(self, question: Question, scene: Scene) -> list[str]:
        """One that the player did not choose."""
        if scene.is_between_actions or question.card is None or scene.decision is None:
            return []
        if scene.decision.kind == "draw":
            return [f"You draw {words.cards([question.card])}.", *self._text(question.card, scene)]
        # Once a Dummy's card takes effect, the log has named its rule.
        is_in_log = scene.view.ruleset.is_solo and not scene.decision.is_reaction
        is_own = scene.view.active == scene.near
        return [] if is_own or is_in_log else self._text(question.card, scene)

    def _text(self, card: str, scene: Scene) -> list[str]:
        """A card is explained once in a game."""
        text = reference.card_in_question(card, scene)
        is_new = text not in self._explained
        self._explained.add(text)
        return [text] if is_new and self._dialogue.has_details else []

    def _standing(self, scene: Scene) -> list[str]:
        """Gold, wares and hand at the first question and each turn; else wares that changed."""
        if self._turn and not scene.is_between_actions:
            return []
        before, self._stands = self._stands, descriptions.stands(scene, scene.near)
        if scene.view.turn != self._turn:
            self._turn = scene.view.turn
            return [descriptions.gold(scene), self._stands, descriptions.hand(scene)]
        return [] if self._stands == before else [self._stands]
