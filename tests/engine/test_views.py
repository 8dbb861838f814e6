"""What a view shows, hides and explains."""

import copy
import gc
import pickle

import pytest

from jambo_tui.engine import Game, IllegalMove
from jambo_tui.engine.game import state_of
from tests.engine.table import FIVE, SIX, Table, repeated, side, solo


def test_a_view_shows_the_open_table():
    me = side("guard", gold=7, wares="salt tea", stands=1, utilities="well", used="well")
    table = Table(me, side("ape lion"), discard="boat mask", actions=3, phase="playing", wise_men=1)
    view = table.game.view(0)
    assert view.players[0] == (7, ("guard",), ("tea", "salt"), 1, 9, ("well",), ("well",))
    assert view.players[1].hand == (None, None)
    assert (view.seat, view.active, view.to_move, view.winner) == (0, 0, 0, None)
    assert (view.actions, view.phase, view.wise_men, view.last_turn) == (3, "playing", 1, False)
    assert (view.discard, view.deck) == (("boat", "mask"), (None,) * 103)


def test_a_spectator_sees_no_hand_and_has_no_move():
    table = Table(side("hyena"), side("ape")).play("play hyena")
    view = table.game.view(None)
    assert (view.players[1].hand, view.decision.cards, view.legal_moves()) == ((None,), (None,), [])
    assert view.sample(1).view(None) == view


def test_there_are_two_seats():
    with pytest.raises(ValueError, match="no seat 2"):
        Game.new(1).view(2)


def test_a_view_never_changes():
    table = Table(deck="ape")
    view = table.game.view(0)
    table.play("draw, keep ape")
    view.sample(1).play("end")
    assert view == Table(deck="ape").game.view(0)


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize("variant", [Table, solo])
def test_a_pickled_view_is_the_same_whatever_is_hidden(variant, seat):
    first = variant(side("guard"), side("ape well"), deck="lion", seed=1).game.view(seat)
    second = variant(side("guard"), side("guard boat"), deck="snake", seed=2).game.view(seat)
    assert pickle.dumps(first) == pickle.dumps(second)
    assert first.sample(5).position() == second.sample(5).position()


def test_a_view_holds_neither_the_game_nor_its_seed_nor_the_others_memory():
    seed = 2**100 + 12345
    game = Table(side("psychic"), deck="ape lion", seed=seed).play("play psychic, take ape").game
    state = state_of(game)
    secret = [game, state, state.deck, state.players[0].hand, *state.players[0].memory]
    reached, queue = {}, [game.view(1)]
    while queue:
        item = queue.pop()
        if id(item) not in reached and not isinstance(item, type):
            reached[id(item)] = item
            queue += gc.get_referents(item)
    assert len(reached) > 20
    assert not reached.keys() & {id(item) for item in secret}
    assert seed not in [item for item in reached.values() if isinstance(item, int)]


@pytest.mark.parametrize(
    ("move", "cards"), [("draw", 1), ("use scale", 2), ("play psychic", 6), ("play hyena", 2)]
)
def test_only_the_decider_sees_what_is_looked_at(move, cards):
    me = side("psychic hyena", utilities="scale")
    game = Table(me, side("ape lion"), deck="well boat").play(move).game
    assert len([card for card in game.view(0).decision.cards if card]) == cards
    assert game.view(None).decision.cards == (None,) * cards
    assert game.view(1).decision.cards == (("ape", "lion") if "hyena" in move else (None,) * cards)
    assert game.view(1).legal_moves() == []
    assert game.view(0).sample(3).legal_moves() == game.legal_moves()


def test_a_sample_in_the_middle_of_their_dancer_gives_them_a_ware_card():
    them = side("dancer tea-tea-tea", wares=FIVE)
    view = Table(them=them, active=1).play("play dancer").game.view(0)
    assert all(view.sample(seed).legal_moves() for seed in range(30))


def test_samples_follow_their_seed():
    view = Game.new(1).view(0)
    assert view.sample(1).position() == view.sample(1).position() != view.sample(2).position()
    assert view.sample().position() != view.sample().position()


def test_samples_shuffle_differently():
    view = Table(side(utilities="well"), discard="ape lion snake guard", rest=0).game.view(0)
    assert len({repr(view.sample(seed).play("use well")) for seed in range(8)}) > 1


def test_the_other_seat_of_a_sample_has_a_view_that_fits():
    sample = Table(side("psychic"), side("guard")).play("play psychic").game.view(1).sample(1)
    assert sample.view(0).legal_moves() == sample.legal_moves()


def test_the_order_of_moves_does_not_tell_how_a_hand_was_gathered():
    first, second = (
        Table(side("hyena"), side(hand)).play("play hyena").game
        for hand in ("ape well lion", "lion ape well")
    )
    assert first.legal_moves() == second.legal_moves()


