"""What is kept for whom, how much, and what may be seen of it."""

import time

from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.replay import Player, Recorder
from jambo_tui.server.ssh.commands import replay_id
from jambo_tui.server.store import account_rows
from tests.server.clients import GUEST_CODE, until
from tests.server.hosting import SOLO_GAME, TABLE
from tests.server.lobbies import rows

PLAYERS = (Player("ada"), ai_player("greedy"))


def saved_game(host, finished):
    recorder = Setup(PLAYERS).deal(host.home("ada") / "replays")
    recorder.move("draw")
    if finished:
        recorder.resign(0)
    recorder.close()
    return recorder


async def fetch(host, name, recorder, *options):
    return await host.run(name, "replay", replay_id(recorder.path.name), options=options)


async def test_a_replay_is_fetched_only_by_its_owner(serve, host):
    game = saved_game(host, finished=True)
    await serve()
    assert (await fetch(host, "ada", game)).output == game.path.read_bytes()
    for name in ("bo", "guest", "stranger"):
        outcome = await fetch(host, name, game)
        assert (outcome.status, outcome.output) == (1, b"")
    assert (await fetch(host, "ada", game, "-tt")).status == 2


async def test_a_file_with_cards_that_are_still_hidden_is_not_handed_out(serve, host):
    game = saved_game(host, finished=False)
    folder = game.path.parent
    fork = Recorder.fork(folder, game.replay, 1, kind="ai", players=PLAYERS, redeal_for=0)
    fork.resign(0)
    fork.close()
    await serve()
    for recorder in (game, fork):
        outcome = await fetch(host, "ada", recorder)
        assert (outcome.status, outcome.output) == (1, b"")
        assert "hidden cards" in outcome.errors


async def test_the_viewer_opens_no_hidden_card_of_an_unfinished_game(serve, host):
    saved_game(host, finished=False)
    await serve()
    ada = await host.script("ada")
    await ada.do("c", "1 game", "p", "Move 0 of", "a", "The cards of an unfinished")
    assert "all cards open" not in ada.text


async def test_a_game_between_people_is_in_nobodys_list_until_it_is_over(serve):
    host = await serve()
    ada, bo = await host.script("ada"), await host.script("bo")
    await host.seat(ada, bo)
    ((file_name,),) = rows(host.lobby, "SELECT file_name FROM games")
    assert (await host.run("ada", "replay", replay_id(file_name))).status == 1
    await ada.do("q", "Game menu", "q", "your game is waiting", "c", "No unfinished games")


async def test_a_full_folder_is_told_of_and_the_game_still_played(serve, host):
    saved_game(host, finished=True)
    await serve(player_megabytes=0.008)
    for name in ("ada", "bo"):
        client = await host.script(name)
        await client.do(*SOLO_GAME, "d", "Seed", "enter", TABLE)
        assert len(list(host.home(name).glob("replays/*.jambo"))) == 1
        if name == "ada":
            await client.see("This game will not be kept")


async def test_a_full_server_keeps_nothing_for_a_new_key(serve, host):
    await serve(total_megabytes=0.02)
    before = sorted(host.data.glob("players/*"))
    di = await host.script("di", expect="")
    await di.close_guest_code()
    await di.see("This server has no room")
    await di.do(*SOLO_GAME, "d", "Seed", "enter", "will not be kept")
    di.press("ctrl+c")
    await host.wait_until_online()
    assert sorted(host.data.glob("players/*")) == before


async def test_a_guest_is_kept_only_with_games_and_can_fetch_them(serve):
    host = await serve()
    passer, guest = await host.visit("guest-1"), await host.visit("guest-2")
    await guest.do(*SOLO_GAME, "d", "Seed", "enter", TABLE, "q", "Game menu")
    await guest.do("r", "Resign?", "y", "You resigned")
    for client in (passer, guest):
        client.press("ctrl+c")
    await guest.hear("Your games are kept for 90 days")
    await until(lambda: len(list(host.data.glob("players/guest-*"))) == 1)
    code = GUEST_CODE.search(guest.output.decode())[0]
    assert b"Dummy beat guest-2" in (await host.run("guest", "replays", user=code)).output


async def test_old_guests_are_forgotten_and_free_their_names(lobbies):
    lobby = await lobbies.open(keep_hours=24)
    await lobby.remove_expired()
    old, seated, key = [
        await lobby.accounts.create(*each) for each in ((None, "a"), (None, "b"), ("key-c", "c"))
    ]
    long_ago = time.time() - 25 * 3600
    for account in (old, seated, key):
        await lobby.store.database.write(account_rows.set_seen, account.identity, long_ago)
    await lobby.accept(await lobby.offer(seated, False), key)
    await lobby.remove_expired()
    assert set(lobbies.folder.glob("players/*")) == {seated.folder, key.folder}
    assert lobby.accounts.why_not_name(key, "a") is None
    assert (await lobbies.open()).accounts.with_code(seated.unseen_code).name == "b"


async def test_a_damaged_file_is_reported_without_its_path(serve, host):
    game = saved_game(host, finished=False)
    await serve()
    game.path.write_bytes(b"rubbish")
    (host.home("ada") / "settings.json").write_text("{")
    ada = await host.script("ada", expect="Your settings file cannot")
    await ada.do("p", "Filter")
    await ada.see("not a")
    assert host.folder.name.encode() not in ada.output
    assert b"players/" not in ada.output
