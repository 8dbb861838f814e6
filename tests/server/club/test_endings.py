"""A game's code, aborts, void results, and who leads the leaderboard."""

import itertools
import json
import sqlite3
from contextlib import closing

import pytest

from jambo_tui.progress.rating import Rating
from jambo_tui.server import codes
from jambo_tui.server.store import database, game_rows, schema
from tests.plain.consoles import choices_in
from tests.server.club.members import RATED, SLOW, beat, begin, give_up, members
from tests.server.club.slow_games import move
from tests.server.club.test_club_page import visit
from tests.server.lobbies import play_first_turns, rows, settled, start_game, statistics_of
from tests.server.test_admin import admin
from tests.server.test_plain import seated


def board(lobby):
    return [(row.name, row.rating, row.games) for row in lobby.club.standings.leaderboard(99)]


def leaders(lobby):
    return [name for name, *_ in board(lobby)]


@pytest.mark.parametrize("turns", [0, 1, 2])
async def test_a_game_is_aborted_until_both_have_ended_a_turn(lobbies, turns):
    lobby = await lobbies.open()
    ada, bo = await members(lobby, "ada", "bo")
    game = await begin(lobby, ada, bo, RATED)
    await move(lobby, game, *["end"] * turns)
    game.match.resign(0)
    await settled(lobby)
    counts = turns == 2
    outcome = game_rows.outcome_of(lobby.store.database.reader, game.id)
    assert outcome[1:] == ((1, "resigned", None) if counts else (None, "aborted", 0))
    assert len(board(lobby)) == len(rows(lobby, "SELECT * FROM results")) == 2 * counts
    assert len(statistics_of(ada).overall.results) == counts
    assert ("Game aborted" in lobby.accounts.take_notices(bo)[0]) is not counts
    assert not lobby.games.summaries(ada)


async def test_a_rematch_has_a_code_of_its_own(lobbies, monkeypatch):
    lobby = await lobbies.open()
    game = await start_game(lobby, "ada", "bo")
    game.match.resign(0)
    await settled(lobby)
    monkeypatch.setattr(codes, "table_code", iter([game.options.code, "FRESH"]).__next__)
    for seat in (0, 1):
        await lobby.games.ask_for_rematch(game, seat)
    assert game.rematch.options.code == "FRESH"


async def test_one_code_lists_fetches_and_voids_a_game_and_so_does_its_old_id(serve):
    host = await serve()
    ada, bo = await seated(host)
    game = host.game
    code = game.options.code
    await play_first_turns(host.lobby, game)
    await bo.type("resign\ry", "rematch: with")
    await ada.hear(f"replay {code} > game.jambo")
    assert (await host.run("ada", "replays")).output.split()[0].decode() == code
    file = host.lobby.accounts.find(game.identities[0]).home.replays / game.files[0]
    old_id = codes.replay_id(file.name)
    for wanted in (code, code.lower(), old_id):
        assert (await host.run(game.names[0], "replay", wanted)).output == file.read_bytes()
    assert f"Game {code}, in which ada beat bo, is void" in admin(host.data, "void", old_id)
    await ada.type("lobby", "has taken back the result")
    assert b"with no result" in (await host.run("bo", "replays")).output


async def test_your_own_lists_know_of_void_and_aborted_games(lobbies):
    lobby = await lobbies.open()
    ada, bo = await members(lobby, "ada", "bo")
    await beat(lobby, bo, ada)
    void, aborted = await beat(lobby, ada, bo), await begin(lobby, ada, bo)
    aborted.match.resign(0)
    await settled(lobby)
    assert "bo: 1 won, 1 lost" in (await visit(lobby, ada, "statistics"))[1]
    admin(lobbies.folder, "void", void.options.code)
    assert "bo: 0 won, 1 lost" in (await visit(lobby, ada, "statistics"))[1]
    listed = choices_in((await visit(lobby, ada, "replays"))[1])[:3]
    assert [each.split(": ")[1].split(",")[0] for each in listed] == ["Aborted", "Voided", "Lost"]


