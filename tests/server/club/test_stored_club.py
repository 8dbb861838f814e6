"""A club that an earlier release stored opens whole."""

import shutil
import time
from pathlib import Path

from jambo_tui.match.orders import Instructions, Orders
from tests.server.club.members import members

FOLDER = Path(__file__).parents[2] / "fixtures" / "42d22aa" / "server"
WRITTEN_AT = 1_798_534_574


async def test_its_ratings_games_challenges_messages_and_blocks_are_there(lobbies, calendar):
    calendar.ahead = WRITTEN_AT - time.time()  # challenges and messages expire
    shutil.copytree(FOLDER, lobbies.folder, copy_function=shutil.copyfile)
    lobby = await lobbies.open()
    club, (ada, bo, cy) = lobby.club, await members(lobby, "ada", "bo", "cy")
    ratings = [(row.name, row.rating.points) for row in club.standings.leaderboard(10)]
    assert ratings == [("ada", 1317), ("bo", 1083)]
    match = lobby.games.next_game(ada).match
    assert [step.move for step in match.replay.steps] == ["draw"]
    assert match.instructions[1] == Instructions(Orders("never", "never"), 3)
    assert len(club.challenges.received_by(ada)) == len(club.challenges.made_by(cy)) == 1
    assert club.messages.unread(bo) == [(ada, "Habari, Zoë!")]
    assert club.restrictions.names(bo, "block") == ["cy"]
