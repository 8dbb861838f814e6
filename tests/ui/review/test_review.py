from benchmarks.support.games import ANA, GREEDY, record
from jambo_tui.app.viewer import Viewer
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.replay import Recorder, load
from tests.coach.positions import SALE_WINS, finished, last_turn, needing_a_draw, small_budgets
from tests.ui.driving import InlineWorkers, game, using
from tests.ui.play.test_hint import BrokenWorkers, HeldWorkers

__all__ = ["small_budgets"]

READY = "Luck of the draw"
ME = {"gold": 52, "hand": "tea-tea-tea well", "wares": "tea tea tea"}


class CountingWorkers(InlineWorkers):
    def __init__(self):
        self.jobs = []

    async def run(self, job, *arguments, **options):
        self.jobs.append((job.__name__, options.get("background")))
        return await super().run(job, *arguments, **options)


def thrown_away(folder):
    """Ana lays out a Well, which is harmless, and then passes up the winning sale."""
    return finished(folder / "replays", last_turn(ME, actions=3), ["play well", "end"])


def reviewing(recorder):
    return lambda session: session.review(recorder.replay, recorder.path)


def kept(user):
    return list(user.app.session.home.reviews.glob("*"))


async def test_from_the_result_screen(tmp_path):
    async with using(tmp_path, game(position=SALE_WINS), confirmations=False) as user:
        await user.press("e")
        await user.until("Review the game")
        await user.press("r")
        await user.until(READY)
        for text in ("The key moment", "Chance to win", "Accuracy"):
            assert text in user.text
        assert "adds up" not in user.text
        assert "…" not in user.text
        await user.click("m moves")
        for text in ("blunder", "100% → 0%", "Better 100% Sell", "That wins the game"):
            assert text in user.text
        assert "…" not in user.text
        await user.press("m", "s")
        assert "This is Greedy's side." in user.text
        await user.press("q")
        assert "Rematch" in user.text


async def test_a_tall_window_shows_all_at_once_with_draws_and_mistakes_on_the_chart(tmp_path):
    moves = ["draw", "keep tea-tea-tea", "end"]
    recorder = finished(tmp_path / "replays", needing_a_draw("tea-tea-tea"), moves)
    async with using(tmp_path, reviewing(recorder), size=(120, 35)) as user:
        await user.until(READY)
        for text in ("One thing to do better", "100% → 0%", "That wins the game"):
            assert text in user.text
        top, bottom = (
            next(line for line in user.lines if line.startswith(level))
            for level in ("│100%", "│  0%")
        )
        assert ("D" in top, "?" in top, "D" in bottom, "?" in bottom) == (True, False, False, True)
        await user.resize(80, 24)
        await user.until("m moves")
        await user.press("down")
        assert "That wins the game" in user.text


async def test_it_is_kept_redone_when_damaged_and_deleted_with_its_replay(tmp_path):
    thrown_away(tmp_path)
    async with using(tmp_path, lambda session: session.open("replays")) as user:

        async def jobs_for_a_review():
            user.app.session.worker_pool = workers = CountingWorkers()
            await user.until("r review")
            await user.click("r review")
            await user.until(READY)
            await user.press("q")
            assert all(is_background for _, is_background in workers.jobs)
            return [name for name, _ in workers.jobs].count("analyze")

        assert await jobs_for_a_review() == 3
        assert await jobs_for_a_review() == 0
        kept(user)[0].write_bytes(b"garbage")
        assert await jobs_for_a_review() == 3
        await user.press("d", "y")
        await user.until(lambda: kept(user) == [])


async def test_it_shows_progress_and_can_be_cancelled(tmp_path):
    recorder = thrown_away(tmp_path)
    async with using(
        tmp_path, lambda session: session.open(Viewer(session, recorder.replay, recorder.path))
    ) as user:
        user.app.session.worker_pool = workers = HeldWorkers()
        await user.press("e")
        await user.until("  0%")
        await user.click("cancel")
        await user.until("Move 0 of 2")
        workers.go.set()
        await user.pilot.pause(0.3)
        assert "Move 0 of 2" in user.text
        assert kept(user) == []


