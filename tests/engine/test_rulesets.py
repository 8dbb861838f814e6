"""Variants, and versions of their rules."""

import pickle

import pytest

from jambo_tui.engine import Game
from jambo_tui.engine.core.ruleset import Automaton, Ruleset
from jambo_tui.engine.effects import flow, market
from jambo_tui.engine.rules.dummy import DUMMY_TURN
from jambo_tui.engine.rules.variants import RULESETS, known_version, register, ruleset_for
from tests.builds import interpreted_only
from tests.engine.rulesets import registered
from tests.engine.table import Table, side

SHORT_GAME = Ruleset("standard", 2, goal=30, starting_gold=10, starting_cards=3)
THIRTY_GOLD = {"players": [{"gold": 30}, {}]}


@pytest.mark.parametrize(
    ("variant", "is_solo", "seats", "opponent"),
    [
        ("standard", False, (0, 1), None),
        ("solo", True, (0,), "dummy"),
        ("solo-ruthless", True, (0,), "dummy:ruthless"),
    ],
)
def test_a_game_and_its_views_give_their_ruleset(variant, is_solo, seats, opponent):
    game = Game.new(1, variant)
    rules = game.ruleset
    assert rules is game.view(0).ruleset is RULESETS[variant]
    assert (rules.name, rules.goal) == (game.variant, 60)
    assert (rules.is_solo, rules.player_seats, rules.opponent) == (is_solo, seats, opponent)


def test_an_altered_rule_plays_beside_the_old_one():
    with registered(SHORT_GAME):
        games = [Game.from_position(THIRTY_GOLD, 1, version) for version in (1, 2, None)]
        for game in games:
            game.play("end")
            game.play("end")
    assert [game.winner for game in games] == [None, 0, 0]


def test_the_set_up_follows_the_version():
    with registered(SHORT_GAME):
        dealt = [Game.new(1, rules_version=version).view(0).players[1] for version in (1, 2)]
        read = [Game.from_position({}, 1, version).view(0).players[1] for version in (1, 2)]
    assert [(player.gold, len(player.hand)) for player in dealt] == [(20, 5), (10, 3)]
    assert [player.gold for player in read] == [20, 10]


@pytest.mark.parametrize("version", [1, 2])
def test_copies_samples_and_pickles_keep_the_version(version):
    with registered(SHORT_GAME):
        game = Game.new(1, rules_version=version)
        view = game.view(0)
        twins = [game.copy(), view.sample(1), *pickle.loads(pickle.dumps([game, view]))]
    assert {twin.ruleset.version for twin in twins} == {version}


def test_an_unknown_version_is_refused_but_a_replay_may_try_the_newest():
    with pytest.raises(ValueError, match="the rules of 'standard' have no version 99"):
        Game.new(1, rules_version=99)
    with registered(SHORT_GAME):
        tried = [ruleset_for("standard", known_version("standard", each)) for each in (1, 99)]
    assert [ruleset.version for ruleset in tried] == [1, 2]


def test_a_version_cannot_be_replaced():
    with pytest.raises(ValueError, match="version 1 of 'solo' is registered already"):
        register(Ruleset("solo", 1))


@interpreted_only
def test_a_new_variant_needs_only_an_automaton_and_its_registration():
    class Saver(Automaton):
        def resolve(self, state, card):
            market.earn(state, state.player, 7)
            flow.finish(state)

    with registered(Ruleset("solo-saver", 1, Saver("dummy:saver", DUMMY_TURN), goal=30)):
        table = Table(them=side("ape well"), variant="Solo Saver", default_ware="tea", active=1)
        table.play("flip, flip, end")
    assert (table.them.gold, table.discard, table.position["last_turn"]) == (34, "well ape", True)
