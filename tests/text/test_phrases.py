import random

from jambo_tui.engine import Game
from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.text.narration import PHRASES, Narrator
from jambo_tui.text.notation import with_gold
from jambo_tui.text.spans import Term, in_words
from tests.ui.driving import position


def test_every_decision_of_the_engine_has_phrases():
    assert {decision for decision, _ in PHRASES} == set(STEP_BY_NAME)


def test_there_is_a_row_for_every_move_that_games_offer_and_for_no_other():
    offered = set()
    for seed in range(150):
        variant = "solo-full" if seed >= 120 else "standard" if seed % 2 else "solo"
        game, rng = Game.new(seed, variant), random.Random(seed)
        while game.winner is None and game.turn < 60:
            decision, legal = game.view(None).decision.name, game.legal_moves()
            offered |= {(decision, str(m) if m.verb == "choose" else m.verb) for m in legal}
            game.play(rng.choice(legal))
    assert offered == set(PHRASES)


def test_a_line_says_whether_it_opens_the_last_turn():
    narrator = Narrator(("Ana", "Last"))
    for gold, expected in ((20, ("Turn 2: Last", False)), (70, ("Last turn: Last", True))):
        game = Game.from_position(position({"gold": gold}), 1)
        line = narrator.tell(game.play("end"))[-1]
        assert (str(line), line.is_last_turn) == expected


def test_a_line_keeps_its_cards_and_wares_for_any_interface():
    game = Game.from_position(position({"hand": "tea-tea-silk"}), 1)
    spans = with_gold(Narrator(("<it> *A*", "Bo")).tell(game.play("buy tea-tea-silk"))[0])
    assert "".join(text for text, _ in spans) == "<it> *A* buys TEA·TEA·SLK: -4 gold"
    assert in_words(spans) == "<it> *A* buys tea-tea-silk: minus 4 gold"
    terms = [text for text, _ in spans if isinstance(text, Term) and text.ware]
    assert [(each.card, each.ware) for each in terms] == [
        ("tea-tea-silk", ware) for ware in ("tea", "tea", "silk")
    ]
