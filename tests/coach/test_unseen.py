"""The unseen cards: their groups, the odds of a sale, and that neither gives a card away."""

import random
from collections import Counter

import pytest

from jambo_tui.coach.unseen import Use, by_use, sale_odds
from jambo_tui.controller.prompts import decisions, unseen
from jambo_tui.controller.scene import Scene
from jambo_tui.engine import Game
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.game import information_set_of, state_of
from jambo_tui.text.manual import read_out
from jambo_tui.text.spans import in_words
from tests.plain import consoles
from tests.ui.driving import game, position, using

ME = {"hand": "hide-hide-tea psychic", "wares": "tea tea silk hide"}
THEM = {"hand": "tea-tea-silk psychic guard"}
# Of the 104 unseen, two each of tea-tea-silk and hide-tea-silk sell, but one is a discard.
START = position(ME, THEM, discard="hide-tea-silk lion well well")


def after(moves="", start=START):
    played = Game.from_position(start, 1)
    for move in filter(None, moves.split(", ")):
        played.play(move)
    return played


def scene_of(played, seat=0):
    return Scene(played.view(seat), ("Ada", "Bo"), seat or 0, seat)


def page_of(played, seat=0):
    return [in_words(line) for line in read_out(unseen.page(scene_of(played, seat)))]


def notes_of(played, seat=0):
    options = decisions.ask(scene_of(played, seat)).options
    return {each.intent.verb: in_words(each.note) for each in options if each.note}


def use_of(card, me):
    groups = by_use(after(start=position(me)).view(0), 0, [CARD_BY_NAME[card]])
    return next(use for use, cards in groups.items() if cards)


@pytest.mark.parametrize(
    ("card", "me", "use"),
    [
        ("tea-tea-silk", {"wares": "tea tea silk"}, Use.SALE),
        ("tea-tea-silk", {"wares": "tea silk silk"}, Use.NEAR),
        ("tea-tea-silk", {"wares": "tea"}, Use.OTHER_WARES),
        ("tea-tea-silk", {"hand": "tea-tea-silk"}, Use.PAIR),
        ("tea-tea-silk", {"hand": "tea-tea-tea", "wares": "tea"}, Use.PAIR),
        ("tea-tea-silk", {"hand": "all-six", "wares": "tea"}, Use.OTHER_WARES),  # no room for six
        ("tea-tea-silk", {"hand": "tea-tea-silk", "gold": 3}, Use.OTHER_WARES),
        ("tea-tea-silk", {"hand": "tea-tea-tea", "wares": "tea tea tea"}, Use.NEAR),
        ("guard", {}, Use.REACTION),
        ("dancer", {}, Use.PERSON),
    ],
)
def test_a_card_is_grouped_by_what_it_would_do(card, me, use):
    assert use_of(card, me) is use


def test_a_card_in_the_other_hand_counts_like_one_in_the_deck():
    title, sales, *_ = page_of(after())
    assert title == "104 unseen cards: 101 in the deck, 3 in their hand"
    assert sales == "Ready to sell, 3 cards, 3 percent: tea-tea-silk (2 copies), hide-tea-silk"
    assert sale_odds(after().view(0)) == pytest.approx(3 / 104)


def test_a_known_top_card_makes_the_odds_certain():
    for top, odds in (("tea-tea-silk", 1), ("ape", 0)):
        start = position(ME, THEM, deck=f"boat {top} boat mask mask kettle")
        played = after("play psychic, take boat, end, end", start)
        assert sale_odds(played.view(0)) == odds
        assert any(line.startswith("You know the next card") for line in page_of(played))


def test_after_their_psychic_each_card_that_they_may_have_taken_counts():
    start = position(ME, THEM, deck="boat tea-tea-silk ape lion snake cheetah")
    played = after("play psychic, take boat, end, play psychic, take lion, end", start)
    assert sale_odds(played.view(0)) == pytest.approx(5 / 6)  # unless they took that one of six


