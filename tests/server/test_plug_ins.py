"""A plug-in harms no game but its own."""

from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.replay import Player
from tests.server.clients import until
from tests.server.hosting import AGAINST_GREEDY


def seat_ada_against(host, opponent):
    """She comes back to a game in which the opponent is to move."""
    recorder = Setup((ai_player(opponent), Player("ada"))).deal(host.home("ada") / "replays")
    recorder.close()
    (host.home("ada") / "at-table").write_text(recorder.path.name)


async def test_those_that_exit_end_no_server(plug_ins, serve, host, caplog):
    plug_ins.install(early={"on_import": "sys.exit(1)"}, late={"on_init": "sys.exit(1)"})
    seat_ada_against(host, "late")
    await serve()
    await until(lambda: "the opponent 'early' failed to load" in caplog.text)
    await host.visit("ada", size=(160, 45), expect="Late failed to load")
    assert (await host.run("bo", "help")).status == 0


async def test_nobody_else_waits_for_one_that_is_slow_to_build(plug_ins, serve, host):
    plug_ins.install(slow={"on_init": "note('building'); wait_for('go')"})
    seat_ada_against(host, "slow")
    await serve(workers=1)
    ada = await host.visit("ada", expect="Slow")
    await until(lambda: plug_ins.noted("building"))

    bo = await host.visit("bo")
    await bo.do(*AGAINST_GREEDY, "e", "Turn 3")
    assert "Your turn" not in ada.text
    plug_ins.allow("go")
    await ada.see("Your turn")
    assert not any(step.fallback for step in host.app("ada").screen.flow.match.replay.steps)

    await ada.drop()
    await until(lambda: not plug_ins.survivors())
