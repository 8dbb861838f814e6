"""Many terminals on one process: each gets its own, and none can hurt another."""

import asyncio
import io
import re
import signal
import sys
import time
import webbrowser

import psutil
import pytest
from textual import events
from textual.geometry import Size

from jambo_tui.server.screens.table import OnlineTableScreen
from jambo_tui.server.terminal import MAX_SIZE, Keyboard
from jambo_tui.ui.toolkit.page_screen import PageScreen
from tests.server.clients import KEYS, TIMEOUT, Display, play, until
from tests.server.hosting import AGAINST_GREEDY, MENU, START, TABLE, open_table
from tests.server.lobbies import play_first_turns


async def next_event(keyboard):
    return await asyncio.wait_for(keyboard.next_event(), TIMEOUT)


def depths(output):
    codes = b";".join(re.findall(rb"\x1b\[([\d;]*)m", bytes(output)))
    extended = rb"\b[34]8;(?:2;\d+;\d+;\d+|5;\d+)"
    found = {"true" if code[3:4] == b"2" else "256" for code in re.findall(extended, codes)}
    return found | ({"16"} if re.search(rb"\b3[0-7]\b", re.sub(extended, b"", codes)) else set())


async def test_each_client_gets_its_own_colour_depth(serve):
    host = await serve()
    for name, options, term, expected in (
        ("ada", [], "xterm-kitty", {"true"}),
        ("bo", [], "tmux-256color", {"256"}),
        ("cy", [], "linux", {"16"}),
        ("di", ["-oSetEnv=COLORTERM=truecolor"], "xterm-256color", {"true"}),
        ("ed", ["-oSetEnv=NO_COLOR=1"], "xterm-256color", set()),
    ):
        client = await host.visit(name, *options, term=term)
        await client.do(*START)
        assert depths(client.output) == expected, name


async def test_256_colours_keep_the_background_and_the_key_bar_apart(serve):
    host = await serve()
    ada = await host.visit("ada", term="xterm-256color")
    await ada.see("q quit")
    assert ada.cells[2][0].bg != ada.cells[23][0].bg


async def test_a_terminal_without_unicode_gets_ascii(serve):
    host = await serve()
    ada = await host.visit("ada", "-oSetEnv=LANG=de_DE.ISO-8859-1")
    await open_table(ada)
    assert ada.output.isascii()


async def test_the_servers_own_environment_reaches_nobody(host, command, tmp_path):
    own = {"NO_COLOR": "1", "TEXTUAL_COLOR_SYSTEM": "standard", "TEXTUAL_PRESS": "q"}
    await command.start(**own, TEXTUAL_LOG=str(tmp_path / "textual.log"))
    ada = await host.visit("ada", term="xterm-256color")
    await ada.do(*START)
    assert depths(ada.output) == {"256"}
    assert not (tmp_path / "textual.log").exists()


async def test_escape_mouse_resize_and_ctrl_c_work(serve):
    host = await serve()
    ada = await host.visit("ada")
    await ada.do("g", "no unfinished game", "escape", MENU)
    await ada.click("Your games")
    await ada.see("no unfinished game")
    ada.resize(140, 40)
    await until(lambda: "q back" in ada.text.splitlines()[39])
    ada.resize(60, 20)
    await ada.see("This one is 60×20")
    ada.press("ctrl+c")
    assert await ada.status() == 0
    await ada.hear("\x1b[?25h\x1b[?1049l")


async def test_split_and_invalid_bytes_are_survived():
    keyboard = Keyboard(1000, Size(80, 24))
    impossible = b"\x1b[99999999999999999999u"
    for piece in (b"\xc3", b"\xa9", b"\xff", impossible, b"\x1b[48;0;0;0;0t\x1b[<0;5;5M", b"x"):
        keyboard.feed(piece)
    got = [await next_event(keyboard) for _ in range(3)]
    assert [getattr(event, "character", None) for event in got] == ["é", None, "x"]
    assert got[1].offset == (4, 4)


async def test_a_paste_arrives_and_a_huge_one_is_cut_short_but_never_typed():
    keyboard = Keyboard(1000, Size(80, 24))
    huge = [b"\x1b[200~", *[b"ed" * 5000] * 20, b"e\x1b[201~"]
    for piece in (b"\x1b[200~CODE\x1b[201~", *huge):
        keyboard.feed(piece)
    await asyncio.sleep(0.2)  # for the rate limit to admit input again
    keyboard.feed(b"x")
    assert (await next_event(keyboard)).text == "CODE"
    assert (await next_event(keyboard)).key == "x"


