from types import SimpleNamespace

import pytest

from jambo_tui.engine.events import STANDS, SUPPLY, GoldChanged, TurnBegan, WaresMoved
from jambo_tui.match.setup import Setup
from jambo_tui.paths import SAMPLE_REPLAYS
from jambo_tui.replay import Cursor, Player, load
from jambo_tui.text.story import ledger, story
from tests.ui.driving import position

NAMES = ("Ada", "Bo")


def moments_of(*turns):
    """A game of trades alone. Each turn lists what its player paid or earned."""
    gold = [20, 20]
    moments = [SimpleNamespace(turn=1, gold=(20, 20), events=[])]
    for turn, amounts in enumerate(turns, 1):
        seat = (turn - 1) % 2
        for amount in amounts:
            gold[seat] += amount
            sold = [WaresMoved(("tea",), STANDS[seat], SUPPLY)] if amount > 0 else []
            events = [*sold, GoldChanged(seat, amount, "trade")]
            moments.append(SimpleNamespace(turn=turn, gold=tuple(gold), events=events))
        ending = [TurnBegan(1 - seat, turn + 1, False)]
        moments.append(SimpleNamespace(turn=turn + 1, gold=tuple(gold), events=ending))
    return moments


def test_a_comeback_is_told_to_each_side_in_its_own_words():
    moments = moments_of([-4], [11], [10], [-3], [-5, 12, 10])
    assert story(moments, NAMES, 0) == [
        "You trailed by 15 gold after turn 2, but led in the end.",
        "You gained 17 gold in turn 5, the most in any turn.",
        "You earned 32 gold from sales; Bo earned 11.",
    ]
    assert story(moments, NAMES, 1)[::2] == [
        "You led by 15 gold after turn 2, but trailed in the end.",
        "You earned 11 gold from sales; Ada earned 32.",
    ]


@pytest.mark.parametrize(
    ("turns", "told"),
    [
        (([-3], [10], [4]), "Bo led by as much as 13 gold, after turn 2."),
        (([11], [11]), "Ada led by as much as 11 gold, after turn 1."),
        # A purchase that is made up for within the turn is no loss of the lead.
        (
            ([-3], [], [10], [], [-9, 12]),
            "Ada trailed by 3 gold after turn 1, but led from turn 3 on.",
        ),
    ],
)
def test_the_lead(turns, told):
    assert story(moments_of(*turns), NAMES, None)[0] == told


def test_what_never_happened_is_not_told():
    assert story(moments_of([], []), NAMES, 0) == []
    assert len(story(moments_of([-3]), NAMES, 0)) == 1


def test_wares_that_a_person_sells_count_as_sales():
    start = position({"hand": "portuguese", "wares": "tea tea"}, phase="playing")
    recorder = Setup((Player("Ada"), Player("Bo")), 1, start).deal(None)
    for move in ("play portuguese", "return tea", "done", "end"):
        recorder.move(move)
    rows = dict(ledger(Cursor(recorder.replay).moments))
    assert (rows["Sales"], rows["Other income"]) == ((2, 0), (1, 0))


@pytest.mark.parametrize("path", sorted(SAMPLE_REPLAYS.glob("*.jambo")), ids=lambda path: path.stem)
def test_the_ledger_of_a_real_game_adds_up(path):
    replay = load(path)
    *rows, end = ledger(Cursor(replay).moments)
    final = [player.gold for player in replay.game_after().view(None).players]
    assert [sum(row.gold[seat] for row in rows) for seat in (0, 1)] == list(end.gold) == final
