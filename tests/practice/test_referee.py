import pytest

from ai import puzzles
from benchmarks.puzzles import redealt
from jambo_tui.engine import Game
from jambo_tui.engine.core.moves import parse_move
from jambo_tui.practice.referee import referee
from tests.practice import setting


def refute(game, moves):
    *before, last = moves.split(", ")
    for move in before:
        game.play(move)
    return referee().refute(game.view(0), parse_move(last))


@pytest.mark.parametrize(
    ("puzzle", "moves", "flaw", "shortfall"),
    [
        (setting.WISE_MAN_FIRST, "sell tea-tea-tea", "short", 2),
        (setting.WISE_MAN_FIRST, "end", "short", 12),
        (setting.LUCKY_DRAW, "draw", "luck", 1),
        (setting.GUARD_POSSIBLE, "play basket-maker, take silk", "short", 12),
        (setting.CHEETAH, "play cheetah", "answer", 4),
    ],
)
def test_a_wrong_move_has_its_flaw_and_shortfall(puzzle, moves, flaw, shortfall):
    refutation = refute(puzzle.game(), moves)
    assert (refutation.flaw, refutation.shortfall) == (flaw, shortfall)


def test_an_animal_counts_only_if_no_guard_could_spoil_it():
    assert refute(setting.NO_GUARD_LEFT.game(), "play parrot") is None
    assert refute(setting.GUARD_POSSIBLE.game(), "play parrot").flaw == "guard"


def test_any_winning_line_counts():
    both = setting.puzzle(
        {"gold": 40, "hand": "tea-tea-tea silk-silk-silk", "wares": "tea " * 3 + "silk " * 3}
    )
    for first in ("sell tea-tea-tea", "sell silk-silk-silk", "draw"):
        assert refute(both.game(), first) is None


def test_hidden_cards_change_no_ruling():
    for puzzle, move in ((setting.LUCKY_DRAW, "draw"), (setting.GUARD_POSSIBLE, "play parrot")):
        assert len({refute(redealt(puzzle, seed), move) for seed in range(4)}) == 1


def test_the_other_seat_takes_the_ware_that_the_solver_needs():
    game = setting.puzzle(
        {"gold": 59, "hand": "tea-tea-tea elephant", "wares": "tea tea"}, {"wares": "tea tea hide"}
    ).game()
    for move in ("play elephant", "take tea"):
        game.play(move)
    assert str(referee().defend(game)) == "take tea"


def test_a_mined_puzzle_is_won_by_its_line_and_not_with_one_gold_less():
    position = next(puzzles.puzzles_in_game(0))
    assert referee().plan(Game.from_position(position).view(0))
    position["players"][1]["gold"] += 1
    assert not referee().plan(Game.from_position(position).view(0))


def test_themes_and_difficulty_come_from_the_solution():
    def made(puzzle):
        return puzzles.as_puzzle(puzzles.examine(0, puzzle.game().position()))

    wise_man, parrot = made(setting.WISE_MAN_FIRST), made(setting.NO_GUARD_LEFT)
    assert wise_man.solution == ["play wise-man", "sell tea-tea-tea", "end"]
    assert wise_man.themes == ["prices", "tempting-sale", "bonus"]
    assert parrot.themes == ["animal", "missing-ware", "bonus"]
    assert wise_man.difficulty > parrot.difficulty
    assert wise_man.id == made(setting.WISE_MAN_FIRST).id != parrot.id
