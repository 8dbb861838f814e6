from tests.coach.positions import SALE_WINS, SILK_WINS, small_budgets
from tests.ui.driving import game, using
from tests.ui.play.test_hint import PLAN, BrokenWorkers, HeldWorkers

__all__ = ["small_budgets"]

WARNING = "Tutor: that looks like a blunder"


def moves(user):
    return [step.move for step in user.replay.steps]


async def test_it_is_off_until_it_is_switched_on(tmp_path):
    async with using(tmp_path, game(position=SILK_WINS)) as user:
        await user.press("1", "b")
        await user.until("1 action left")
        await user.press("u", "q", "s", "u", "escape", "1", "b")
        await user.until(WARNING)
        assert moves(user) == []


async def test_think_again_and_show_me_leave_the_move_unmade(tmp_path):
    async with using(tmp_path, game(position=SILK_WINS), tutor=True) as user:
        await user.press("e")
        await user.until(WARNING)
        assert "chance to win of 0%, where another move gives 100%" in user.text
        assert "Basket Maker for" not in user.text
        await user.press("enter")
        assert "2 actions left" in user.text
        await user.press("e")
        await user.until(WARNING)
        await user.click("Show me")
        await user.until(PLAN)
        assert "│ Yours 0% End the turn, and lose" in user.text
        assert moves(user) == []
        assert user.replay.hints > 0


async def test_play_on_makes_the_move(tmp_path):
    async with using(tmp_path, game(position=SILK_WINS), tutor=True) as user:
        await user.press("e")
        await user.until(WARNING)
        await user.press("p")
        await user.until("Greedy wins")
        assert moves(user) == ["end"]


async def test_good_moves_pass_unremarked_and_keys_typed_meanwhile_count(tmp_path):
    async with using(tmp_path, game(position=SILK_WINS), tutor=True) as user:
        user.app.session.worker_pool = workers = HeldWorkers()
        await user.press("2", "p", "4", "1", "s")
        assert moves(user) == []
        workers.go.set()
        await user.until(lambda: len(moves(user)) == 3)
        assert moves(user) == ["play basket-maker", "take silk", "sell silk-silk-salt"]
        assert user.replay.hints == 0


async def test_keys_typed_before_a_warning_do_not_answer_it(tmp_path):
    async with using(tmp_path, game(position=SILK_WINS), tutor=True) as user:
        user.app.session.worker_pool = workers = HeldWorkers()
        await user.press("e", "p")
        await user.until("Looking at that move…")
        workers.go.set()
        await user.until(WARNING)
        assert moves(user) == []


async def test_resigning_while_it_thinks_drops_the_move(tmp_path):
    async with using(tmp_path, game(position=SALE_WINS), tutor=True) as user:
        user.app.session.worker_pool = workers = HeldWorkers()
        await user.press("s", "q", "r", "y")
        await user.until("You resigned")
        workers.go.set()
        await user.app.workers.wait_for_complete()
        assert moves(user) == []


async def test_a_move_goes_through_if_the_tutor_fails(tmp_path):
    async with using(tmp_path, game(position=SILK_WINS), tutor=True) as user:
        user.app.session.worker_pool = BrokenWorkers()
        await user.press("e")
        await user.until(lambda: moves(user) == ["end"])


async def test_it_keeps_out_of_a_game_between_two_people(tmp_path):
    async with using(tmp_path, game("human", SILK_WINS), tutor=True) as user:
        await user.press("enter", "enter", "e")
        assert moves(user) == ["end"]
