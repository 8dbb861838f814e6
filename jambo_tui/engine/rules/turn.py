"""A player's turn: the choice of an action, drawing, and the end of the turn and the game."""

from typing import Final

from jambo_tui.engine.cards.reactions import RAIN_MAKER_REACTION
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.engine.cards.utilities import MASK, Utility, as_utility
from jambo_tui.engine.core.card import Card, card_of
from jambo_tui.engine.core.moves import DRAW, END, Move
from jambo_tui.engine.core.state import ACTIONS, DRAWING, NOBODY, PLAYING, START, State
from jambo_tui.engine.core.step import Step, StepKind
from jambo_tui.engine.effects import dummy_effects, flow, market, piles
from jambo_tui.engine.events import DISCARD, EVERYONE, GameEnded, TurnBegan, only

BONUS_ACTIONS: Final = 2  # left over, they earn 1 gold


def bonus_for_ending(state: State) -> int:
    """The gold that the active player would get for ending the turn now."""
    return 1 if state.actions >= BONUS_ACTIONS else 0


class ChooseAction(Step):
    kind: StepKind = "action"

    def options(self, state: State) -> list[Move]:
        moves: list[Move] = []
        if state.actions > 0:
            if state.phase != PLAYING and state.cards_available > 0:
                moves.append(DRAW)
            _add_card_moves(state, moves)
            _add_utility_moves(state, moves)
        moves.append(END)
        return moves

    def answer(self, state: State, move: Move) -> None:
        if move is END:
            if bonus := bonus_for_ending(state):
                market.earn(state, state.player, bonus, "bonus")
            end_turn(state)
            return
        state.actions -= 1
        if move is DRAW:
            state.phase = DRAWING
            piles.stock_deck(state)
            flow.show_and_ask(state, KEEP_OR_DISCARD)
        elif move is card_of(move).use_move:
            _use(state, as_utility(card_of(move)))
        else:
            _play(state, move)


def _add_card_moves(state: State, moves: list[Move]) -> None:
    previous: Card | None = None
    for card in state.player.hand:
        if card is not previous:
            card.add_moves(state, moves)
        previous = card


def _add_utility_moves(state: State, moves: list[Move]) -> None:
    player = state.player
    previous: Card | None = None
    for card in player.utilities:
        is_new = card is not previous
        if is_new and player.has_unused(card) and not as_utility(card).use_obstacle(state):
            moves.append(card.use_move)
        previous = card


def _use(state: State, utility: Utility) -> None:
    if utility is not MASK:
        state.phase = PLAYING
    state.player.used += (utility,)
    state.effect = utility
    utility.use(state)


def _play(state: State, move: Move) -> None:
    card = card_of(move)
    state.phase = PLAYING
    put_in_play(state, card)
    if not isinstance(card, WareCard):
        card.play(state)
        return
    if move is card.buy_move:
        card.buy(state)
    else:
        card.sell(state)
    RAIN_MAKER_REACTION.follow_trade(state, card)


def put_in_play(state: State, card: Card) -> None:
    piles.lay_down(state, state.player, card)
    state.played = card
    state.effect = card


class KeepOrDiscard(flow.LookAtDeck):
    kind: StepKind = "draw"

    def options(self, state: State) -> list[Move]:
        card = state.deck[-1]
        return [card.keep_move, card.discard_move]

    def describe(self, state: State, move: Move) -> str:
        if move is card_of(move).keep_move:
            return "Keep it, which ends your drawing"
        return "Discard it; you may draw again" if state.actions > 0 else "Discard it"

    def audience(self, state: State, move: Move) -> int:
        return only(state.to_move) if move is card_of(move).keep_move else EVERYONE

    def answer(self, state: State, move: Move) -> None:
        if move is card_of(move).keep_move:
            piles.draw(state, state.player)
            state.phase = PLAYING
        else:
            state.discard.append(piles.turn_up(state, DISCARD))
        flow.settle(state)


def end_turn(state: State) -> None:
    player, opponent = state.player, state.opponent
    state.actions = ACTIONS
    state.phase = START
    state.wise_men = 0
    player.used = ()
    opponent.used = ()
    if state.last_turn:
        state.winner = player.seat if player.gold >= opponent.gold else opponent.seat
        state.to_move = NOBODY
        if state.events is not None:
            state.events.append(GameEnded(state.winner))
        return
    state.last_turn = player.gold >= state.ruleset.goal
    state.turn += 1
    state.active = opponent.seat
    state.to_move = opponent.seat
    if state.events is not None:
        state.events.append(TurnBegan(state.active, state.turn, state.last_turn))
    if player.is_dummy:
        automaton = dummy_effects.automaton_of(state)
        piles.draw(state, player, automaton.draws)
        automaton.after_drawing(state)


CHOOSE_ACTION: Final = ChooseAction(1, "action", "Choose an action", from_hand=True)
KEEP_OR_DISCARD: Final = KeepOrDiscard(12, "draw", "Keep this card, or discard it", 1)
