import asyncio

from jambo_tui.coach import advice
from jambo_tui.coach.advice import Hint, Plan
from jambo_tui.processes import WorkerError
from tests.coach.positions import SILK_WINS, small_budgets
from tests.ui.driving import InlineWorkers, game, position, using

__all__ = ["small_budgets"]

PLAN = "Play Basket Maker for"


class HeldWorkers(InlineWorkers):
    """Jobs wait until `go` is set."""

    def __init__(self):
        self.go = asyncio.Event()

    async def run(self, *job, **options):
        await self.go.wait()
        return await super().run(*job, **options)


class BrokenWorkers:
    async def run(self, *job, **options):
        raise WorkerError("crashed")


async def test_a_hint_gives_the_plan_plays_nothing_and_is_recorded_once(tmp_path):
    async with using(tmp_path, game(position=SILK_WINS)) as user:
        assert "h hint" in user.lines[-1]
        await user.press("h")
        await user.until(f"Best 100% {PLAN}")
        assert any("Best 100%" in line and "│ Worse 0% " in line for line in user.lines)
        assert any("→ 61 gold, 0 cards, 0 wares" in line and "│ → 5" in line for line in user.lines)
        assert "That wins the game, with 61 gold to 60." in user.text
        shown = user.text
        await user.press("enter", "h")
        assert user.text == shown
        assert (user.replay.steps, user.replay.hints) == ([], 1)


async def test_the_best_plan_can_be_watched_on_the_table_and_nothing_is_played(tmp_path):
    async with using(tmp_path, game(position=SILK_WINS)) as user:
        await user.press("h")
        await user.until(PLAN)
        hint = user.text
        await user.click("watch the best plan")
        await user.until("Next: play Basket Maker.")
        await user.press("enter", "right")
        assert "You have 50 gold, 1 card, 3 wares" in user.text
        assert "You take SLK SLK" in user.text
        await user.press("left")
        assert "Next: take silk." in user.text
        await user.press("n", "n", "n", "right")
        assert "The plan ends here." in user.text
        await user.press("enter")
        await user.until(lambda: user.text == hint)
        assert user.replay.steps == []


async def test_watching_a_plan_shows_no_card_that_it_draws(tmp_path, monkeypatch):
    plans = Plan(("draw",), 0.6), Plan(("sell tea-tea-tea", "use well"), 0.5)
    monkeypatch.setattr(advice, "hint", lambda *_: Hint(plans, False, true_lead=9))
    me = {"hand": "tea-tea-tea", "wares": "tea tea tea", "utilities": "well"}
    async with using(tmp_path, game(position=position(me, deck="lion ape"))) as user:
        await user.press("h")
        await user.until("Draw first: you can still sell afterwards.")
        assert "You are level in gold, but your 1 card, 3 wares, Well and 5" in user.text
        await user.press("w", "enter")
        assert "You have 20 gold, 1 card, 3 wares" in user.text
        await user.press("enter")
        assert "You have 30 gold, 0 cards, 0 wares" in user.text
        assert "Next: use Well (36% for a ware card). What follows depends" in user.text
        assert "Next move" not in user.text


async def test_the_plan_stays_in_the_title_while_it_is_followed(tmp_path):
    async with using(tmp_path, game(position=SILK_WINS), size=(140, 40)) as user:
        await user.press("h")
        await user.until(PLAN)
        await user.press("2")
        assert f"hint: {PLAN}" in user.text
        await user.press("p")
        assert "hint: Take silk, then sell" in user.text
        await user.resize(80, 24)
        await user.press("h")
        await user.until("Best")
        await user.press("h")
        assert "Basket Maker · hint: Take silk, then sell" in user.text
        await user.press("3")
        await user.until("1 action left")
        assert "hint:" not in user.text


async def test_a_key_for_a_selection_that_is_out_of_sight_does_nothing(tmp_path):
    async with using(tmp_path, game(position=SILK_WINS)) as user:
        await user.press("h")
        await user.until(PLAN)
        await user.press("b", "p", "s")
        assert user.replay.steps == []


async def test_by_mouse_at_a_reaction_on_the_other_players_turn(tmp_path):
    them = {"gold": 52, "hand": "parrot tea-tea-tea", "wares": "tea tea"}
    me = {"gold": 60, "hand": "guard", "wares": "tea"}
    start = position(me, them, active=1, last_turn=True, phase="playing", actions=2)
    async with using(tmp_path, game("mcts:50", start)) as user:
        await user.until("An animal is played")
        await user.click("h hint")
        await user.until("Stop it with your Guard")
        await user.until("Let it happen")
        await user.until("Best ")
        await user.click("Back to your move")
        assert "An animal is played" in user.text


async def test_a_hint_that_is_given_up_is_neither_shown_nor_recorded(tmp_path):
    async with using(tmp_path, game(position=SILK_WINS)) as user:
        user.app.session.worker_pool = workers = HeldWorkers()
        await user.press("h")
        assert "Thinking…" in user.text
        await user.press("escape")
        workers.go.set()
        await user.app.workers.wait_for_complete()
        await user.rest()
        assert "Best" not in user.text
        assert user.replay.hints == 0


async def test_a_failing_worker_is_reported_and_the_game_goes_on(tmp_path):
    async with using(tmp_path, game(position=SILK_WINS)) as user:
        user.app.session.worker_pool = BrokenWorkers()
        await user.press("h")
        await user.until(lambda: user.notices == ["The coach crashed."])
        assert "2 actions left" in user.text


async def test_there_is_no_hint_between_two_people(tmp_path):
    async with using(tmp_path, game("human", SILK_WINS)) as user:
        await user.press("enter", "enter")
        assert "hint" not in user.text
        await user.press("h")
        assert user.notices == ["There are no hints in a game between two people."]
        assert user.replay.hints == 0


async def test_a_real_worker_gives_the_hint(tmp_path):
    async with using(tmp_path, game(position=SILK_WINS), real_workers=True) as user:
        await user.press("h")
        await user.until(PLAN)
