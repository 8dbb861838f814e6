"""What can be typed at the table besides an answer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from jambo_tui.app import guide, reference
from jambo_tui.app.table import TableFlow
from jambo_tui.controller import keymap
from jambo_tui.controller.keymap import Action
from jambo_tui.controller.prompts import unseen
from jambo_tui.controller.prompts.question import Zone
from jambo_tui.controller.table import TableController
from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.page import Choice, Text, TextInput
from jambo_tui.plain import descriptions, words
from jambo_tui.plain.dialogue import Dialogue, words_of
from jambo_tui.plain.page import sentence
from jambo_tui.text.manual import read_out


class TypedCommand(NamedTuple):
    names: tuple[str, ...]
    help: str
    run: Callable[["Commands", str], Sequence[Text] | None]  # returns the lines to say
    argument: str = ""  # what may follow the name


class Commands:
    """A command of the table's page, or of the session, replaces the usual one of its name."""

    def __init__(self, dialogue: Dialogue, controller: TableController, flow: TableFlow) -> None:
        self.dialogue = dialogue
        self.controller = controller
        self.flow = flow

    @property
    def ruleset(self) -> Ruleset:
        return self.controller.scene.view.ruleset

    @property
    def known(self) -> list[TypedCommand]:
        page, known = self.flow.page(), dict[str, TypedCommand]()
        inputs = [field for field in page.fields if isinstance(field, TextInput)]
        offered = *page.choices, *inputs, *page.shortcuts, *self.flow.session.shortcuts()
        usual = _COMMANDS if page.submit is None else _WHILE_WATCHING
        for command in (*map(_typed, offered), *usual):
            known.setdefault(command.names[0], command)
        return list(known.values())

    def run(self, line: str) -> bool:
        """Returns whether the line was a command. A card's name alone reads that card."""
        typed = words_of(line)
        for command in self.known:
            if command.argument and typed[0] in command.names:
                self._say(command.run(self, " ".join(line.split()[1:])))
                return True
            if " ".join(typed) in command.names:
                self._say(command.run(self, ""))
                return True
        return reference.card_named(line) is not None and self.run(f"card {line}")

    def follow_shortcut(self, action: Action, otherwise: str) -> list[str]:
        controller = self.controller
        command = controller.question.shortcuts.get(action.key)
        if command is None or not controller.question.is_open:
            return [otherwise]
        controller.choose(command)
        return []

    def _say(self, lines: Sequence[Text] | None) -> None:
        self.dialogue.say(*map(sentence, lines or ()))


def _typed(item: Choice | TextInput) -> TypedCommand:
    def run(table: Commands, text: str) -> None:
        if isinstance(item, Choice):
            table.flow.session.choose(table.flow, item)
        else:
            table.flow.session.perform(table.flow, partial(item.on_submit, text))

    if isinstance(item, Choice):
        return TypedCommand((item.label, *item.words), item.note, run)
    return TypedCommand((item.label,), item.about, run, item.placeholder.upper() or "TEXT")


def _help(table: Commands, _: str) -> list[str]:
    lines = ["Type a choice's number or its first words. An empty line repeats the choices."]
    if (step := table.flow.page().submit) is not None:
        lines = [f"{step.label}, or an empty line: {step.note}."]
    for command in table.known:
        if command.names[0] in _AIDS and not table.flow.has_aids:
            continue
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
        notes = refusals if refusals and not pick.order else [pick.note]
        remarks = [words.sentence(words.spoken(each)) for each in notes if each]
        lines.append(" ".join([reference.card_text(pick.card, table.ruleset), *remarks]))
    return lines or [descriptions.hand(table.controller.scene)]


def _card(table: Commands, name: str) -> Sequence[Text]:
    question = table.controller.question
    if name:
        return reference.describe_cards(name, table.ruleset)
    shown = dict.fromkeys([question.card, *(pick.card for pick in question.picks_in(Zone.TABLE))])
    texts = [reference.card_in_question(card, table.controller.scene) for card in shown if card]
    return texts or ["Type card and a card's name."]


def _log(table: Commands, turns: str) -> list[str]:
    count = 0 if words_of(turns) == ["all"] else int(turns) if turns.isdecimal() else 2
    return descriptions.log(descriptions.last_turns(table.controller.log, count))


def _switch_details(table: Commands, _: str) -> list[str]:
    table.dialogue.has_details = not table.dialogue.has_details
    return [f"Details are {'on' if table.dialogue.has_details else 'off'}."]


_NOT_NOW = "You can do that only when it is your move."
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
    TypedCommand(
        ("unseen", "odds"),
        "the cards that may still come, by what they would do for you",
        lambda table, _: read_out(unseen.page(table.controller.scene)),
    ),
    TypedCommand(("card", "c"), "a card's text; with no name, the cards on offer", _card, "NAME"),
    TypedCommand(
        ("cards",),
        "the cards with this word; with none, all their names",
        lambda table, search: reference.describe_cards(search, table.ruleset),
        "WORD",
    ),
    TypedCommand(
        ("recap",),
        "what the opponent has just done, in short",
        lambda table, _: (
            descriptions.recap_of(table.controller.question) or ["Nothing new. Try log."]
        ),
    ),
    TypedCommand(("log", "l"), "the last two turns, or as many as you say, or all", _log, "TURNS"),
    TypedCommand(
        ("rules", "r"),
        "a section of the rules; with no number, their list",
        lambda table, search: reference.describe_rules(search, table.ruleset),
        "NUMBER",
    ),
    TypedCommand(
        ("guide",),
        "a part of the strategy guide; with no number, their list",
        lambda _, search: guide.describe(search),
        "NUMBER",
    ),
    TypedCommand(
        ("hint", "h"),
        "the coach's advice",
        lambda table, _: table.follow_shortcut(keymap.HINT, _NOT_NOW),
    ),
    TypedCommand(
        ("step",),
        "go through the coach's plan move by move, without playing it",
        lambda table, _: table.follow_shortcut(keymap.WATCH_PLAN, "Ask for a hint first."),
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
    TypedCommand(
        ("quit", "exit"),
        "leave the program; the game can be continued",
        lambda table, _: table.flow.session.ui.exit(),
    ),
    TypedCommand(("help", "?"), "this list", _help),
)
_AIDS = ("hint", "step", "undo")
_FOR_PLAYERS = (*_AIDS, "recap", "back", "details", "menu", "quit")
_WHILE_WATCHING = (
    *(command for command in _COMMANDS if command.names[0] not in _FOR_PLAYERS),
    TypedCommand(("back",), "leave this game", lambda table, _: table.flow.leave()),
    TypedCommand(("menu",), "the main menu", lambda table, _: table.flow.session.go_home()),
    TypedCommand(
        ("quit", "exit"), "leave the program", lambda table, _: table.flow.session.ui.exit()
    ),
)