async def test_a_flood_of_keys_is_slowed_and_cut_short():
    keyboard, began = Keyboard(60, Size(80, 24)), time.monotonic()
    keyboard.feed(KEYS["right"].encode() * 800)
    assert {(await next_event(keyboard)).key for _ in range(100)} == {"right"}
    assert time.monotonic() - began > 0.6
    keyboard.resize(100, 30)
    assert isinstance(await next_event(keyboard), events.Resize)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(keyboard.next_event(), 0.05)


async def test_keys_wait_after_many_redrawings_of_a_large_window():
    keyboard, began = Keyboard(1000, MAX_SIZE), time.monotonic()
    for _ in range(10):
        keyboard.charge_for_redrawing()
    keyboard.feed(b"x")
    await next_event(keyboard)
    assert time.monotonic() - began > 0.3


async def test_a_flood_of_rubbish_leaves_everyone_playing(serve):
    host = await serve(keys_per_second=40)
    ada = await host.script("ada", await host.connect("ada", compression_algs=["none"]))
    bo, began = await host.visit("bo"), time.monotonic()
    ada.send(b"\x1b[B\xfe\x80\x00\x1b[<0;9999;9999M\x1b[<0;9999;9999m" * 20_000)
    unsent = ada.channel.get_write_buffer_size()
    await bo.do("m", "see the profile")
    await until(lambda: ada.channel.get_write_buffer_size() < unsent - 48_000)
    assert time.monotonic() - began > 1  # it is read at 16 KB a second


@pytest.mark.parametrize("how", ["at login", "by request"])
async def test_a_giant_window_is_clamped(serve, how):
    host = await serve()
    size = (65_000, 65_000) if how == "at login" else (80, 24)
    ada = await host.script("ada", term_size=size, expect="")
    await ada.hear(MENU)
    if how == "by request":
        ada.channel.change_terminal_size(65_000, 65_000)
    await until(lambda: host.app("ada").screen.size == MAX_SIZE)


async def test_a_client_that_stops_reading_misses_frames_and_is_repainted(serve):
    host = await serve()
    ada = await host.script("ada", window=4096, term_type="xterm-kitty")
    app, (connection,) = host.app("ada"), host.server.access.connections
    (channel,) = connection._channels.values()
    ada.channel.pause_reading()
    for _ in range(30):
        painted = asyncio.Event()
        app.call_later(app.refresh)
        app.call_later(app.call_after_refresh, painted.set)
        await painted.wait()
    ada.press("g")
    await until(lambda: isinstance(app.screen, PageScreen) and app.screen.size)
    assert 64_000 < channel.get_write_buffer_size() < 90_000
    ada.channel.resume_reading()
    await ada.see("no unfinished game")


async def test_a_client_that_stops_reading_its_socket_is_cut_off(serve):
    host = await serve()
    connection = await host.connect("ada", compression_algs=["none"])
    await host.script("ada", connection, window=1 << 30)
    terminal = host.app("ada")._terminal
    connection._transport.pause_reading()
    await until(lambda: terminal.draw("x" * 500_000) or not host.server.access.connections)
    await host.wait_until_online()


async def test_the_standard_streams_stay_the_servers_own(serve):
    host = await serve()
    streams = sys.stdout, sys.stderr
    ada = await host.script("ada")
    bo = await host.script("bo")
    assert (sys.stdout, sys.stderr) == streams
    for client, remaining in ((ada, ["bo"]), (bo, [])):
        client.press("q")
        await host.wait_until_online(*remaining)
        assert (sys.stdout, sys.stderr) == streams