def test_a_decision_describes_an_auction():
    table = Table(side("traveling-merchant"))
    table.play("play traveling-merchant, offer silk, offer tea, bid 4")
    decision = table.game.view(1).decision
    assert (decision.name, decision.card) == ("bid", "traveling-merchant")
    assert (decision.wares, decision.price) == (("silk", "tea"), 4)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_games_and_views_can_be_cloned_in_the_middle_of_a_card(clone):
    me = side("crocodile", utilities="well")
    table = Table(me, side(utilities="scale"), discard="ape lion snake cheetah", rest=0)
    game = table.play("play crocodile, take scale").game
    twin = clone(game)
    assert clone(game.view(0)).legal_moves() == game.legal_moves()
    assert twin.play("use scale") == game.play("use scale")


@pytest.mark.parametrize(
    ("me", "move", "reason"),
    [
        (side("tea-tea-silk", gold=3), "buy tea-tea-silk", "needs 4 gold"),
        (side("all-six", gold=11), "buy all-six", "needs 12 gold, with the fee"),
        (side("all-six", wares=FIVE), "buy all-six", "only 1 space left"),
        (side("all-six", wares=SIX), "buy all-six", "stands are full"),
        (side("tea-tea-silk", wares=repeated("tea", 5)), "buy tea-tea-silk", "short of 1 tea"),
        (side("tea-tea-silk", wares="tea"), "sell tea-tea-silk", "1 more tea, 1 more silk"),
        (side("all-six"), "play all-six", "for buying or selling"),
        (side("well"), "buy well", "not a ware card"),
        (side(), "play ape", "not in your hand"),
        (side("stand", gold=5), "play stand", "needs 6 gold"),
        (side("guard"), "play guard", "only answers"),
        (side("parrot"), "play parrot", "no ware"),
        (side("well"), "use well", "utilities in play"),
        (side(utilities="well", used="well"), "use well", "used this turn"),
        (side("ape", utilities="boat", wares=FIVE, gold=1), "use boat", "fee"),
        (side(), "pass", "the legal moves are: draw, end"),
    ],
)
def test_why_not(me, move, reason):
    game = Table(me).game
    assert reason in game.view(0).why_not(move)
    with pytest.raises(IllegalMove, match=f"cannot {move}: .*{reason}"):
        game.play(move)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, ""),
        ({"actions": 0}, "you have no actions left"),
        ({"phase": "playing"}, "you cannot draw again this turn"),
        ({"rest": 1}, "the deck and the discard pile are empty"),
        ({"active": 1}, "it is not your move"),
        ({"winner": 1}, "the game is over"),
    ],
)
def test_why_not_draw(fields, reason):
    assert Table(**fields).game.view(0).why_not("draw") == reason


@pytest.mark.parametrize("seat", [1, None])
def test_why_not_tells_the_waiting_seat_nothing(seat):
    view = Table(deck="ape").play("draw").game.view(seat)
    assert view.why_not("keep ape") == view.why_not("keep lion") == "it is not your move"
    with pytest.raises(IllegalMove, match="not your move"):
        view.outcome("keep ape")


@pytest.mark.parametrize(
    ("move", "gold", "fee", "wares", "empty"),
    [
        ("buy tea-tea-tea", -3, 2, 3, 0),
        ("sell salt-salt-salt", 12, 0, -3, 6),
        ("play stand", -6, 0, 0, 6),
        ("end", 1, 0, 0, 3),
    ],
)
def test_outcome(move, gold, fee, wares, empty):
    me = side("tea-tea-tea salt-salt-salt stand", wares=repeated("salt", 3))
    view = Table(me, wise_men=1).game.view(0)
    assert view.outcome(move)[1:] == (gold, fee, wares, empty)
    assert view.players[0].gold == 20


def test_outcome_explains_a_pass():
    view = Table(side("basket-maker", wares=FIVE)).play("play basket-maker, take tea").game.view(0)
    assert "last space" in view.outcome("pass").meaning


@pytest.mark.parametrize(
    ("moves", "answer", "meaning"),
    [
        ("draw", "discard ape", "you may draw again"),
        ("play tribal-elder", "choose draw", "Draw 3, to hold 5"),
        ("play tribal-elder", "choose discard", "They discard 1, to hold 3"),
        ("play carrier", "choose wares", "Take 2 wares; they draw"),
        ("play carrier", "choose cards", "Draw 2 cards; they take"),
        ("play arabian-merchant", "pass", "they may have it for 1"),
        ("play arabian-merchant, bid 1, bid 4", "pass", "they get it for 4"),
    ],
)
def test_an_answer_says_what_it_means(moves, answer, meaning):
    me, them = side("tribal-elder carrier arabian-merchant"), side("well well boat boat")
    view = Table(me, them, deck="ape").play(moves).game.view(0)
    assert meaning in view.outcome(answer).meaning


def test_an_animals_outcome_does_not_depend_on_a_sampled_guard():
    me = side("elephant", wares="tea")
    tables = [Table(me, side("well")), Table(me, rest=1)]
    assert [table.game.view(0).outcome("play elephant").wares for table in tables] == [0, 0]
