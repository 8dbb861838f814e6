"""What a player's orders for the Guard and the Rain Maker mean, in words."""

from collections.abc import Sequence

from jambo_tui.engine.cards.catalog import CARD_BY_NAME

GUARD = {
    "harmful": "stop any animal that would cost you something",
    "always": "stop every animal",
    "chosen": "stop the animals that you choose",
    "never": "let every animal pass",
    "ask": "ask at every animal, even without a Guard",
}
RAIN_MAKER = {
    "useful": "take a ware card if you lack at most one ware to sell it",
    "always": "take any ware card",
    "never": "let every ware card go",
    "ask": "ask at every trade, even without a Rain Maker",
}


# Each order's word, and as much of its meaning as fits beside it in a form.
GUARD_LABELS = {
    "harmful": "harmful: if it costs me something",
    "always": "always: at every animal",
    "chosen": "chosen: at these animals",
    "never": "never",
    "ask": "ask: wait for me every time",
}
RAIN_MAKER_LABELS = {
    "useful": "useful: if I can nearly sell it",
    "always": "always: for any ware card",
    "never": "never",
    "ask": "ask: wait for me every time",
}


def of_guard(order: str, animals: Sequence[str]) -> str:
    if order != "chosen":
        return GUARD[order]
    titles = [CARD_BY_NAME[name].title for name in animals]
    return f"stop {', '.join(titles)}" if titles else GUARD["never"]
