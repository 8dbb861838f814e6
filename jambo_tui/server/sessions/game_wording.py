"""What both interfaces say about a player's games, their clocks and their standing answers."""

from collections.abc import Sequence

from jambo_tui.engine.view_types import Decision
from jambo_tui.server.lobby.slow_game import SlowGame
from jambo_tui.server.lobby.summaries import GameSummary, time_in_words
from jambo_tui.server.store.slow_rows import StandingAnswers

NO_GAMES = "You have no unfinished game against a person."
MOST_BID = 99
ABOUT_REACTIONS = (
    "Ask stops the game at each of their animals, or trades, whether or not you hold the card. "
    "Always and never answer at once, and "
    "without the card they look alike. If you ask only when you hold it, you give it away."
)
ABOUT_BID = (
    "The server bids the least that it must, up to your highest bid, and then passes. "
    "That lasts for one auction: the one under way, or else the next."
)


def your_move(games: Sequence[GameSummary]) -> str:
    """Empty if it is not."""
    waiting = [game for game in games if game.is_your_move]
    if len(waiting) > 1:
        return f"Your move in {len(waiting)} games."
    return f"Your move against {waiting[0].opponent}." if waiting else ""


def menu_note(games: Sequence[GameSummary]) -> str:
    if waiting := sum(game.is_your_move for game in games):
        return f"your move in {waiting} of {len(games)}"
    return f"{len(games)} under way" if games else "against people"


def standing_answers(answers: StandingAnswers) -> str:
    bid = "ask" if answers.highest_bid is None else answers.highest_bid
    return f"Guard: {answers.guard}. Rain Maker: {answers.rain_maker}. Highest bid: {bid}."


def why_waiting(reaction: Decision) -> str:
    card = "Rain Maker" if reaction.answers_trade else "Guard"
    return f"They are asked whether or not they hold a {card}."


def pause(game: SlowGame, seat: int) -> str:
    """Empty if there is none, and none is proposed."""
    state = f"The clock is paused for {time_in_words(game.pause_seconds_left)}."
    if game.proposer is None:
        return state if game.is_paused else ""
    who = "You propose" if game.proposer == seat else f"{game.names[1 - seat]} proposes"
    if game.is_paused:
        return f"{state} {who} to go on now."
    return f"{who} a pause of {time_in_words(game.pause_seconds)}."
