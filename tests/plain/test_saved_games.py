"""The lists of saved games, the viewer, the review and watching two AIs, as lines."""

import os
import re

import pytest
from click.testing import CliRunner

from benchmarks.support.games import ANA, BEN, record, whole_game
from jambo_tui.cli import main
from jambo_tui.paths import Home
from jambo_tui.replay import Cursor, Player, load
from tests.coach.positions import small_budgets
from tests.plain.consoles import NOT_WORDS, choices_in, run, saved
from tests.progress.games import finished
from tests.ui.replays.test_viewer import DRAWING, SECRET
from tests.ui.review.test_review import thrown_away

__all__ = ["small_budgets"]


@pytest.fixture
def folder():
    return Home.of_user().replays


def address(recorder, page="replays"):
    return f"{page}/{recorder.path.stem}"


def move(reply):
    return int(re.search(r"Move (\d+) of", reply)[1])


@pytest.mark.parametrize("is_interactive", [True, False])
@pytest.mark.parametrize("number", [1, 20])
async def test_continue_numbers_the_games_played_last_first(folder, number, is_interactive):
    for age in range(1, 21):
        path = record(folder, [], players=(ANA, Player(f"Age {age}", "greedy"))).path
        os.utime(path, (1000 - age, 1000 - age))
    record(folder, [], kind="hotseat", players=(ANA, BEN))
    console = await run(["continue", str(number)], is_interactive=is_interactive)
    assert "two people at one keyboard needs the full screen" in console.replies[1]
    assert f"You play Age {number}," in console.replies[2]


async def test_a_number_that_is_not_listed_chooses_nothing(folder):
    record(folder, [])
    console = await run(["continue", "4", "9"])
    assert all("is not a choice" in reply for reply in console.replies[2:])


async def test_with_nothing_to_continue_the_menu_asks_again():
    console = await run(["continue"], is_interactive=False)
    assert "No unfinished games" in console.replies[1]
    assert choices_in(console.replies[1]) == choices_in(console.replies[0])


async def test_a_game_at_one_keyboard_is_not_continued_from_the_replays(folder):
    record(folder, [], kind="hotseat", players=(ANA, BEN))
    console = await run(["replays", "continue 1"])
    assert console.replies[2].startswith("A game between two people at one keyboard needs")


async def test_an_opponent_that_is_gone_is_replaced(folder):
    record(folder, [], players=(ANA, Player("Oracle", "oracle")))
    console = await run(["continue", "1", "greedy"])
    assert "Oracle is no longer installed" in console.replies[2]
    assert saved().players[1].opponent == "greedy"


async def test_a_filtered_game_is_deleted_after_a_warning(folder):
    gone = record(folder, whole_game(1), seed=1, players=(ANA, Player("Gone", "greedy"))).path
    kept = record(folder, []).path
    console = await run(["replays", "filter gone", "delete 1", "no", "delete 1", "yes"])
    assert "statistics and best scores stay" in console.replies[3]
    assert "Gone" in console.replies[4]
    assert "No game fits" in console.replies[6]
    assert (gone.exists(), kept.exists()) == (False, True)


async def test_the_viewer_goes_by_move_by_turn_and_to_either_end(folder):
    recorder = record(folder, whole_game(1), seed=1)
    cursor = Cursor(recorder.replay)
    steps = [
        ("n", 1),
        ("", cursor.start_of(2)),
        ("next turn", cursor.start_of(3)),
        ("b", cursor.start_of(3) - 1),
        ("p", cursor.start_of(2)),
        ("turn 12", cursor.start_of(12)),
        ("last", cursor.last),
        ("first", 0),
    ]
    console = await run([address(recorder), *(line for line, _ in steps), "turn x"])
    assert [move(reply) for reply in console.replies[2:-1]] == [number for _, number in steps]
    assert "Taken back" not in console.text
    assert max(reply.count("Turn ") for reply in console.replies) == 1
    assert console.replies[-1].startswith(f"A turn is a number from 1 to {cursor.turns}.")


async def test_enter_tells_a_whole_game_once_and_in_words(folder):
    recorder = record(folder, whole_game(1), seed=1)
    turns = Cursor(recorder.replay).turns
    console = await run([address(recorder), *[""] * turns, "log all", "", "table", "help"])
    told = "".join(console.replies[1 : turns + 2]).splitlines()
    *log, _result, _prompt = console.replies[turns + 2].splitlines()
    assert [line for line in told if line in log] == log
    assert "wins with" in console.replies[turns + 1]
    assert console.replies[turns + 3].startswith("That was the last move.")
    assert "Gold: Ana" in console.replies[turns + 4]
    assert not NOT_WORDS.findall(console.text)


