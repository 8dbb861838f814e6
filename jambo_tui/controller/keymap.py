"""The table of actions: every key that works at the table, and its line in the help.

A key may serve several actions, as long as no question offers two of them.
"""

from dataclasses import dataclass
from itertools import groupby

from jambo_tui.text.manual import MOUSE, Section
from jambo_tui.text.notation import key_label

ACTIONS: list["Action"] = []

_TURN, _LOOKING = "Your turn", "Looking things up"
_ASKED, _WATCHING = "When you are asked", "While your opponent plays"


@dataclass(frozen=True, eq=False)
class Action:
    """With no `section`, it is explained where it is offered, or in another's line.

    With a section but no `help`, it shares the next action's line.
    """

    keys: tuple[str, ...]
    section: str
    help: str
    label: str  # its keys, in markup

    @property
    def key(self) -> str:
        return self.keys[0]

    def __contains__(self, key: str) -> bool:
        return key in self.keys

    def __str__(self) -> str:
        return self.label


def _action(keys: str, section: str = "", help: str = "", label: str = "") -> Action:
    names = tuple(keys.split())
    ACTIONS.append(Action(names, section, help, label or f"`{key_label(names[0])}`"))
    return ACTIONS[-1]


_DIGITS = "1 2 3 4 5 6 7 8 9 0"

UTILITY = _action("x y z", label="`x` `y` `z`")
LEFT = _action("left", _TURN)
RIGHT = _action("right", _TURN)
NUMBER = _action(_DIGITS, _TURN, f"Select a card; {UTILITY} select your utilities", "`0`-`9`")
LONG_NUMBER = _action(_DIGITS, _TURN, "Past the tenth card, press its digit twice", "`11` `22`")
CONFIRM = _action("enter space", _TURN, "Do what is marked with ▸")
KEEP = _action("k")
DISCARD = _action("x")
DRAW = _action("d", _TURN, f"Draw a card; then {KEEP} keeps it, {DISCARD} discards it")
BUY = _action("b", _TURN)
SELL = _action("s", _TURN, "Buy or sell with the selected ware card")
PLAY = _action("p", _TURN, "Play the selected card, or use the utility")
END_TURN = _action("e", _TURN, "End the turn")
UNDO = _action("u", _TURN, "Undo, until a card is seen or an animal played")
BACK = _action("escape", _TURN, "Back out of a half-played card")
HINT = _action("h", _TURN)
WATCH_PLAN = _action("w", _TURN, "Ask for a hint; then watch its plan on the table")

HELP = _action("question_mark", _LOOKING)
RULES = _action("r", _LOOKING)
DUMMY_RULES = _action("m", _LOOKING, "These keys, the rules, the Dummy's rules")
CARDS = _action("c", _LOOKING, "All the cards; `/` searches them")
DISCARD_PILE = _action("v", _LOOKING, "The discard pile")
THEIR_HAND = _action("o", _LOOKING, "What you know of your opponent's hand")
UNSEEN = _action("percent_sign", _LOOKING, "The unseen cards, by what they would do for you")
NEXT_ZONE = _action("tab", _LOOKING, "Go to the other cards on the table, to read them")
PREVIOUS_ZONE = _action("shift+tab")
OLDER_LOG = _action("left_square_bracket pageup", _LOOKING)
NEWER_LOG = _action("right_square_bracket pagedown", _LOOKING, "Scroll the log")
WHOLE_LOG = _action("i", _LOOKING, "The whole log")
MENU = _action("q", _LOOKING, "The game's menu: leave, settings, resign")

UP = _action("up", _ASKED)
DOWN = _action("down", _ASKED)
ANSWER = _action("enter", _ASKED, "Choose an answer, or press the key beside it")
YES = _action("y", _ASKED)
NO = _action("n", _ASKED, "Yes or no, as to playing a Guard")
SNOOZE = _action("a", _ASKED, "Have the Rain Maker stop asking until your turn")
BID = _action("b")
PASS = _action("p")
PAY_GOLD = _action("g")
ERASE_DIGIT = _action("backspace")
BID_DIGIT = _action(_DIGITS, _ASKED, label="`0`-`9`")
RAISE_BID = _action("plus equals_sign", _ASKED)
LOWER_BID = _action("minus", _ASKED, f"Set a bid; {BID} makes it, {PASS} passes")

SKIP = _action("space enter escape", _WATCHING, "Skip to your next decision")
FASTER = _action("plus equals_sign", _WATCHING)
SLOWER = _action("minus", _WATCHING, "Play faster or slower")

PAUSE = _action("space")
SHOW_HAND = _action("s")
TALK = _action("t")
CLAIM_GAME = _action("exclamation_mark")
ORDERS = _action("f")
STEP_BY_STEP = _action("s")
DONE = _action("d")
THINK_AGAIN = _action("t")
SHOW_ME = _action("s")
PLAY_ON = _action("p")
TRY_AGAIN = _action("a")
NEW_GAME = _action("n")
MORE_LESSONS = _action("t")
SHOW_IDEA = _action("a")
NEXT_EXERCISE = _action("n")
NEXT_STEP = _action("n")
PREVIOUS_STEP = _action("b")

# Not among the table's keys: on a server, it works on every screen.
NEXT_GAME = Action(("j",), "", "", "`j`")

KEYS = frozenset(key for action in ACTIONS for key in action.keys)
# The page of the reference that each opens.
TOPICS = {
    HELP.key: "keys",
    RULES.key: "rules",
    DUMMY_RULES.key: "dummy",
    CARDS.key: "cards",
    DISCARD_PILE.key: "discard",
    THEIR_HAND.key: "opponent",
    UNSEEN.key: "unseen",
}
LOG_STEPS = dict.fromkeys(OLDER_LOG.keys, 1) | dict.fromkeys(NEWER_LOG.keys, -1)


def _help_sections() -> list[Section]:
    listed = [action for action in ACTIONS if action.section]
    sections = []
    for title, actions in groupby(listed, key=lambda action: action.section):
        lines, labels = [], []
        for action in actions:
            labels.append(action.label)
            if action.help:
                lines.append((" ".join(labels), action.help))
                labels = []
        sections.append(Section(title, tuple(lines)))
    return sections


HELP_PAGE = (*_help_sections(), MOUSE)