def test_old_games_that_shared_a_code_or_had_none_get_their_own(tmp_path):
    before = next(n for n, each in enumerate(schema.MIGRATIONS) if "games_by_code" in each)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(database, "MIGRATIONS", schema.MIGRATIONS[:before])
            database.migrate(connection, lambda _: None)
        connection.executemany(
            """INSERT INTO games
            (code, is_private, wait_on_trades, file_name, begun_at, finished_at)
            VALUES (?, 0, 0, random(), 0, ?)""",
            [("", 1), ("K7M2X", 1), ("K7M2X", 1), ("K7M2X", None), ("22222", 1)],
        )
        database.migrate(connection, lambda _: None)
        found = [code for (code,) in connection.execute("SELECT code FROM games ORDER BY id")]
    assert found[3:] == ["K7M2X", "22222"]
    assert len(set(filter(codes.is_like_table_code, found))) == 5


async def test_a_void_game_leaves_the_ratings_as_if_it_had_never_been_played(lobbies):
    lobby = await lobbies.open()
    ada, bo, cy, *twins = await members(lobby, "ada", "bo", "cy", "ada2", "bo2", "cy2")
    twin = dict(zip((ada, bo, cy), twins, strict=True))
    games = []
    for number, (winner, loser) in enumerate([(ada, bo), (cy, ada), (bo, cy), (ada, bo)]):
        games.append(await beat(lobby, winner, loser))
        if number != 1:
            await beat(lobby, twin[winner], twin[loser])
    admin(lobbies.folder, "void", games[1].options.code.lower())

    def record(player):
        profile = lobby.club.profile(player, player)
        changes = [each.rating_change for each in profile.recent if each.won is not None]
        return profile.standing.place, profile.standing[3:], profile.overall, changes

    assert [record(each) for each in twin] == [record(each) for each in twins]
    listed = json.loads(admin(lobbies.folder, "results", "cy", "--json"))
    assert [(each["code"], each["winner"]) for each in listed] == [(games[2].options.code, "bo")]


async def test_rating_afresh_keeps_bans_and_the_games_of_a_removed_player(lobbies):
    lobby = await lobbies.open()
    ada, bo, cy, di, ed = await members(lobby, "ada", "bo", "cy", "di", "ed")
    for winner, loser in ((bo, cy), (ada, bo)):
        await beat(lobby, winner, loser)
    before, game = lobby.club.standings.rating_of(ada), await beat(lobby, di, ed)
    for command in (("remove", "bo", "--yes"), ("ban", "cy", "--yes"), ("void", game.options.code)):
        admin(lobbies.folder, *command)
    assert board(lobby) == [("ada", before, 1)]
    assert before != Rating().after(Rating(), won=True)


async def test_only_a_result_can_be_made_void(lobbies):
    lobby = await lobbies.open()
    ada, bo = await members(lobby, "ada", "bo")
    game, aborted = await begin(lobby, ada, bo, SLOW), await begin(lobby, ada, bo, SLOW)
    aborted.match.resign(0)
    await settled(lobby)

    def refusal(code):
        return admin(lobbies.folder, "void", code, status=1)

    assert "is under way" in refusal(game.options.code)
    assert "has no result" in refusal(aborted.options.code)
    assert "no game has the code" in refusal("%")
    await give_up(lobby, game, bo)
    admin(lobbies.folder, "void", game.options.code)
    assert "is void already" in refusal(game.options.code)


async def test_an_open_leaderboard_follows_a_void(serve):
    host = await serve()
    game = await beat(host.lobby, *await members(host.lobby, "di", "ed"))
    ada = await host.script("ada")
    await ada.do("k", "Rated games")
    admin(host.data, "void", game.options.code)
    await ada.see("Nobody has played a rated game")


async def test_new_keys_that_only_lose_do_not_lift_a_player_over_three_friends(lobbies):
    lobby = await lobbies.open()
    friends = await members(lobby, "ada", "bo", "cy")
    cheat, *keys = await members(lobby, "mal", *(f"key{number}" for number in range(6)))
    await beat(lobby, *friends[:2])
    assert leaders(lobby) == ["ada", "bo"]
    for winner, loser in [*itertools.combinations(friends, 2), *((cheat, key) for key in keys)]:
        await beat(lobby, winner, loser)
    assert max(board(lobby), key=lambda row: row[1])[0] == "mal"
    assert leaders(lobby)[:4] == ["ada", "bo", "cy", "mal"]
    assert lobby.club.profile(cheat, cheat).standing.place == 4
