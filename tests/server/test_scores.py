"""Each visitor has best scores, a rating and daily deals of their own."""

from jambo_tui.paths import Home
from jambo_tui.progress.record import load_record
from tests.server.test_plain import Listener


async def test_a_game_against_the_full_dummy_is_scored_for_its_player_alone(serve):
    host = await serve()
    await Listener.connect(host, "bo")
    ada = await Listener.connect(host, "ada")
    await ada.type("new\rfull dummy", "1. draw")
    while "rematch" not in ada.reply:
        await ada.type("end" if ". end" in ada.reply else "1")
    assert "your best yet" in ada.reply
    (kept,) = load_record(Home(host.home("ada"), host.home("ada"))).best_scores["solo-full"]
    assert f"Score: {kept}" in ada.reply
    assert not (host.home("bo") / "results.jsonl").exists()


async def test_each_visitor_has_a_daily_deal_and_a_rating_of_their_own(serve):
    host = await serve()
    ada, bo = await Listener.connect(host, "ada"), await Listener.connect(host, "bo")
    await ada.type("daily\rplay", "Your turn")
    await ada.type("menu\rdaily", "go on with your first try")
    await bo.type("daily", "your first try, which counts")
    await ada.type("back\rnew\rgreedy", "Rated game")
    await ada.type("resign\ry", "Your rating falls")
    await ada.type("statistics", "1 rated game")
    await bo.type("back\rstatistics", "no rated game against an AI yet")
