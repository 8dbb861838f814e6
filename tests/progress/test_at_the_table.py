"""The player is asked before anything makes a game unrated, in both interfaces."""

import pytest

from jambo_tui.app.viewer import Viewer
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.progress import rated_games
from jambo_tui.progress.record import load_record
from jambo_tui.replay import load
from jambo_tui.replay.library import summarize
from tests.plain.consoles import run
from tests.progress.games import finished, nearly_over, paused
from tests.ui.driving import using

ASKED = "Make this game unrated?"
HAND = {"hand": ["well", "shaman"], "wares": ["tea", "silk"]}


async def spoken(folder, lines, **settings):
    recorder = nearly_over(folder, me=HAND)
    return await run(lines, lambda app: app.play(recorder), **settings)


async def test_help_is_asked_for_first(home, folder):
    lines = ["hint"]
    declined = await spoken(folder, [*lines, "keep it", "end"])
    assert "Rated game." in declined.replies[0]
    assert ASKED in declined.replies[len(lines)]
    assert "Your rating rises by" in declined.text
    assert "Play next: " in declined.text
    accepted = await spoken(folder, [*lines, "y", *lines, "end"])
    assert accepted.text.count(ASKED) == 1
    assert "Unrated: you " in accepted.replies[len(lines) + 1]
    assert "This game was unrated" in accepted.text
    assert len(load_record(home).history) == 1


@pytest.mark.parametrize(("answer", "told"), [("n", "Your rating rises"), ("y", "the tutor helps")])
async def test_the_tutor_is_asked_for_once(folder, answer, told):
    console = await spoken(folder, ["play well", answer, "end"], tutor=True)
    assert console.text.count(ASKED) == 1
    assert told in console.replies[-1]


@pytest.mark.parametrize(
    "lines", [["play shaman", "back"], ["play shaman", "undo"], ["play well", "undo"]]
)
async def test_taking_back_what_revealed_nothing_is_no_help(folder, lines):
    console = await spoken(folder, [*lines, "end"])
    assert "Taken back" in console.text
    assert ASKED not in console.text
    assert "Your rating rises" in console.text


async def test_resigning_loses(folder):
    console = await spoken(folder, ["resign", "y"])
    assert "counts as a loss" in console.replies[1]
    assert "Your rating falls by" in console.replies[2]


async def test_a_game_that_cannot_be_saved_is_unrated():
    assert "Unrated: it is not saved." in (await spoken(None, [])).text


async def test_the_label_says_why_not():
    for opponent, seed, label in [
        ("greedy", 7, "seed or position"),
        ("dummy", None, "a solo game"),
    ]:
        players = lambda app, name=opponent: (app.player, ai_player(name))  # noqa: E731
        console = await run([], lambda app, s=seed, p=players: app.start(Setup(p(app), s)))
        assert f"Unrated: {label}." in console.text


async def test_from_the_table_to_the_result_the_next_rival_and_the_chart(home, folder):
    finished(folder)
    async with using(home.data, lambda app: app.play(nearly_over(folder))) as user:
        await user.until("Rated game")
        await user.press("h")
        assert ASKED in user.text
        await user.press("enter", "e")
        await user.until("Your rating rises by")
        record = load_record(home)
        assert f"to {record.rating.points} (provisional)" in user.text
        assert f"{record.next_rival.name}, rated" in user.text
        await user.press("q", "i")
        await user.until(f"Rating {record.rating.points}? ± {record.rating.margin} · 2 rated")
        await user.until("Your rating")
        await user.press("n")
        await user.until("Play Pili")
        await user.press("enter")
        await user.until("Rated game")
        assert record.next_rival.name in user.lines[0]


@pytest.mark.parametrize(("key", "accept"), [("a", "y"), ("s", "y"), ("p", "1")])
async def test_the_viewer_asks_before_it_helps(home, folder, key, accept):
    path = paused(folder).path
    async with using(
        home.data, lambda session: session.open(Viewer(session, load(path), path))
    ) as user:
        await user.press(key)
        assert "unrated" in user.text
        await user.press("escape")
        assert rated_games.can_gain(summarize(path))
        await user.press(key, accept)
        assert not rated_games.can_gain(summarize(path))
