import pytest

from benchmarks.support.terminal import JAMBO, Terminal
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.replay import Player
from tests.match.test_match import log, my_move, playing
from tests.plug_ins.unruly import SPIN
from tests.ui.driving import position, using


async def test_new_game_opens_at_once_and_takes_in_plug_ins_as_they_load(plug_ins, tmp_path):
    plug_ins.install(
        quitter={"on_import": "sys.exit('no')"},
        slow={"on_import": "wait_for('go')", "levels": {"shy": "It hides.", "bold": "It dares."}},
    )
    async with using(tmp_path, opponent="slow:bold") as user:
        await user.press("n", "o")
        await user.until("'quitter' failed to load")
        assert "Quitter" not in user.text
        assert "Loading…" in user.text
        plug_ins.allow("go")
        await user.until("It dares.")
        assert "Slow shy" in user.text


async def test_continuing_against_a_plug_in_tries_it_out_first(plug_ins, tmp_path):
    plug_ins.install(moody={"on_init": "if not (HERE / 'work').exists(): sys.exit(1)"})
    Setup((Player("Ada"), ai_player("moody"))).deal(tmp_path / "replays").close()
    async with using(tmp_path) as user:
        await user.press("c")
        await user.until("Moody")
        await user.press("enter")
        await user.until("Choose another opponent")
        plug_ins.allow("work")
        await user.press("q", "enter")
        await user.until("Your turn")


@pytest.mark.parametrize(
    ("bot", "notice"),
    [
        ({"on_init": "sys.exit(1)"}, "failed to load"),
        ({"on_import": "start_helper(); os._exit(1)"}, "crashed while loading"),
        ({"on_choose": "sys.exit('my hand')"}, "failed with SystemExit"),
        ({"on_choose": "os.killpg(0, 15)"}, "crashed"),
    ],
)
async def test_however_it_ends_the_player_is_told_and_the_game_goes_on(plug_ins, bot, notice):
    plug_ins.install(bot=bot)
    start = position(them={"hand": "well"}, active=1, actions=1, phase="playing")
    async with playing(start, "bot") as match:
        await my_move(match)
    assert f"Bot {notice}, so a fallback move was made for it" in log(match)


def test_no_process_outlives_an_app_that_is_killed(plug_ins):
    plug_ins.install(spinner={"on_choose": SPIN})
    with Terminal([*JAMBO, "play", "--opponent", "spinner"]) as terminal:
        terminal.until("Your turn")
        while not plug_ins.noted("spinning"):
            assert terminal.process.poll() is None
            terminal.send("e")
            terminal.read(0.5)
        assert len(plug_ins.survivors()) == 2
        terminal.process.kill()
        terminal.process.wait()
