"""What a puzzle is about. `ai.puzzles` recognizes each in a solution."""

from typing import NamedTuple


class PuzzleTheme(NamedTuple):
    title: str
    idea: str  # the first step of a hint


# The most telling first.
THEMES = {
    "discard-pile": PuzzleTheme("Discard pile", "What you need has been discarded."),
    "any-card": PuzzleTheme("Any card will do", "You need a card, whichever it is."),
    "animal": PuzzleTheme("Animal", "No Guard can spoil an animal's work."),
    "space": PuzzleTheme("Space", "One more space is worth its price."),
    "swap": PuzzleTheme("Swap", "Change wares of the wrong kind."),
    "prices": PuzzleTheme("Better prices", "Improve your prices before you trade."),
    "missing-ware": PuzzleTheme("Missing ware", "A card can fetch what a sale lacks."),
    "other-gold": PuzzleTheme("Other gold", "A sale is not the only way to earn."),
    "buy-to-sell": PuzzleTheme("Buy to sell", "Spend gold first, to earn more."),
    "tempting-sale": PuzzleTheme("Tempting sale", "A sale that you can make at once loses."),
    "two-sales": PuzzleTheme("Two sales", "One sale is not enough."),
    "bonus": PuzzleTheme("The bonus", "Two unused actions are worth 1 gold."),
}