def test_with_an_empty_deck_the_odds_are_those_of_the_discards():
    start = after().position()
    start["discard"], start["deck"] = start["discard"] + start["deck"], []
    assert sale_odds(after(start=start).view(0)) == pytest.approx(3 / 105)
    assert any("deck is empty" in line for line in page_of(after(start=start)))


def test_the_odds_are_how_often_a_draw_can_be_sold_by_the_rules():
    me = {"hand": "guard", "wares": "trinket hide tea silk fruit salt"}
    view, deals, sales = after(start=position(me, THEM)).view(0), 1500, 0
    for seed in range(deals):
        dealt = view.sample(seed)
        dealt.play("draw")
        dealt.play(dealt.legal_moves()[0])
        sales += any(move.verb == "sell" for move in dealt.legal_moves())
    assert sale_odds(view) == pytest.approx(16 / 109)
    assert sales / deals == pytest.approx(sale_odds(view), abs=0.025)


def test_the_odds_stand_beside_each_way_to_a_new_card():
    start = position(ME, THEM, deck="tea-tea-silk ape")
    assert notes_of(after("", start)) == {"draw": "4 percent chance of a card you can sell"}
    one_fewer = "3 percent chance of a card you can sell"
    assert notes_of(after("draw", start)) == {"discard": one_fewer}
    assert notes_of(after("draw, discard tea-tea-silk", start)) == {"draw": one_fewer}
    assert notes_of(after("", start | {"actions": 1}))["draw"].endswith("sell next turn")
    assert notes_of(after("draw", start | {"actions": 1})) == {}


def with_hidden_cards_redealt(played, seat, rng):
    """Shuffles the cards that the seat has not seen among their places, and nothing else."""
    twin, known = played.copy(), information_set_of(played.view(seat))
    state = state_of(twin)
    hand, seen = state.players[1 - seat].hand, Counter(known.certain_hand())
    places = [(state.deck, at) for at in range(len(state.deck) - len(known.certain_deck()))]
    for at, card in enumerate(hand):
        seen[card] -= 1
        places += [(hand, at)] * (seen[card] < 0)
    cards = [pile[at] for pile, at in places]
    rng.shuffle(cards)
    for (pile, at), card in zip(places, cards, strict=True):
        pile[at] = card
    return twin


@pytest.mark.parametrize("variant", ["standard", "solo-full"])
def test_redealing_the_hidden_cards_changes_no_count_or_odds(variant):
    rng, played, with_odds = random.Random(4), Game.new(4, variant), 0
    for _ in range(250):
        if played.winner is not None:
            break
        twin = with_hidden_cards_redealt(played, 0, rng)
        assert page_of(twin) == page_of(played)
        if played.to_move == 0:
            assert notes_of(twin) == notes_of(played)
            with_odds += "draw" in notes_of(played)
        played.play(rng.choice(played.legal_moves()))
    assert with_odds >= 3


def test_a_spectator_has_seen_neither_hand():
    title, sales, *_ = page_of(after(), None)
    assert title == "106 unseen cards: 101 in the deck, 5 in the hands"
    assert sales.startswith("Ready to sell, 3 cards")


async def test_on_the_smallest_screen_every_group_shows_at_once(tmp_path):
    async with using(tmp_path, game(position=START)) as user:
        assert "3% chance of a card you can sell" in user.text
        await user.press("percent_sign")
        assert "104 unseen cards" in user.text
        assert "Ready to sell      3   3%" in user.text
        assert "Small stands       5   5%" in user.text


async def test_in_plain_a_program_gets_its_list_as_before():
    first, reply = (await consoles.play(["unseen"], START, is_interactive=False)).replies[:2]
    assert "Ready to sell, 3 cards, 3 percent" in reply
    assert consoles.choices_in(reply) == consoles.choices_in(first)
    assert consoles.choices_in(first)[0] == "draw"
    assert not consoles.NOT_WORDS.search(reply)


async def test_in_plain_a_person_hears_the_odds_and_looking_is_no_help():
    console = await consoles.play(["unseen", "end", "unseen"], START)
    assert "1. draw: for 1 action; 3 percent chance of a card you can sell" in console.text
    assert not consoles.saved().aid
