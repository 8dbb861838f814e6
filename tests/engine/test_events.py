"""Events, who sees them, and recorded shuffles. The harness checks that they tell everything."""

import pickle

import pytest

from jambo_tui.engine import Event, Game, IllegalMove, events
from jambo_tui.engine.events import DECK, DISCARD, HAND, STANDS, SUPPLY, TABLE
from tests.engine.table import Table, side, solo

SPECTATOR = None


def names_seen(table, seat, secrets):
    told = repr(table.seen(seat))
    return " ".join(card for card in secrets.split() if repr(card) in told)


def test_a_purchase_event_by_event():
    table = Table(side("tea-tea-silk", wares="salt salt salt")).play("buy tea-tea-silk")
    assert table.events == [
        events.MoveMade(0, "buy", "tea-tea-silk", "action", None),
        events.CardMoved("tea-tea-silk", HAND[0], TABLE),
        events.GoldChanged(0, -4, "trade"),
        events.GoldChanged(0, -2, "fee"),
        events.WaresMoved(("tea", "tea", "silk"), SUPPLY, STANDS[0]),
        events.CardMoved("tea-tea-silk", TABLE, DISCARD),
    ]
    assert table.seen(0) == table.seen(1) == table.seen(SPECTATOR) == table.events


def test_the_end_of_a_turn_and_of_the_game():
    table = Table(side(gold=59)).play("end")
    assert table.events[1:] == [events.GoldChanged(0, 1, "bonus"), events.TurnBegan(1, 2, True)]
    assert table.game.play("end")[-1] == events.GameEnded(0)


@pytest.mark.parametrize(
    ("answers", "ended"), [("bid 2, bid 3, pass", (1, 3)), ("pass, pass", (None, 0))]
)
def test_an_auction_tells_its_end(answers, ended):
    table = Table(side("arabian-merchant")).play(f"play arabian-merchant, {answers}")
    assert events.AuctionEnded(*ended) in table.events


@pytest.mark.parametrize(
    ("moves", "mine", "theirs", "spectators"),
    [
        ("draw", "ape", "", ""),
        ("draw, keep ape", "ape", "", ""),
        ("draw, discard ape", "ape", "ape", "ape"),
        ("use well", "ape", "", ""),
        ("play psychic, take lion", "ape lion all-six", "", ""),
        ("use scale", "ape lion", "", ""),
        ("use scale, keep ape", "ape lion", "lion", ""),
        ("play hyena", "snake boat", "", ""),
        ("play hyena, take snake, give drummer", "snake boat drummer", "snake drummer", ""),
        ("play carrier, choose wares, take tea", "", "ape lion", ""),
        ("play cheetah, choose cards", "ape lion", "", ""),
        ("play arabian-merchant", *["ape lion all-six"] * 3),
        ("use supplies, choose gold", *["ape lion all-six"] * 3),
    ],
)
def test_who_learns_which_cards(moves, mine, theirs, spectators):
    hand = "psychic hyena carrier cheetah arabian-merchant drummer"
    me = side(hand, utilities="well scale supplies")
    table = Table(me, side("snake boat"), deck="ape lion all-six").play(moves)
    secrets = "ape lion all-six snake boat drummer"
    seen = [names_seen(table, seat, secrets) for seat in (0, 1, SPECTATOR)]
    assert seen == [mine, theirs, spectators]


def test_seat_one_has_its_secrets_too():
    table = Table(active=1, deck="ape").play("draw, keep ape")
    assert [names_seen(table, seat, "ape") for seat in (0, 1, SPECTATOR)] == ["", "ape", ""]


def test_a_hidden_card_is_still_seen_to_move():
    seen = Table(deck="ape").play("draw, keep ape").seen(1)
    assert (seen[-2].verb, seen[-2].subject) == ("keep", None)
    assert (seen[-1].card, seen[-1].source, seen[-1].target) == (None, DECK, HAND[0])


