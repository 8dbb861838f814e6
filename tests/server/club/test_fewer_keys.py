import pytest

from jambo_tui.opponents import create_opponent
from jambo_tui.settings import SettingsFile
from tests.server.club.members import LIVE, SLOW, begin, members
from tests.server.club.seats import seated
from tests.ui.driving import seeded_secrets


@pytest.mark.parametrize("terms", [LIVE, SLOW], ids=["live", "slow"])
async def test_a_visitors_settings_draw_for_them_and_never_for_a_program(lobbies, terms):
    lobby, adviser = await lobbies.open(), create_opponent("greedy", 1)
    players = await members(lobby, "ada", "bo")
    for each in players:
        lobby.set_activity(each, "in the lobby")
        SettingsFile(each.home.settings).change(auto_draw=True, auto_end=True, confirmations=False)
    with seeded_secrets():
        game = await begin(lobby, *players, terms)
    match, turn_starts = game.match, set()
    async with seated(lobby, game, 0) as person, seated(lobby, game, 1, False) as program:
        await person.type("back")  # from the form of orders, which a first game opens with
        for _ in range(30):
            view = match.history[-1].game.view(seat := match.awaited)
            turn_starts |= {seat} if view.phase == "start" else set()
            await (person, program)[seat].type(str(adviser.choose(view)))
    assert view.turn > 4
    assert turn_starts == {1}