@pytest.mark.parametrize("word", ["side", "open"])
async def test_an_unfinished_game_keeps_its_secrets_until_confirmed(folder, word):
    recorder = record(folder, DRAWING, position=SECRET)
    looking = ["table", "opponent", "hand", "log all"]
    console = await run([address(recorder), "last", word, "no", *looking, word, "yes", "table"])
    assert not re.search("Psychic|Dancer", "".join(console.replies[:-2]))
    assert "Psychic" in console.replies[-1]


async def test_playing_from_here_begins_a_new_game(folder):
    recorder = record(folder, whole_game(1), seed=1)
    console = await run([address(recorder), "turn 3", "play from here", "random"])
    (fork,) = set(folder.glob("*.jambo")) - {recorder.path}
    assert load(fork).game_after().turn == 3
    assert "You play Random" in console.replies[-1]


@pytest.mark.parametrize("line", ["replays/nothing", "reviews/..", "replays/\0"])
async def test_an_unknown_replay_is_refused(line):
    assert "There is no such replay." in (await run([line])).replies[1]


@pytest.mark.parametrize("arguments", [["replay", "--plain"], ["--plain", "replay"]])
def test_the_command_steps_through_a_file(tmp_path, arguments):
    (tmp_path / "lines").write_text("last\n")
    path = record(tmp_path, DRAWING, position=SECRET).path
    with (tmp_path / "lines").open("rb") as lines:
        result = CliRunner().invoke(main, [*arguments, str(path)], input=lines)
    assert "Move 4 of 4" in result.stdout


async def test_a_review_leads_to_the_mistake_a_retry_and_a_new_game(folder):
    original = thrown_away(folder.parent)
    lines = ["side", "side", "replay", "next mistake", "retry", "end", "try again", "sell"]
    lines = [address(original, "reviews"), *lines, "play on"]
    console = await run(lines, is_interactive=False)
    _, overview, other_side, _, _, mistake, _, wrong, _, right, _ = console.replies
    for text in ("The key moment", "Accuracy: Ana", "Your chance to win", "1. turn"):
        assert text in overview
    assert "This is Greedy's side" in other_side
    assert "Your blunder: 100 percent to 0 percent" in mistake
    assert "That wins the game" in mistake
    assert "That is a blunder" in wrong
    assert "Well done" in right
    assert not NOT_WORDS.search("".join(console.replies[:-1]))
    (fork,) = set(folder.glob("*.jambo")) - {original.path}
    assert [step.move for step in load(fork).steps] == ["play well", "sell tea-tea-tea"]


async def test_a_person_can_cancel_a_review(folder):
    record(folder, whole_game(1), seed=1)
    console = await run(["replays", "review 1", "cancel"])
    assert "The coach is reviewing the game" in console.replies[2]
    assert "Type a number to watch" in console.replies[3]
    assert not list(Home.of_user().reviews.glob("*"))


async def test_a_person_follows_two_ais_turn_by_turn_and_can_show_a_hand():
    console = await run(["watch", "greedy", "random", "", "show", "", "back"])
    *_, start, first, shown, second, left = console.replies
    assert [re.findall(r"Turn (\d)", each) for each in (start, first, shown, second)] == [
        ["1"],
        ["2"],
        [],
        ["3"],
    ]
    assert "Greedy ends the turn" in first
    assert "holds" not in first
    assert "Greedy holds" in shown
    assert "Jambo menu" in left


async def test_a_program_gets_the_whole_game_of_two_ais():
    console = await run(["watch", "greedy", "greedy"], is_interactive=False)
    assert console.replies[3].count("ends the turn") == Cursor(saved()).turns
    assert console.replies[3].count("Your choice?") == 1
    assert "rematch" in choices_in(console.replies[3])


async def test_the_chance_against_a_rival_is_said_in_words(folder):
    for number in range(20):
        finished(folder, wins=number % 2)
    console = await run(["rivals", "zawadi"])
    assert re.search(r"Your chance against Zawadi is about \d+ percent\.", console.replies[2])
