"""The climb as a player meets it. benchmarks/climb.py plays whole games, with real kills."""

import shutil

import pytest

from jambo_tui.engine import Game
from jambo_tui.match.setup import Setup
from jambo_tui.progress.log import AppendLog
from jambo_tui.progress.rivals import RIVALS, rival_of
from jambo_tui.text.climb_scenes import ENDING, MEETINGS, PARTINGS
from tests.plain.consoles import NOT_WORDS, run
from tests.progress.test_climb import played
from tests.ui.driving import using
from tests.ui.learn.test_tutorial import SOLUTION, TO_THE_LAST_TURN

TEXT_COLUMN = 27  # at 80 columns, the picture ends here


@pytest.fixture
def short_games(monkeypatch):
    """A game against a rival is dealt in the player's last turn, which ending wins."""

    usual = Setup.opening

    def opening(setup, seed):
        if not any(rival_of(each.opponent) for each in setup.players):
            return usual(setup, seed)
        sides = [{"gold": 60 if each.opponent else 65} for each in setup.players]
        active = int(setup.players[0].opponent is not None)
        return Game.from_position({"players": sides, "active": active, "last_turn": True}, seed)

    monkeypatch.setattr(Setup, "opening", opening)


async def read(user, *scenes):
    """Each must be on the screen in full."""
    for scene in scenes:
        await user.until(scene.title)
        shown = " ".join(" ".join(line[TEXT_COLUMN:] for line in user.lines).split())
        assert " ".join(scene.paragraphs) in shown
        assert any("▸" in line for line in user.lines)
        await user.press("enter")


async def win(user):
    await user.until("LAST TURN")
    await user.press("e")
    await user.until(lambda: "Watch the replay" in user.text or "enter" in user.text)
    if "Watch the replay" not in user.text:
        await user.press("enter")
    await user.until("Watch the replay")


async def climb(user, rivals):
    for rival in rivals:
        await win(user)
        assert "for the win" in user.text
        await user.press("enter")
        following = [MEETINGS[each.name] for each in RIVALS[RIVALS.index(rival) + 1 :][:1]]
        await read(user, PARTINGS[rival.name], *following)


async def test_from_the_tutorial_to_the_ending_across_kills(tmp_path, short_games, monkeypatch):
    """A kill leaves the files as they are at that moment, so each start is from such a copy."""
    first, second, third = (tmp_path / name for name in ("first", "second", "third"))
    async with using(first) as user:
        await user.press(*TO_THE_LAST_TURN, *SOLUTION, "enter")
        await read(user, MEETINGS["Pili"])
        await climb(user, RIVALS[:3])
        await user.until("LAST TURN")
        shutil.copytree(first, second)  # in the middle of a game
    async with using(second) as user:
        await user.press("c")
        await user.until("Baraka")
        if "LAST TURN" not in user.text:
            await user.press("enter")
        await climb(user, RIVALS[3:5])
        append = AppendLog.append

        def killed_first(log, *entries, **options):
            if entries and not third.exists():
                shutil.copytree(second, third)  # after the last move, and before its result
            return append(log, *entries, **options)

        monkeypatch.setattr(AppendLog, "append", killed_first)
        await win(user)
    async with using(third) as user:
        await user.press("v")
        await user.until("7 of 24 stars")
        await user.press("enter")
        await read(user, MEETINGS["Faraji"])
        await climb(user, RIVALS[6:])
        await read(user, *ENDING)
        await user.until("9 of 24 stars")
        assert "next for you" not in user.text
        await user.press("t")
        await user.until("The last hour")
        await user.press("enter")
        await win(user)
        assert "A new star, for the trial!" in user.text


async def test_a_person_in_plain_reads_the_scenes_and_the_ending(tmp_path, short_games):
    for rival in RIVALS[:-2]:
        played(tmp_path / "replays", rival)
    lines = ["rivals", "faraji", "end", "meet", "1", "play", "end", "ending", "1", "1", "1"]
    console = await run(lines)
    scenes = [MEETINGS["Faraji"], PARTINGS["Faraji"], MEETINGS["Imani"], PARTINGS["Imani"], *ENDING]
    assert all(console.text.count(text) == 1 for each in scenes for text in each.paragraphs)
    assert "A new star, for the win! You have 1 of 3 stars from Faraji." in console.text
    assert "Still to do: gain 18 gold in a single turn (this time: " in console.text
    assert "The end. You have 9 of 24 stars." in console.replies[-1]
    assert not NOT_WORDS.search(console.text)


async def test_a_program_gets_no_scene(short_games):
    console = await run(["rivals", "pili", "end", "play next"], is_interactive=False)
    assert "You play Hamisi" in console.replies[-1]
    assert "mango" not in console.text
    assert "carpenter" not in console.text


async def test_a_locked_rival_plays_but_keeps_their_trial_and_story(short_games):
    replies = (await run(["trial/juma", "story/juma", "rivals", "juma", "end"])).replies
    assert all("Juma is locked until you beat Neema." in reply for reply in replies[1:3])
    assert "a game earns no star" in replies[4]
    assert "Your rating rises" in replies[5]
    assert "Juma was locked, so there is no star, but you skip ahead." in replies[5]
    assert "meet Faraji" in replies[5]


@pytest.mark.parametrize(("presses", "first"), [(1, "You"), (2, "Pili")])
async def test_choosing_who_starts_does_not_skip_the_meeting(tmp_path, presses, first):
    async with using(tmp_path, size=(160, 45)) as user:
        await user.press("n", *"b" * presses, "enter")
        await user.until(MEETINGS["Pili"].title)
        assert "random" not in user.text
        await user.press("enter")
        await user.until("Your turn")
        await user.press("i")
        await user.until(f"Turn 1: {first}")