@pytest.mark.parametrize("seat", [0, SPECTATOR])
def test_the_dummy_draws_face_down(seat):
    table = solo(active=1, deck="ape lion snake").play("end")
    assert names_seen(table, seat, "ape lion snake") == ""


@pytest.mark.parametrize("seat", [0, SPECTATOR])
def test_lion_shows_only_the_stacks_utilities(seat):
    table = solo(side("lion"), side("ape well snake")).play("play lion")
    assert names_seen(table, seat, "ape well snake") == "well"


@pytest.mark.parametrize("seat", [0, SPECTATOR])
@pytest.mark.parametrize(
    ("move", "reaction"), [("play cheetah", "guard"), ("buy tea-tea-tea", "rain-maker")]
)
def test_a_declined_reaction_leaves_no_trace(seat, move, reaction):
    me = side("cheetah tea-tea-tea")
    declined = Table(me, side(reaction)).play(f"{move}, pass")
    never_asked = Table(me, side("well")).play(move)
    assert declined.seen(seat) == never_asked.seen(seat)
    assert declined.game.view(seat) == never_asked.game.view(seat)
    assert len(declined.seen(1)) == len(never_asked.seen(1)) + 1


def test_a_spectator_is_not_told_that_you_spared_the_dummys_utility():
    declined = solo(side("crocodile"), side("well"), active=1).play("flip, pass")
    never_asked = solo(side("ape"), side("well"), active=1).play("flip")
    assert declined.seen(SPECTATOR) == never_asked.seen(SPECTATOR)


def about_to_shuffle(seed=1):
    discard = "ape lion snake cheetah elephant carrier drummer"
    return Table(side(utilities="well"), discard=discard, rest=1, seed=seed)


def shuffle_in(table):
    (order,) = [event.order for event in table.events if isinstance(event, events.Shuffled)]
    return order


def test_a_shuffle_is_reported_and_hidden_from_all():
    table = about_to_shuffle().play("use well")
    assert shuffle_in(table) == (table.me.hand, *table.position["deck"])
    for seat in (0, 1, SPECTATOR):
        assert events.Shuffled(None) in table.seen(seat)
        assert set(table.game.view(seat).deck) == {None}


def test_a_recorded_shuffle_replaces_the_seeds():
    recorded = about_to_shuffle().play("use well")
    assert shuffle_in(about_to_shuffle(seed=2).play("use well")) != shuffle_in(recorded)
    game = about_to_shuffle(seed=2).game
    assert game.play("use well", shuffle=shuffle_in(recorded)) == recorded.events
    assert game.position()["deck"] == recorded.position["deck"]


def test_each_shuffle_of_a_game_is_a_new_one():
    table = Table(side("guard", utilities="supplies"), discard="ape lion snake cheetah", rest=1)
    orders = set()
    for _ in range(6):
        before = table.position["discard"]
        table.events.clear()
        table.play("use supplies, choose gold, end, end")
        orders.add(tuple(before.index(card) for card in shuffle_in(table)))
    assert len(orders) > 1


@pytest.mark.parametrize(
    ("move", "order"), [("use well", ["ape"]), ("use well", ["dodo"] * 7), ("end", ["ape"])]
)
def test_a_shuffle_that_does_not_fit_changes_nothing(move, order):
    game = about_to_shuffle().game
    with pytest.raises(IllegalMove, match="shuffle"):
        game.play(move, shuffle=order)
    assert game.position() == about_to_shuffle().position
    assert game.play("use well") == about_to_shuffle().play("use well").events


def test_every_kind_of_event_and_move_survives_pickling():
    table = solo(side("arabian-merchant", gold=70), side("all-six"), discard="ape lion", rest=0)
    table.play("draw").play(f"{table.game.legal_moves()[0]}, play arabian-merchant, bid 2")
    happened = table.play("end, flip, pass, end").events + table.seen(SPECTATOR)
    assert {type(event) for event in happened} == set(Event.__subclasses__())
    assert pickle.loads(pickle.dumps(happened)) == happened
    moves = Game.new(1).legal_moves()
    assert pickle.loads(pickle.dumps(moves)) == moves