async def test_nothing_is_saved_or_opened_on_the_server(serve, tmp_path, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", pytest.fail)
    host = await serve()
    ada = await host.script("ada")
    await ada.do("\x10g", "no unfinished game")  # Ctrl+P would open the command palette
    app = host.app("ada")
    app.open_url("about:blank")
    app.deliver_text(io.StringIO("text"), save_directory=tmp_path, save_filename="saved")
    await ada.do("q", MENU)
    assert not (tmp_path / "saved").exists()


async def test_names_stay_text(serve):
    host = await serve()
    marked, linked = "a[/]", "[@click=app.quit]b"
    di, ed = await host.visit("di", user=marked), await host.visit("ed", user=linked)
    await host.seat(di, ed)
    await play_first_turns(host.lobby, host.game)
    await di.see("Turn 3")
    await di.see("[@click")
    await di.do("q", "Game menu", "r", f"{linked} wins", "y", "You resigned")
    await ed.see(f"{marked} resigned")
    await di.do("n", f"waiting for {linked}")
    assert host.lobby.accounts.why_not_name(host.app(marked).session.account, "\x1b[2J")
    assert (await host.lobby.accounts.create(None, "\x1b[2Jx")).name == "?[2Jx"
    assert (await host.lobby.accounts.create(None, "[/]")).name == "Trader"


async def test_what_one_visitor_does_happens_in_the_others_own_app(serve):
    host = await serve()
    ada, bo = await asyncio.gather(host.script("ada"), host.script("bo"))
    await host.seat(ada, bo)
    for name in ("ada", "bo"):
        app = host.app(name)
        assert app.screen.parent is app
        assert app.screen.flow.game.names[app.screen.flow.seat] == name


async def test_a_crash_costs_one_visitor_their_connection_and_nothing_else(serve, caplog):
    host = await serve()
    ada, bo = await asyncio.gather(host.visit("ada"), host.visit("bo"))
    await host.seat(ada, bo)
    host.app("ada").screen.call_later(lambda: 1 / 0)
    await ada.hear("Sorry, something went wrong")
    assert await ada.status() == 1
    assert b"Traceback" not in ada.output
    assert b".py" not in ada.output
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    await bo.see("ada is away")
    await host.visit("ada", expect=TABLE)


async def test_a_link_may_drop_while_a_screen_is_opening(serve):
    host = await serve()
    for keys in ("", "n", "t", "o"):
        connection = await host.connect("ada")
        ada = await host.script("ada", connection, expect=MENU if keys else "")
        ada.press(keys)
        await until(lambda: not keys or len(host.app("ada").screen_stack) > 1)  # noqa: B023
        connection.abort()
        await until(lambda: not host.server.access.connections)
        await host.wait_until_online()


async def test_the_ai_thinks_in_a_worker_which_is_replaced_if_it_dies(serve):
    host = await serve()
    ada = await host.visit("ada")
    before = set(psutil.Process().children())
    await ada.do(*AGAINST_GREEDY)
    match = host.app("ada").screen.flow.match
    await until(lambda: host.lobby.workers._idle)
    started = set(psutil.Process().children()) - before
    (worker,) = [child for child in started if "-m" in child.cmdline()]  # the other is its watchdog
    assert worker.nice() > psutil.Process().nice() or worker.nice() == 19
    worker.send_signal(signal.SIGKILL)
    await until(lambda: not worker.is_running())
    await play(ada, host.app("ada"), moves=15)
    assert match.history[-1].game.turn > 2
    assert sum(step.fallback for step in match.replay.steps) <= 1


@pytest.mark.parametrize("term", ["xterm-kitty", "xterm"])
async def test_drawing_past_the_compositor_gives_the_same_picture(serve, term):
    def picture(display):
        # The colour of a space does not show.
        cells = (display.cells[y][x] for y in range(24) for x in range(80))
        return [(c.bg, c.reverse) if c.data == " " and not c.reverse else c for c in cells]

    host = await serve()
    ada, bo = await host.script("ada", term_type=term), await host.script("bo")
    host.lobby.accounts.rename(host.app("bo").session.account, "商人 bo")
    await host.seat(ada, bo)
    app = host.app("ada")
    app.call_later(app.notify, "This lies over the table.", timeout=600)
    await ada.see("This lies over")
    playing = [
        asyncio.create_task(play(c, host.app(n))) for c, n in ((ada, "ada"), (bo, "商人 bo"))
    ]
    await until(lambda: len(host.game.match.history) > 25)
    for task in playing:
        task.cancel()

    def is_as_if_drawn_afresh():
        afresh = Display((80, 24))
        with app._context():
            update = app.screen._compositor.render_full_update()
        afresh.output += update.render_segments(app.console).encode()
        return picture(ada) == picture(afresh)

    await until(is_as_if_drawn_afresh, lambda: ada.text)


async def test_a_key_at_the_table_costs_little_output(serve):
    host = await serve()
    ada = await host.visit("ada", term="xterm-256color")
    await ada.do(*AGAINST_GREEDY, "right", "┏")
    await ada.look()  # the rest of that frame may still be on its way
    before, prompt = len(ada.output), ada.prompt
    ada.press("right")
    await until(lambda: ada.prompt != prompt)
    assert len(ada.output) - before < 4000


async def test_a_table_that_crashes_as_it_opens_counts_as_left(serve, monkeypatch, caplog):
    host = await serve()
    ada, bo = await asyncio.gather(host.visit("ada"), host.visit("bo"))
    await host.seat(ada, bo)
    await ada.drop()
    await host.wait_until_online("bo")
    with monkeypatch.context() as patch:
        patch.setattr(OnlineTableScreen, "draw", lambda screen: 1 / 0)
        ada = await host.visit("ada", expect="")
        await ada.hear("Sorry, something went wrong")
    assert not host.game.is_present(host.game.names.index("ada"))
    caplog.clear()


async def test_an_arrival_does_not_send_the_screen_again(serve):
    host = await serve()
    ada = await host.script("ada")
    await ada.do("down", "▸g")
    sent = len(ada.output)
    await host.script("bo")
    await ada.see("2 here")
    await ada.do("up", "▸n")
    assert MENU.encode() not in ada.output[sent:]
