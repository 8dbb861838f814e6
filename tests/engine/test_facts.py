"""What cards and steps tell about themselves, checked against how they play."""

import subprocess
import sys
from collections import defaultdict

import pytest

from benchmarks.support.simulation import RandomPolicy
from jambo_tui.engine import Game
from jambo_tui.engine.cards import (
    animals,
    auctions,
    drafts,
    people,
    reactions,
    trade,
    utilities,
    ware_people,
    ware_utilities,
)
from jambo_tui.engine.cards.catalog import CARD_BY_NAME, CARDS
from jambo_tui.engine.core import wares
from jambo_tui.engine.core.card import CARD_BY_ID, NO_GAIN, Card
from jambo_tui.engine.core.step import STEP_BY_NAME, Step
from jambo_tui.engine.events import GoldChanged
from jambo_tui.engine.game import state_of
from tests.engine.table import Table, side

# Stored weights depend on these. New ones go at the end.
CARD_IDS = """trinket-trinket-trinket hide-hide-hide tea-tea-tea silk-silk-silk fruit-fruit-fruit
salt-salt-salt trinket-trinket-fruit hide-hide-tea tea-tea-silk silk-silk-salt fruit-fruit-hide
salt-salt-trinket trinket-hide-silk trinket-silk-salt trinket-fruit-salt hide-tea-silk
hide-tea-fruit tea-fruit-salt all-six stand well drums throne boat scale mask supplies kettle
leopard-statue weapons shaman psychic tribal-elder wise-man portuguese basket-maker
traveling-merchant arabian-merchant dancer carrier drummer guard rain-maker crocodile parrot hyena
snake elephant ape lion cheetah unseen unseen-ware-card"""
STEP_IDS = """action ape bid boat carrier cheetah crocodile-reaction crocodile-take crocodile-use
dancer-discard dancer-return draw drummer drums elder-choice elder-discard elephant flip guard
hyena-give hyena-take kettle last-call lion make-way mask match-bid offer parrot place portuguese
psychic rain-maker scale shaman-return shaman-take snake supplies take-pair take-ware throne-give
throne-take weapons outbid forced-discard parrot-give throne-swap"""

ADD_A_CARD = """
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.utilities import Utility
from jambo_tui.engine.core.card import *

new = Utility(200, "new", 1, "", NO_GAIN)
cards = [UNSEEN_WARE_CARD, UNSEEN, new, CARD_BY_NAME["ape"], new, CARD_BY_NAME["well"]]
print(*[card.name for card in designs(in_order(cards))])
"""


def test_ids_never_shift():
    assert all(CARD_BY_ID[id].name == name for id, name in enumerate(CARD_IDS.split()))
    assert all(STEP_BY_NAME[name].id == id for id, name in enumerate(STEP_IDS.split(), 1))


def test_a_taken_id_is_refused():
    with pytest.raises(ValueError, match=f"cannot have id 52: take {max(CARD_BY_ID) + 1}"):
        Card(52, "new", 1, "", NO_GAIN)
    with pytest.raises(ValueError, match="step 'new' cannot have id 43"):
        Step(43, "new", "")
    with pytest.raises(ValueError, match="a step named 'bid' already"):
        Step(999, "bid", "")


def test_a_card_with_a_high_id_sorts_with_its_kind_and_before_the_unseen():
    # In a process of its own, since a card stays registered.
    printed = subprocess.check_output([sys.executable, "-c", ADD_A_CARD], text=True)
    assert printed.split() == ["well", "new", "ape", "unseen", "unseen-ware-card"]


def test_every_card_has_a_constant_and_a_name_of_its_own():
    modules = (animals, auctions, drafts, people, reactions, trade, utilities)
    modules += (ware_people, ware_utilities)
    constants = {v for module in modules for v in vars(module).values() if isinstance(v, Card)}
    assert constants == set(CARDS) == set(CARD_BY_NAME.values())
    assert all(card.text and (card.gist or card.kind == "ware") for card in CARDS)


@pytest.mark.parametrize(
    ("fact", "names"),
    [
        ("is_reaction", "guard rain-maker"),
        ("can_react", "guard rain-maker crocodile"),
        ("is_draft", "elephant ape lion"),
        ("spaces_added", "stand"),
    ],
)
def test_a_fact_of_cards(fact, names):
    assert [card.name for card in CARDS if getattr(card, fact)] == names.split()


@pytest.mark.parametrize(
    ("moves", "kind", "facts"),
    [
        ("play wise-man", "action", ""),
        ("draw", "draw", "among_seen_cards"),
        ("play arabian-merchant", "auction", "is_free_bid"),
        ("play arabian-merchant, pass", "auction", ""),
        ("play ape", "draft", ""),
        ("buy tea-tea-tea", "reaction", "answers_trade"),
        ("play crocodile, take well", "yes-or-no", ""),
        ("play hyena", "choice", "among_seen_cards"),
        ("play carrier", "choice", "leads_to_wares"),
        ("play carrier, choose wares", "choice", "leads_to_wares"),
    ],
)
def test_a_decision_has_its_steps_facts(moves, kind, facts):
    me = side("wise-man arabian-merchant ape tea-tea-tea crocodile hyena carrier")
    decision = Table(me, side("rain-maker", utilities="well")).play(moves).game.view(0).decision
    known = ("is_free_bid", "answers_trade", "among_seen_cards", "leads_to_wares")
    assert decision.kind == STEP_BY_NAME[decision.name].kind == kind
    assert [fact for fact in known if getattr(decision, fact)] == facts.split()


def effects_of_cards(seed):
    """For each play or use in a solo game: the card, and the lead and new wares that it brought."""
    game, policy = Game.new(seed, "solo"), RandomPolicy(seed)
    while game.winner is None:
        before = state_of(game).copy()
        move = policy.choose(before, game.legal_moves())
        events = game.play(move)
        while (after := state_of(game)).step is not None:
            events += game.play(policy.choose(after, game.legal_moves()))
        if move.verb in ("play", "use", "buy"):
            lead = [state.player.gold - state.opponent.gold for state in (before, after)]
            new_wares = wares.shortfall(before.player.wares, after.player.wares)
            fees = [e for e in events if isinstance(e, GoldChanged) and e.reason == "fee"]
            gain = lead[1] - lead[0] + sum(fee.amount for fee in fees if fee.seat == 1)
            yield CARD_BY_NAME[move.subject], gain, new_wares


def test_no_card_brings_more_than_its_bounds():
    seen = defaultdict(list)
    for seed in range(150):
        for card, *gains in effects_of_cards(seed):
            seen[card].append(gains)
    assert set(seen) == {card for card in CARDS if not card.is_reaction}
    # The Crocodile brings what the utility does, and the proof adds up sales by itself.
    del seen[animals.CROCODILE]
    for card, gains in seen.items():
        lead, new_wares = map(max, zip(*gains, strict=True))
        assert new_wares <= card.bounds.wares, card
        assert lead <= card.bounds.gold or card in (ware_people.DANCER, ware_people.PORTUGUESE), (
            card
        )
        assert lead <= 0 or card.bounds.earns, card
