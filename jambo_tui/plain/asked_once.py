"""A highest bid or an order of preference, typed as one line."""

from jambo_tui.controller.table import TableController
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.plain import words
from jambo_tui.plain.dialogue import ListedChoice, matching_words, words_of
from jambo_tui.text import notation


def answer(controller: TableController, line: str) -> bool:
    """Returns whether the line was meant for such a question."""
    question, tell = controller.question, controller.frontend.tell
    match words_of(line):
        case ["up", "to", *amount] | ["bid", "up", "to", *amount] | ["highest", "bid", *amount]:
            if question.on_highest_bid is None or (bids := question.bids) is None:
                return False
            if amount in ([str(each), *unit] for each in bids for unit in ([], ["gold"])):
                question.on_highest_bid(int(amount[0]))
            else:
                tell(f"Your highest bid can be {bids[0]} to {bids[-1]}. Or pass.")
        case ["prefer", _, *_] if question.on_preference is not None:
            try:
                question.on_preference(_names_in(controller, line.split(maxsplit=1)[-1]))
            except LookupError as error:
                tell(str(error))
        case _:
            return False
    return True


def _names_in(controller: TableController, text: str) -> list[str]:
    decision = controller.scene.decision
    assert decision is not None
    pool = [
        ListedChoice(name, name, aliases=_other_names(name))
        for name in dict.fromkeys(filter(None, decision.wares or decision.cards))
    ]
    # A ware card is named by several wares, so only commas can part cards.
    parts = text.replace(";", ",").split(",")
    names = []
    for part in words_of(" ".join(parts)) if decision.wares else filter(words_of, parts):
        if len(found := matching_words(pool, part)) != 1:
            problem = "could be several of them" if found else "is not on the table"
            raise LookupError(f'"{part.strip()[:30]}" {problem}.')
        names.append(found[0].value)
    return names


def _other_names(name: str) -> tuple[str, ...]:
    if name not in CARD_BY_NAME:
        return ()
    return CARD_BY_NAME[name].title, words.spoken(notation.card(name))
