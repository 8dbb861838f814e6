"""`jambo admin`, beside a running server."""

import json

import pytest
from click.testing import CliRunner

from jambo_tui.cli import main
from jambo_tui.server.store import homes
from tests.server.clients import until
from tests.server.lobbies import Lobbies, play_first_turns, rows, settled, start_game, statistics_of
from tests.server.test_plain import Listener, seated


def admin(folder, *arguments, status=0, typed=None):
    result = CliRunner().invoke(
        main, ["admin", f"--data={folder}", *map(str, arguments)], typed, catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    return result.output


async def test_a_running_server_notices_each_change(serve):
    host = await serve()
    ada, bo = await seated(host)
    code = host.game.options.code
    assert code in admin(host.data, "games")
    assert "has ended" in admin(host.data, "end", code.lower())
    for player in (ada, bo):
        await player.hear("operator has ended the game")

    assert admin(host.data, "rename", "ADA", "Zoë") == "ada is now Zoë.\n"
    await host.wait_until_online("Zoë", "bo")
    assert host.app("Zoë").session.settings.name == "Zoë"

    admin(host.data, "ban", "bo", "--yes")
    await bo.hear("You are banned")
    for command in ("plain", "replays"):
        outcome = await host.run("bo", command)
        assert outcome.status == 1
        assert "banned" in outcome.output.decode() + outcome.errors
    admin(host.data, "unban", "bo")
    await until(lambda: not host.lobby.accounts.find(host.home("bo").name).is_banned)
    assert (await host.run("bo", "replays")).status == 0

    admin(host.data, "remove", "zoe", typed="y\n")
    await ada.hear("no longer on this server")
    assert not host.home("ada").exists()
    await Listener.connect(host, "ada", expect="Welcome to Jambo, ada.")


@pytest.mark.parametrize("command", ["ban", "remove"])
async def test_their_game_ends_with_a_player_and_the_other_is_told(lobbies, command):
    lobby = await lobbies.open()
    game, other = await start_game(lobby, "ada", "bo"), await start_game(lobby, "cy", "di")
    await lobbies.close()
    question = admin(lobbies.folder, command, "bo", typed="n\n", status=1)
    assert game.options.code in question
    assert other.options.code not in question
    assert game.options.code in admin(lobbies.folder, "games")
    admin(lobbies.folder, command, "bo", typed="y\n")
    lobby = await lobbies.open()
    assert list(lobby.games.live) == [other.options.code]
    ((notice,),) = rows(lobby, "SELECT notice FROM accounts WHERE name = 'ada'")
    assert "operator has ended" in notice


async def test_a_move_in_a_game_that_was_just_ended_is_refused(lobbies):
    lobby = await lobbies.open()
    game = await start_game(lobby, "ada", "bo")
    admin(lobbies.folder, "end", game.options.code)
    game.match.resign(0)
    await settled(lobby)
    assert not game.match.is_over
    assert not lobbies.replay_files()


async def test_players_are_listed_and_text_stays_text(lobbies):
    lobby = await lobbies.open()
    game = await start_game(lobby, "ada", "bo")
    await play_first_turns(lobby, game)
    game.match.resign(game.names.index("bo"))
    await settled(lobby)
    await lobby.accounts.create(None, "\x1b[2J商人")
    admin(lobbies.folder, "rename", "bo", "'; DROP TABLE keys;")
    listed = json.loads(admin(lobbies.folder, "players", "--json"))
    assert [(each["name"], len(each["keys"]), each["wins"], each["losses"]) for each in listed] == [
        ("?[2J商人", 0, 0, 0),
        ("ada", 1, 1, 0),
        ("'; DROP TABLE keys;", 1, 0, 1),
    ]
    table = admin(lobbies.folder, "players").splitlines()
    assert table[2].split()[:3] == ["ada", "1", "1-0"]


async def test_what_cannot_be_done_is_named_and_changes_nothing(lobbies, tmp_path):
    await start_game(await lobbies.open(), "ada", "bo")
    before = admin(lobbies.folder, "players")
    for *arguments, words in (
        ("ban", "\x1b[2J\udcff", "no player is called '?[2J?'"),
        ("ban", "", "no player is called"),
        ("rename", "ada", "B.O.", "That name is taken"),
        ("rename", "ada", "Greedy", "That name is reserved"),
        ("rename", "ada", "x" * 21, "at most 20"),
        ("remove", "ada", "Aborted"),
        ("end", "%", "no game has the code"),
        ("backup", tmp_path, "exists already"),
        ("backup", lobbies.folder / "copy", "outside the data folder"),
        ("backup", tmp_path / "no" / "such", "No such file"),
    ):
        assert words in admin(lobbies.folder, *arguments, status=1)
    assert admin(lobbies.folder, "players") == before
    assert "has no database" in admin(tmp_path, "players", status=1)
    (tmp_path / "jambo.sqlite").write_text("rubbish")
    assert "is damaged" in admin(tmp_path, "players", status=1)


async def test_a_backup_is_one_moment_even_if_a_game_ends_during_it(lobbies, tmp_path):
    lobby = await lobbies.open()
    (lobbies.folder / "host_key").write_text("a key")
    over, running = await start_game(lobby, "ada", "bo"), await start_game(lobby, "cy", "di")
    await play_first_turns(lobby, over)
    over.match.resign(0)
    running.match.play(0, "draw")
    await settled(lobby)
    ((file_name,),) = rows(lobby, f"SELECT file_name FROM games WHERE id = {running.id}")
    late = lobby.accounts.find(running.identities[0]).home.replays / file_name
    homes.write_durably(late, b"written after the database was copied")

    admin(lobbies.folder, "backup", tmp_path / "backup")
    restored = Lobbies(tmp_path / "backup")
    lobby = await restored.open()
    assert lobby.games.live[running.options.code].match.replay == running.match.replay
    assert statistics_of(lobby.accounts.find(over.identities[1])).overall.results == [True]
    assert len(restored.replay_files()) == 2
    assert len(list(restored.folder.glob("players/*/settings.json"))) == 4
    assert (restored.folder / "host_key").read_text() == "a key"
    await restored.close()
