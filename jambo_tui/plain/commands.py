"""What can be typed at the table besides an answer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from jambo_tui.controller import keymap
from jambo_tui.controller.keymap import Action
from jambo_tui.controller.prompts.question import Zone
from jambo_tui.controller.table import TableController
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.plain import descriptions, questions, reference, words
from jambo_tui.plain.choices import words_of
from jambo_tui.plain.dialogue import QUITTING, Dialogue, Quit


class TypedCommand(NamedTuple):
    names: tuple[str, ...]
    help: str
    run: Callable[["Commands", str], Sequence[str] | None]  # returns the lines to say
    argument: str = ""  # what may follow the name
    is_verbatim: bool = False  # whether that keeps its capitals and punctuation


class Commands:
    """One of `extra` replaces the usual command of its name."""

    def __init__(
        self, dialogue: Dialogue, controller: TableController, extra: Sequence[TypedCommand]
    ) -> None:
        self.dialogue = dialogue
        self.controller = controller
        taken = {name for command in extra for name in command.names}
        self.known = (*extra, *(each for each in _COMMANDS if each.names[0] not in taken))

    @property
    def ruleset(self) -> Ruleset:
        return self.controller.scene.view.ruleset

    def run(self, line: str) -> bool:
        """Returns whether the line was a command. A card's name alone reads that card."""
        name, *rest = words_of(line)
        for command in self.known:
            if name in command.names and (command.argument or not rest):
                argument = " ".join(line.split()[1:] if command.is_verbatim else rest)
                self.dialogue.say(*command.run(self, argument) or ())
                return True
        return reference.card_named(line) is not None and self.run(f"card {line}")

    def follow_shortcut(self, action: Action, otherwise: str) -> list[str]:
        controller = self.controller
        command = controller.question.shortcuts.get(action.key)
        if command is None or not controller.question.is_open:
            return [otherwise]
        controller.choose(command)
        return []


def _help(table: Commands, _: str) -> list[str]:
    lines = ["Type a choice's number or its first words. An empty line repeats the choices."]
    for command in table.known:
        usage = f"{command.names[0]} {command.argument}".strip()
        letters = "".join(
            f", or {name}" for name in command.names if name.isalpha() and not name[1:]
        )
        lines.append(f"{usage}{letters}: {command.help}.")
    return lines


def _hand(table: Commands, _: str) -> list[str]:
    """Each card with its text, and what stands in the way of playing it."""
    question = table.controller.question
    lines = []
    for pick in question.picks_in(Zone.HAND):
        refusals = [each.label for each in pick.options if each.intent is None]
        remarks = [words.sentence(words.spoken(each)) for each in refusals or [pick.note] if each]
        lines.append(" ".join([reference.card_text(pick.card, table.ruleset), *remarks]))
    return lines or ["Your hand is empty."]


def _card(table: Commands, name: str) -> list[str]:
    question = table.controller.question
    if name:
        return reference.cards(name, table.ruleset)
    shown = dict.fromkeys([question.card, *(pick.card for pick in question.picks_in(Zone.TABLE))])
    texts = [reference.card_in_question(card, table.controller.scene) for card in shown if card]
    return texts or ["Type card and a card's name."]


def _log(table: Commands, turns: str) -> list[str]:
    count = 0 if turns == "all" else int(turns) if turns.isdecimal() else 2
    return descriptions.log(descriptions.last_turns(table.controller.log, count))


def _switch_details(table: Commands, _: str) -> list[str]:
    table.dialogue.has_details = not table.dialogue.has_details
    return [f"Details are {'on' if table.dialogue.has_details else 'off'}."]


def quit_program(_table: Commands, _: str) -> None:
    raise Quit


_NOT_NOW = "Not now: that is for when you are asked for a move."
_COMMANDS = (
    TypedCommand(
        ("table", "t", "look"),
        "the whole table",
        lambda table, _: descriptions.table(table.controller.scene),
    ),
    TypedCommand(
        ("gold", "g", "score"),
        "both players' gold",
        lambda table, _: [descriptions.gold(table.controller.scene)],
    ),
    TypedCommand(
        ("wares", "w"),
        "your wares and free spaces",
        lambda table, _: [descriptions.stands(scene := table.controller.scene, scene.near)],
    ),
    TypedCommand(("hand",), "your cards, what each does, and what it lacks", _hand),
    TypedCommand(
        ("opponent", "o"),
        "their wares and utilities, and what you know of their hand",
        lambda table, _: descriptions.opponent(table.controller.scene),
    ),
    TypedCommand(
        ("supply", "market", "deck"),
        "the wares that can be bought, and the deck",
        lambda table, _: descriptions.market(table.controller.scene),
    ),
    TypedCommand(
        ("discards", "v"),
        "the discard pile",
        lambda table, _: descriptions.discards(table.controller.scene),
    ),
    TypedCommand(("card", "c"), "a card's text; with no name, the cards on offer", _card, "NAME"),
    TypedCommand(
        ("cards",),
        "the cards with this word; with none, all their names",
        lambda table, search: reference.cards(search, table.ruleset),
        "WORD",
    ),
    TypedCommand(
        ("recap",),
        "what the opponent has just done, in short",
        lambda table, _: questions.recap_of(table.controller.question) or ["Nothing new. Try log."],
    ),
    TypedCommand(("log", "l"), "the last two turns, or as many as you say, or all", _log, "TURNS"),
    TypedCommand(
        ("rules", "r"),
        "a section of the rules; with no number, their list",
        lambda table, search: reference.rules(search, table.ruleset),
        "NUMBER",
    ),
    TypedCommand(
        ("hint", "h"),
        "the coach's advice",
        lambda table, _: table.follow_shortcut(keymap.HINT, _NOT_NOW),
    ),
    TypedCommand(
        ("undo", "u"),
        "take back your last choice",
        lambda table, _: table.follow_shortcut(keymap.UNDO, _NOT_NOW),
    ),
    TypedCommand(
        ("back",),
        "take back a half-played card",
        lambda table, _: table.follow_shortcut(keymap.BACK, "No card is half played."),
    ),
    TypedCommand(("details",), "switch the choices' explanations off or on", _switch_details),
    TypedCommand(
        ("menu",),
        "leave for the menu; the game can be continued",
        lambda table, _: table.controller.frontend.leave(),
    ),
    TypedCommand(QUITTING, "leave the program; the game can be continued", quit_program),
    TypedCommand(("help", "?"), "this list", _help),
)
