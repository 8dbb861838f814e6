"""Each visitor has a ladder of their own."""

from tests.server.test_plain import Listener


async def test_a_game_on_the_plain_ladder_counts_for_its_player_alone(serve):
    host = await serve()
    ada, bo = [await Listener.connect(host, name) for name in ("ada", "bo")]
    assert "You have no rating yet.\nPlay next: Pili" in await ada.type("rivals", "9. back")
    assert "You play Hamisi" in await ada.type("hamisi", "Your hand")
    await ada.type("resign", "Resign?")
    await ada.type("resign", "rematch")
    assert "fills a big stand; you won 0 of 1" in await ada.type("rivals", "9. back")
    assert "you won" not in await bo.type("rivals", "9. back")
