"""Turning an observation into the inputs that are on."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ai.evaluation import inputs
from ai.evaluation.inputs import FIRST_UTILITY_ID, InputField, PlayerInputs
from ai.observation import is_unseen, phase_number
from jambo_tui.engine.cards.animals import CROCODILE
from jambo_tui.engine.cards.catalog import CARD_ID_LIMIT
from jambo_tui.engine.cards.reactions import GUARD
from jambo_tui.engine.cards.trade import WARE_CARDS, WareCard
from jambo_tui.engine.cards.utilities import MASK
from jambo_tui.engine.core.card import UNSEEN, UNSEEN_WARE_CARD, Card
from jambo_tui.engine.core.state import PlayerState, State
from jambo_tui.engine.core.wares import counts_of, is_one_kind, lacking, shortfall, size_of

MOST_ACTIVE: Final = 112
_NEAR_GOAL: Final = 12  # gold is counted from the goal, and up to this much beyond it
# Ware cards go by their place in WARE_CARDS, their design. Looking it up beats `isinstance`.
_DESIGN_BY_ID: Final = {card.id: at for at, card in enumerate(WARE_CARDS)}
_DESIGNS: Final = vec[i64]([_DESIGN_BY_ID.get(card_id, -1) for card_id in range(CARD_ID_LIMIT)])
_IDS: Final = vec[i64]([card.id for card in WARE_CARDS])
_COUNTS: Final = vec[i64]([card.counts for card in WARE_CARDS])
_COPIES: Final = vec[i64]([card.copies for card in WARE_CARDS])
_ALL_COPIES: Final[i64] = sum([card.copies for card in WARE_CARDS])


class Features:
    """Encodes observations. After `encode`, the first `count` of `active` are the inputs on."""

    def __init__(self, extended: bool) -> None:
        self.active: Final = vec[i64]([0] * MOST_ACTIVE)
        self.count: i64 = 0
        self._extended: Final = extended
        self._in_sight: Final = vec[i64]([0] * CARD_ID_LIMIT)
        self._ware_cards: Final = vec[i64]([0] * _ALL_COPIES)  # the designs of those in hand
        self._buyable: i64 = 0  # a bit for each of them
        self._ware_card_count: i64 = 0

    def encode(self, observation: State, seat: int) -> None:
        me, opponent = observation.players[seat], observation.players[1 - seat]
        self.count = 0
        self._side(inputs.MINE, me, observation.ruleset.goal)
        self._side(inputs.THEIRS, opponent, observation.ruleset.goal)
        self._turn(observation, me)
        self._hand(observation, me)
        if self._extended:
            self._lead(observation, me, opponent)
            self._stock(observation, me, opponent)
            self._sales(observation, me, opponent)
            self._purchases(observation, me)
            self._odds(observation, me, opponent)
            self._known_cards(observation, opponent)
            if observation.step is not None:
                self._effect(observation, me)

    def _set(self, field: InputField, value: i64) -> None:
        """A quantity stops at the ends of its field. Every id has an input of its own."""
        if value >= field.size:
            value = field.size - 1
        elif value < 0:
            value = 0
        if value != field.usual and self.count < MOST_ACTIVE:
            self.active[self.count] = field.start + value
            self.count += 1

    def _side(self, side: PlayerInputs, player: PlayerState, goal: i64) -> None:
        self._set(side.gold, player.gold - goal + side.gold.size - _NEAR_GOAL)
        self._set(side.hand_size, len(player.hand))
        self._set(side.stands, player.stands)
        counts: i64 = player.wares
        for field in side.wares:
            self._set(field, counts & 0xF)
            counts >>= 4
        for card in player.utilities:
            self._set(side.utility, card.id - FIRST_UTILITY_ID)

    def _turn(self, observation: State, me: PlayerState) -> None:
        is_mine = observation.active == me.seat
        self._set(inputs.TURN_KIND, (0 if is_mine else 1) + (2 if observation.last_turn else 0))
        self._set(inputs.PRICE, observation.price)
        if observation.step is not None:
            self._set(inputs.STEP, observation.step.id)
        if is_mine:
            self._set(inputs.ACTIONS, observation.actions)
            self._set(inputs.PHASE, phase_number(observation))
            self._set(inputs.WISE_MEN, observation.wise_men)
            self._ready_utilities(inputs.READY_UTILITY, observation)

    def _ready_utilities(self, field: InputField, observation: State) -> None:
        player = observation.player
        for card in player.utilities:
            if observation.actions > 0 and (not player.used or player.has_unused(card)):
                self._set(field, card.id - FIRST_UTILITY_ID)

    def _hand(self, observation: State, me: PlayerState) -> None:
        previous: Card | None = None
        count: i64 = 0
        self._buyable = 0
        for card in me.hand:
            self._set(inputs.HAND_CARD, card.id)
            if card is previous and self._extended:
                self._set(inputs.SECOND_COPY, card.id)
            previous = card
            design = _DESIGNS[card.id]
            if design >= 0:
                ware_card = WARE_CARDS[design]
                can_buy: i64 = 1 if _can_buy(observation, me, ware_card) else 0
                self._set(inputs.HAND_FIT, _fit(me, ware_card) * 2 + can_buy)
                self._ware_cards[count] = design
                self._buyable |= can_buy << count
                count += 1
        self._ware_card_count = count

    def _lead(self, observation: State, me: PlayerState, opponent: PlayerState) -> None:
        lead: i64 = me.gold - opponent.gold
        self._set(inputs.LEAD, lead + 30)
        if observation.active == me.seat:
            phase = phase_number(observation)
            self._set(inputs.MY_ACTIONS_AND_PHASE, observation.actions * 3 + phase)
            if observation.last_turn:
                self._set(inputs.MY_LAST_TURN_GAP, 4 - lead)
        else:
            self._set(inputs.THEIR_ACTIONS, observation.actions)
            if observation.last_turn:
                self._set(inputs.THEIR_LAST_TURN_GAP, 4 + lead)
            if observation.actions < 5:
                self._ready_utilities(inputs.THEIR_READY_UTILITY, observation)
        automaton = observation.ruleset.automaton
        if opponent.is_dummy and automaton is not None and automaton.sells_any_wares:
            self._set(inputs.RUTHLESS, 1)

    def _stock(self, observation: State, me: PlayerState, opponent: PlayerState) -> None:
        self._set(inputs.MY_WARE_COUNT, me.ware_count)
        self._set(inputs.THEIR_WARE_COUNT, opponent.ware_count)
        self._set(inputs.MY_SPACES, me.empty_spaces)
        self._set(inputs.THEIR_SPACES, opponent.empty_spaces)
        self._set(inputs.MY_UTILITY_COUNT, len(me.utilities))
        self._set(inputs.THEIR_UTILITY_COUNT, len(opponent.utilities))
        supply: i64 = observation.supply
        for field in inputs.SCARCITY:
            self._set(field, 3 - (supply & 0xF))
            supply >>= 4

    def _sales(self, observation: State, me: PlayerState, opponent: PlayerState) -> None:
        """What selling everything that can be sold would bring, dearest card first."""
        is_mine = observation.active == me.seat
        left: i64 = me.wares
        unwanted: i64 = me.wares
        gold: i64 = me.gold
        sales: i64 = 0
        lacking_one_kind: i64 = 0
        for at in range(self._ware_card_count - 1, -1, -1):
            design = self._ware_cards[at]
            counts = _COUNTS[design]
            unwanted = lacking(counts, unwanted)
            gaps = lacking(left, counts)
            if gaps == 0:
                left -= counts
                sales += 1
                if is_mine and sales <= observation.actions:
                    gold += WARE_CARDS[design].proceeds(observation)
            elif size_of(gaps) <= 2 and is_one_kind(gaps):
                lacking_one_kind += 1
        self._set(inputs.WARE_CARD_COUNT, self._ware_card_count)
        self._set(inputs.SALES, sales)
        self._set(inputs.LEFT_AFTER_SALES, size_of(left))
        self._set(inputs.UNWANTED_WARES, size_of(unwanted))
        self._set(inputs.LACKING_ONE_KIND, lacking_one_kind)
        if is_mine and observation.last_turn:
            self._set(inputs.GAP_AFTER_SALES, opponent.gold - gold + 4)
        elif is_mine:
            self._set(inputs.GOLD_AFTER_SALES, gold - observation.ruleset.goal + _NEAR_GOAL)

    def _purchases(self, observation: State, me: PlayerState) -> None:
        """How near buying with one card comes to selling with another."""
        best: i64 = 99
        matches: i64 = 0
        wares: i64 = me.wares
        for at in range(self._ware_card_count):
            bought = _COUNTS[self._ware_cards[at]]
            delay: i64 = 1 - ((self._buyable >> at) & 1)
            if lacking(observation.supply, bought) != 0:
                delay = 2
            for other in range(self._ware_card_count):
                sold = _COUNTS[self._ware_cards[other]]
                if other != at and lacking(wares, sold) != 0:
                    gap = shortfall(wares, lacking(bought, sold))
                    best = min(best, min(gap, 3) * 3 + delay)
                    matches += 1 if gap == 0 and delay == 0 else 0
        if best < 99:
            self._set(inputs.BUY_THEN_SELL, best)
        self._set(inputs.BUY_THEN_SELL_COUNT, matches)

    def _odds(self, observation: State, me: PlayerState, opponent: PlayerState) -> None:
        in_sight = self._in_sight
        for at in range(len(in_sight)):
            in_sight[at] = 0
        self._tally(opponent.hand)
        self._tally(me.hand)
        hidden: i64 = len(observation.deck) + 1
        hidden += in_sight[UNSEEN.id] + in_sight[UNSEEN_WARE_CARD.id]
        if len(observation.deck) > 2:  # or else the discards are about to come back
            self._tally(observation.discard)
        else:
            hidden += len(observation.discard)
        self._outs(inputs.MY_OUTS, inputs.MY_NEAR_OUTS, me, hidden)
        best = self._outs(inputs.THEIR_OUTS, inputs.THEIR_NEAR_OUTS, opponent, hidden)
        self._set(inputs.THEIR_BEST_OUT, best - 9)
        ware_cards: i64 = _ALL_COPIES
        for card_id in _IDS:
            ware_cards -= in_sight[card_id]
        self._set(inputs.HIDDEN_WARE_CARDS, ware_cards * 20 // hidden)
        self._set(inputs.HIDDEN_GUARDS, _share(self._hidden_copies(GUARD), hidden))
        self._set(inputs.HIDDEN_CROCODILES, _share(self._hidden_copies(CROCODILE), hidden))
        self._set(inputs.DECK_SIZE, (len(observation.deck) + 5) // 10)

    def _tally(self, cards: list[Card]) -> None:
        in_sight = self._in_sight
        for card in cards:
            in_sight[card.id] += 1

    def _hidden_copies(self, card: Card) -> i64:
        return card.copies - self._in_sight[card.id]

    def _outs(self, outs: InputField, nears: InputField, seller: PlayerState, hidden: i64) -> i64:
        """Count the hidden cards that would sell a player's wares, and return their best price."""
        exact: i64 = 0
        near: i64 = 0
        best_price: i64 = 0
        wares: i64 = seller.wares
        all_counts, all_copies, ids, in_sight = _COUNTS, _COPIES, _IDS, self._in_sight
        for design in range(len(all_counts) if wares != 0 else 0):
            gap = shortfall(wares, all_counts[design])
            if seller.is_dummy:
                gap -= size_of(all_counts[design]) // 3  # two wares in three will do
            copies = all_copies[design] - in_sight[ids[design]]
            near += copies if gap == 1 else 0
            if gap <= 0 and copies > 0:
                exact += copies
                best_price = max(best_price, WARE_CARDS[design].sell_price)
        self._set(outs, _share(exact, hidden))
        self._set(nears, _share(near, hidden))
        return best_price

    def _known_cards(self, observation: State, opponent: PlayerState) -> None:
        if observation.deck:
            self._card(inputs.NEXT_CARD, inputs.NEXT_FIT, observation.deck[-1], observation.player)
        if observation.discard and _may_use_mask(observation):
            top = observation.discard[-1]
            self._card(inputs.TOP_DISCARD, inputs.TOP_DISCARD_FIT, top, observation.player)
        for card in opponent.hand:
            self._card(inputs.THEIR_CARD, inputs.THEIR_FIT, card, opponent)

    def _card(self, design: InputField, fit: InputField, card: Card, holder: PlayerState) -> None:
        if not is_unseen(card):
            self._set(design, card.id)
            if isinstance(card, WareCard):
                self._set(fit, _fit(holder, card))

    def _effect(self, observation: State, me: PlayerState) -> None:
        self._set(inputs.THEY_ANSWER, 0 if observation.to_move == me.seat else 1)
        self._set(inputs.PICKS, observation.picks)
        if observation.effect is not None:
            self._set(inputs.EFFECT, observation.effect.id)
        if observation.chosen is not None:
            self._set(inputs.CHOSEN, observation.chosen.index)
        for ware in observation.lot:
            self._set(inputs.LOT_WARE, ware.index)
        if 0 < len(observation.lot) <= 2:
            self._set(inputs.LOT_COMPLETES, _completed_by(counts_of(observation.lot), me))
        for card in observation.pool:
            self._set(inputs.POOL_CARD, card.id)


def _fit(player: PlayerState, card: WareCard) -> i64:
    shape: i64 = max(0, min(card.sell_price - 10, inputs.SHAPES - 1))
    return shape * 4 + min(shortfall(player.wares, card.counts), 3)


def _can_buy(observation: State, player: PlayerState, card: WareCard) -> bool:
    fits = len(card.wares) <= player.empty_spaces
    return fits and card.buy_price <= player.gold and lacking(observation.supply, card.counts) == 0


def _share(copies: i64, hidden: i64) -> i64:
    """The share of the hidden cards that these copies make up, in fortieths, rounded up."""
    return (copies * 40 + hidden - 1) // hidden


def _may_use_mask(observation: State) -> bool:
    if phase_number(observation) != 0 or observation.player.is_dummy:
        return False
    return observation.effect is MASK or observation.player.has_unused(MASK)


def _completed_by(lot: i64, player: PlayerState) -> i64:
    completed: i64 = 0
    for card in player.hand:
        if isinstance(card, WareCard):
            gaps = lacking(player.wares, card.counts)
            completed += 1 if gaps != 0 and lacking(lot, gaps) == 0 else 0
    return completed