async def test_it_goes_on_while_the_replay_is_watched(tmp_path):
    recorder = thrown_away(tmp_path)
    async with using(tmp_path) as user:
        user.app.session.worker_pool = workers = HeldWorkers()
        reviewing(recorder)(user.app.session)
        await user.until("cancel")
        await user.press("p")
        await user.until("Move 0 of 2")
        workers.go.set()
        await user.until(lambda: kept(user))
        await user.press("q")
        await user.until(READY)


async def test_jumping_to_a_mistake_shows_the_table_before_it(tmp_path):
    async with using(tmp_path, reviewing(thrown_away(tmp_path))) as user:
        await user.until(READY)
        await user.press("p")
        await user.until("Your chance to win: 100%")
        await user.click("next mistake")
        assert "Your blunder: 100% → 0%" in user.text
        assert "Played 0% End the turn" in user.text
        assert "Better 100% Sell TEA·TEA·TEA" in user.text
        assert "That wins the game" in user.text
        await user.press("n")
        assert user.notices == ["No later mistake by Ana."]
        await user.press("right", "y")
        assert user.notices == ["There was no choice to make here."]
        await user.press("b", "y")
        await user.until("Retry")


async def test_the_better_plan_can_be_watched_from_the_list_the_replay_and_a_retry(tmp_path):
    async with using(tmp_path, reviewing(thrown_away(tmp_path))) as user:
        await user.until(READY)
        for keys in (["w"], ["enter", "w"], ["y", "h", "w"]):
            await user.press(*keys)
            await user.until("Next: sell TEA·TEA·TEA.")
            await user.press("right")
            assert "You have 62 gold" in user.text
            await user.press("q")


async def test_a_retry_is_graded_and_can_be_played_on_as_a_new_game(tmp_path):
    original = thrown_away(tmp_path)
    async with using(tmp_path, reviewing(original)) as user:
        await user.until(READY)
        await user.click("retry it")
        await user.until("Retry · Your LAST turn: 2 actions left")
        await user.press("e")
        await user.until("That is a blunder")
        assert "Your try 0% End the turn, and lose" in user.text
        assert "Sell" not in user.text
        await user.click("Show me")
        assert "Sell TEA·TEA·TEA" in user.text
        await user.press("a", "1", "s")
        await user.until("Well done")
        await user.press("p")
        await user.until("1 action left")
        (path,) = set(user.app.session.home.replays.glob("*.jambo")) - {original.path}
        assert [step.move for step in load(path).steps] == ["play well", "sell tea-tea-tea"]
        assert not load(path).header.fresh


async def test_a_retry_plays_on_against_mcts_if_the_bot_is_not_installed(tmp_path):
    recorder = Setup((ANA, ai_player("peddler")), 1, SALE_WINS).deal(None)
    recorder.move("end")
    async with using(tmp_path, reviewing(recorder)) as user:
        await user.until(READY)
        await user.press("y", "h", "p")
        await user.until("q menu")
        assert [player.opponent for player in user.replay.players] == [None, "mcts"]


async def test_an_unfinished_game_has_no_review(tmp_path):
    recorder = record(tmp_path / "replays", ["draw"])
    async with using(
        tmp_path, lambda session: session.open(Viewer(session, recorder.replay, recorder.path))
    ) as user:
        assert "review" not in user.text
        await user.press("e")
        assert user.notices[0].startswith("No review: the game is not over")


async def test_moves_from_an_unfinished_game_are_not_reviewed(tmp_path):
    unfinished = record(None, ["end", "end"]).replay
    fork = Recorder.fork(None, unfinished, 2, kind="ai", players=(ANA, GREEDY), redeal_for=0)
    fork.move("end")
    fork.resign(1)
    async with using(tmp_path, reviewing(fork)) as user:
        await user.until(READY)
        await user.press("p", "right")
        assert "is not reviewed" in user.text
        await user.press("y")
        assert user.notices == ["There was no choice to make here."]


async def test_a_failing_worker_is_reported(tmp_path):
    async with using(tmp_path) as user:
        user.app.session.worker_pool = BrokenWorkers()
        reviewing(thrown_away(tmp_path))(user.app.session)
        await user.until("There is no review, since the coach crashed.")


async def test_the_figures_have_room_for_a_long_name(tmp_path):
    recorder = Setup((ANA, ai_player("mcts:master")), 1, SALE_WINS).deal(None)
    recorder.move("end")
    async with using(tmp_path, reviewing(recorder)) as user:
        await user.until(READY)
        assert "MCTS master" in user.lines[-3]
