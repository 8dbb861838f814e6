"""What the log and the manual say of the Dummies."""

import pytest

from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.text import manual
from jambo_tui.text.narration import Narrator
from tests.engine.table import side
from tests.engine.test_full_dummy import flipped


def log_of(table):
    return [str(line) for line in Narrator(("Ana", "Dummy"), 0).tell(table.seen(0))]


@pytest.mark.parametrize("card", [card for card in CARDS if card.kind != "ware"], ids=repr)
def test_every_flip_is_told_with_its_rule(card):
    flip, rule, *_ = log_of(flipped(card.name))
    assert flip == f"Dummy flips {card.title}"
    text = manual.flip_text(card, RULESETS["solo-full"].automaton)
    assert f"{rule}.".lower() == f"rule: {text}".lower()


def test_a_condition_that_fails_is_told():
    assert log_of(flipped("parrot"))[2:] == ["Nothing happens: you have no ware"]


def test_the_cards_that_it_draws_stay_secret():
    log = log_of(flipped("scale", deck="ape lion"))
    assert log[2:] == ["Dummy draws a card", "You draw Lion"]


def test_cards_from_the_discard_pile_are_told():
    assert "From the discard pile: Well" in log_of(flipped("lion", discard="well"))
    assert "Dummy puts Ape beneath its stack" in log_of(flipped("mask", discard="ape").play("end"))


def test_what_you_lose_is_told():
    log = log_of(flipped("cheetah", side(gold=5)).play("choose gold"))
    assert log[2:] == ["You pay (-2 gold)", "Dummy collects (+2 gold)"]


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_the_rules_name_a_variants_own_goal(ruleset):
    text = str(manual.rules_of(ruleset))
    assert f"race to *{ruleset.goal} gold*" in text
    assert ("60" in text) == (ruleset.goal == 60)


@pytest.mark.parametrize(
    ("variant", "has_plain", "has_full"),
    [("standard", True, True), ("solo", True, False), ("solo-full", False, True)],
)
def test_a_game_has_the_page_of_its_own_dummy(variant, has_plain, has_full):
    text = str(manual.dummy_rules_of(RULESETS[variant]))
    assert ("Its animals are harmless" in text, "reconstruction" in text) == (has_plain, has_full)
    assert text.count("'Last kind'") == 1
