import pytest

from jambo_tui.coach import advice
from jambo_tui.engine.core.moves import parse_move
from jambo_tui.opponents import RatedMove
from tests.coach.positions import game_after
from tests.ui.driving import position

TWO_SALES = {"hand": "tea-tea-tea silk-silk-silk", "wares": "tea tea tea silk silk silk"}
TWO_DRAWS = {"hand": "guard", "wares": "salt", "utilities": "well drums"}
PARROT = {"hand": "parrot tea-tea-tea"}
THEM = {"hand": "guard well boat drums", "wares": "salt"}


@pytest.fixture
def grade(monkeypatch):
    """Of the second plan's first move, if the search rates that plan 10 points below the first."""

    def graded(me, best, played, **fields):
        lines = [tuple(map(parse_move, plan.split(", "))) for plan in (best, played)]

        class Noisy:
            def rank(self, view, iterations, deadline):
                return [
                    RatedMove(lines[0][0], 0.6, lines[0]),
                    RatedMove(lines[1][0], 0.5, lines[1]),
                ]

            def lot_worth(self, view):
                return None

        monkeypatch.setattr(advice, "analyst", Noisy)
        view = game_after(position(me, THEM, **{"actions": 3} | fields)).view(0)
        return advice.judge(view, str(lines[1][0])).grade

    return graded


@pytest.mark.parametrize(
    ("me", "best", "played"),
    [
        (
            TWO_SALES,
            "sell tea-tea-tea, sell silk-silk-silk, end",
            "sell silk-silk-silk, sell tea-tea-tea, end",
        ),
        # The search has missed that the other sale can still follow.
        (TWO_SALES, "sell tea-tea-tea, sell silk-silk-silk, end", "sell silk-silk-silk, end"),
        (TWO_SALES, "sell tea-tea-tea, sell silk-silk-silk, end", "draw"),
        (TWO_DRAWS, "use drums, return salt", "use well"),
    ],
)
def test_a_move_that_can_do_all_that_the_best_does_gets_no_grade(grade, me, best, played):
    assert grade(me, best, played) is None


@pytest.mark.parametrize(
    ("me", "best", "played"),
    [
        # The fee is saved.
        (
            {"hand": "tea-tea-tea silk-silk-silk", "wares": "tea tea tea"},
            "sell tea-tea-tea, buy silk-silk-silk, end",
            "buy silk-silk-silk, sell tea-tea-tea, end",
        ),
        # The new card is seen before the gold is spent.
        ({"hand": "tea-tea-tea", "utilities": "well"}, "use well", "buy tea-tea-tea, use well"),
        # So is whether they stop the animal.
        (
            PARROT,
            "play parrot, take salt, buy tea-tea-tea, end",
            "buy tea-tea-tea, play parrot, take salt, end",
        ),
        # They get the Scale's card after they have discarded, or before.
        ({"hand": "tribal-elder", "utilities": "scale"}, "play tribal-elder", "use scale"),
        # The draw costs the bonus.
        (TWO_SALES, "sell tea-tea-tea, end", "draw"),
    ],
)
def test_an_order_that_matters_keeps_its_grade(grade, me, best, played):
    assert grade(me, best, played) == "mistake"


def test_the_order_of_two_draws_is_graded_in_a_last_turn(grade):
    assert grade(TWO_DRAWS, "use drums, return salt", "use well", last_turn=True) == "mistake"
