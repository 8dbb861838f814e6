from typing import get_args

import pytest
from textual import events

from jambo_tui.app.game import Result
from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.paths import SAMPLE_REPLAYS
from jambo_tui.replay import Cursor, Player, Reason, load
from jambo_tui.replay.transcript import names_of
from jambo_tui.text.story import story
from jambo_tui.ui import result
from tests.cli.test_play import jambo
from tests.ui.driving import game, position, using

LAST_TURN = position(them={"gold": 61}, last_turn=True, actions=0, phase="playing")


def showing(recorder):
    return lambda session: session.open(Result(session, recorder.replay, None, None))


def given_up(folder, first, second, reason):
    recorder = Setup((ai_player(first), ai_player(second)), 1).deal(folder)
    recorder.resign(0, reason)
    recorder.close()
    return recorder


@pytest.mark.parametrize("reason", get_args(Reason))
async def test_the_screen_and_the_record_give_the_same_reason(tmp_path, reason):
    recorder = given_up(tmp_path, "random", "greedy", reason)
    _, record = jambo("replay", recorder.path, "--text")
    headline, why = record.splitlines()[-1].split(": ")
    async with using(tmp_path, showing(recorder)) as user:
        assert {headline, why} <= {line.strip() for line in user.lines}


async def test_two_players_of_one_name_are_told_apart(tmp_path):
    async with using(tmp_path, showing(given_up(None, "greedy", "greedy", "resigned"))) as user:
        assert "Greedy 2 wins" in user.text
        assert "Greedy 1 resigned" in user.text


@pytest.mark.parametrize(("after", "shown"), [(0, "Rematch"), (600, "whole log")])
async def test_enter_pressed_before_it_opens_does_not_close_it(tmp_path, after, shown):
    async with using(tmp_path, game(position=LAST_TURN)) as user:
        second = events.Key("enter", None)
        await user.press("enter")
        await user.until("Rematch")
        user.send(second, after)
        await user.rest()
        await user.rest()
        assert shown in user.text


async def test_a_position_in_its_last_turn_has_no_turn_before(tmp_path):
    async with using(tmp_path, game(position=LAST_TURN)) as user:
        await user.press("enter")
        await user.until("Greedy had 61 gold,")


SAMPLE = load(SAMPLE_REPLAYS / "against-mcts.jambo")


async def test_the_story_and_the_chart_show_at_every_size_and_the_ledger_where_it_fits(tmp_path):
    told = story(Cursor(SAMPLE).moments, names_of(SAMPLE), 0)
    assert len(told) == 3
    async with using(
        tmp_path, lambda session: session.open(Result(session, SAMPLE, 0, None))
    ) as user:
        for width, height in ((80, 24), (100, 30), (200, 55), (80, 55), (200, 24)):
            await user.resize(width, height)
            has_room = width >= 100 and height >= 30
            await user.until(lambda room=has_room: ("At the end" in user.text) == room)
            assert set(told) <= {line.strip() for line in user.lines}
            for text in ("Gold", "turn 1", "with the seats swapped", "won and lost", "Main menu"):
                assert text in user.text


def ending(winner, you):
    recorder = Setup((Player("Ada"), ai_player("greedy")), 1).deal(None)
    recorder.resign(1 - winner, "resigned")
    return lambda session: session.open(Result(session, recorder.replay, you, None))


def has_coins(user):
    return "●" in user.text or "•" in user.text


@pytest.mark.parametrize("key", ["enter", "x"])
async def test_any_key_skips_the_coins_of_a_win_and_the_result_stays(tmp_path, monkeypatch, key):
    monkeypatch.setattr(result, "_FRAMES_IN_THE_AIR", 100_000)  # however slow the machine is
    monkeypatch.setattr(result, "_FRAMES", 100_000)
    async with using(tmp_path, ending(winner=0, you=0), pace="normal") as user:
        await user.until(lambda: has_coins(user))
        await user.press(key)
        assert not has_coins(user)
        assert "You win" in user.text
        await user.press("enter")
        await user.until("Play Pili")


async def test_the_coins_end_by_themselves(tmp_path):
    async with using(tmp_path, ending(winner=0, you=0), pace="normal") as user:
        await user.until(lambda: not user.app.screen.query_one(result.AnimatedChart).is_playing)
        assert not has_coins(user)


@pytest.mark.parametrize(("winner", "pace"), [(1, "normal"), (0, "instant")])
async def test_a_loss_or_the_instant_pace_has_no_coins(tmp_path, winner, pace):
    async with using(tmp_path, ending(winner, you=0), pace=pace) as user:
        await user.press("enter")
        await user.until("whole log" if winner else "Play Pili")  # a rematch, or the next rival


async def test_a_game_against_the_dummy_shows_its_score(tmp_path):
    start = position({"gold": 3}, {"gold": 52}, variant="solo", default_ware="tea", last_turn=True)
    async with using(tmp_path, game("dummy", start)) as user:
        await user.press("e")
        await user.until("Score: ")
        assert "Main menu" in user.text
