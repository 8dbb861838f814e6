"""Each visitor has best scores of their own."""

from jambo_tui.paths import Home
from jambo_tui.progress.record import load_record
from tests.server.test_plain import Listener


async def test_a_game_against_the_full_dummy_is_scored_for_its_player_alone(serve):
    host = await serve()
    await Listener.connect(host, "bo")
    ada = await Listener.connect(host, "ada")
    await ada.type("new\rfull dummy", "1. draw")
    while "Jambo menu" not in ada.reply:
        await ada.type("end" if ". end" in ada.reply else "1")
    assert "your best yet" in ada.reply
    (kept,) = load_record(Home(host.home("ada"), host.home("ada"))).best_scores["solo-full"]
    assert f"Score: {kept}" in ada.reply
    assert not (host.home("bo") / "results.jsonl").exists()
