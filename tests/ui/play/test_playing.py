import asyncio
import random

import pytest
from textual import events

from jambo_tui.match.setup import Setup, ai_player
from jambo_tui.replay import load
from tests.builds import compiled_only
from tests.ui.driving import game, position, using

TRADER = {"hand": "tea-tea-silk fruit-fruit-fruit well", "wares": "tea tea silk"}


def moves(user):
    return [step.move for step in user.replay.steps]


def is_asked(user):
    return "enter" in user.lines[-1] or "See the result" in user.text


@pytest.mark.parametrize(
    "opponent", ["dummy", "greedy", pytest.param("mcts:30", marks=compiled_only)]
)
async def test_a_whole_game_by_keys(tmp_path, opponent):
    keys = random.Random(1)
    async with using(tmp_path, game(opponent, seed=3), real_workers=True) as user:
        while "Rematch" not in user.text:
            await user.until(lambda: is_asked(user))
            await user.press(keys.choice(["enter"] * 6 + ["right", "down", "p"]))
        replay = user.replay
        gold = [player.gold for player in replay.game_after().view(None).players]
        assert replay.finished
        assert f"{gold[replay.winner]} to {gold[1 - replay.winner]}" in user.text
        assert not any(step.fallback for step in replay.steps)


async def test_a_new_game_from_the_menu(tmp_path):
    async with using(tmp_path) as user:
        await user.press("n")
        await user.click("Other AIs")
        await user.click("Greedy")
        await user.press("b", "s")
        await user.type("x7")
        await user.press("enter")
        assert "'x7' is not a whole number" in user.text
        await user.press("home", "delete", "enter")
        await user.until("Your turn")
        header = user.replay.header
        assert (header.seed, [player.name for player in header.players]) == (7, ["Ada", "Greedy"])


async def test_the_selected_card_tells_each_outcome_or_why_not(tmp_path):
    async with using(tmp_path, game(position=position(TRADER, wise_men=1))) as user:
        await user.press("2")
        assert "Sell: +13 gold, to 33 (Wise Man included)" in user.text
        assert "Buy: -4 gold, to 16 (fee and Wise Man included); fills your stands" in user.text
        await user.press("1", "s")
        assert "Sell: needs 3 more fruit" in user.text
        assert moves(user) == []


async def test_a_drawn_card_is_marked_and_owned_wares_are_ticked(tmp_path):
    async with using(tmp_path, game(position=position(TRADER, deck="parrot"))) as user:
        await user.press("enter", "enter")
        assert moves(user) == ["draw", "keep parrot"]
        assert user.text.count("new") == 1
        assert user.text.count("✓") == 3


async def test_undo_takes_back_a_sale_but_not_a_card_that_was_seen(tmp_path):
    start = position(TRADER, {"hand": "guard"}, deck="parrot")
    async with using(tmp_path, game(position=start)) as user:
        await user.press("d", "x", "2", "s")
        await user.until("31 gold")
        await user.until("u undo")
        await user.press("u")
        assert "31 gold" not in user.text
        await user.press("u", "u")
        assert moves(user) == ["draw"]
        assert "Nothing to take back" in user.notices[-1]


async def test_escape_backs_out_of_a_half_played_card(tmp_path):
    start = position({"hand": "shaman", "wares": "tea silk"})
    async with using(tmp_path, game(position=start)) as user:
        await user.press("1", "enter", "3")
        assert moves(user) == ["play shaman", "return tea"]
        await user.press("escape")
        assert moves(user) == []
        assert "5 actions left" in user.text


async def test_a_choice_with_one_answer_is_made_and_logged_but_end_is_not(tmp_path):
    start = position({"utilities": "drums", "wares": "tea"}, actions=1, phase="playing")
    async with using(tmp_path, game(position=start)) as user:
        await user.press("x", "enter")
        assert moves(user) == ["use drums", "return tea"]
        assert "You return TEA" in user.text
        assert "Nothing more to do" in user.text


async def test_ending_with_a_sale_in_hand_asks_first_and_defaults_to_no(tmp_path):
    async with using(tmp_path, game(position=position(TRADER))) as user:
        await user.press("e")
        assert "You could still sell" in user.text
        await user.press("enter")
        assert moves(user) == []
        await user.press("e", "y")
        assert moves(user)[0] == "end"


async def test_confirmations_can_be_off(tmp_path):
    async with using(tmp_path, game(position=position(TRADER)), confirmations=False) as user:
        await user.press("e")
        assert moves(user)[0] == "end"


async def test_the_dummy_plays_card_by_card_and_can_be_hurried(tmp_path):
    start = position(them={"hand": "wise-man well ape"}, variant="solo", default_ware="salt")
    async with using(tmp_path, game("dummy", start)) as user:
        user.app.session.change_settings(pace="slow")
        await user.press("e")
        await user.until("Dummy flips Wise Man")
        assert "Rule:" in user.text
        assert "Set aside Well" not in user.text
        await user.press("space")
        await user.until("Your turn")
        assert "Set aside Well" in user.text


async def test_keys_meant_for_the_opponents_turn_answer_nothing(tmp_path):
    start = position(them={"hand": "wise-man"}, variant="solo", default_ware="salt")
    async with using(tmp_path, game("dummy", start)) as user:
        early = [events.Key(key, None) for key in ("enter", "e", "d")]
        await user.press("e")
        await user.until("Turn 3")
        for key in early:
            user.send(key, after=0)
        await user.rest()
        assert moves(user) == ["end", "flip", "end"]


async def test_the_rain_maker_can_be_told_to_stop_asking_for_a_turn(tmp_path):
    dummy = {"hand": "tea-tea-silk hide-hide-hide salt-salt-salt"}
    start = position({"hand": "rain-maker"}, dummy, variant="solo", default_ware="salt", active=1)
    start["deck"] = ["fruit-fruit-fruit"] * 2 + ["tea-tea-tea"]
    async with using(tmp_path, game("dummy", start)) as user:
        await user.until("stop asking")
        await user.press("a")
        await user.until("Your turn")
        assert moves(user) == ["flip", "pass"] * 3 + ["end"]
        await user.press("e")
        await user.until("stop asking")


async def test_a_bid_that_is_too_high_is_refused_and_not_changed(tmp_path):
    async with using(tmp_path, game(position=position({"hand": "arabian-merchant"}))) as user:
        await user.press("1", "enter", "4", "5", "b")
        assert "Bid 45? Only 1 to 20" in user.text
        assert moves(user) == ["play arabian-merchant"]
        await user.press("4", "b")
        assert moves(user)[1] == "bid 4"


async def test_an_animal_is_explained_from_the_side_that_it_is_played_against(tmp_path):
    start = position({"hand": "elephant", "wares": "tea"}, {"hand": "guard"})
    async with using(tmp_path, game("human", start)) as user:
        await user.press("enter", "enter", "1")
        assert "Pool both players' wares" in user.text
        await user.press("enter", "enter", "enter")
        assert "All wares are pooled" in user.text


async def test_the_last_turn_is_announced_and_the_result_explained(tmp_path):
    start = position(TRADER | {"gold": 50}, {"gold": 62}, last_turn=True)
    async with using(tmp_path, game(position=start)) as user:
        assert "LAST TURN: you need 62 gold to win" in user.text
        assert "End the turn: +1 gold, to 51, and lose" in user.text
        await user.press("2", "s")
        await user.until("to 62, and win")
        await user.press("e")
        await user.until("You win, 62 to 62")
        assert "a tie goes to whoever had the last turn" in user.text


async def test_resigning_asks_first_and_a_rematch_swaps_the_seats(tmp_path):
    async with using(tmp_path, game()) as user:
        await user.press("q", "r", "enter")
        assert not user.replay.finished
        await user.press("q", "r", "y")
        await user.until("You resigned")
        assert user.replay.winner == 1
        await user.press("n")
        await user.until("q menu")
        games = [load(path) for path in user.app.session.home.replays.glob("*.jambo")]
        assert {replay.players[0].name for replay in games} == {"Ada", "Greedy"}


async def test_a_disk_that_cannot_be_written_does_not_stop_the_game(tmp_path):
    (tmp_path / "replays").write_text("in the way")
    async with using(tmp_path, game()) as user:
        await user.press("d", "k")
        assert "4 actions left" in user.text
        assert [notice for notice in user.notices if "is not being saved" in notice]


async def test_the_log_scrolls(tmp_path):
    async with using(tmp_path, game("dummy")) as user:
        for turn in (3, 5):
            await user.press("e")
            while f"Turn {turn}: You" not in user.text:
                await user.press("n")  # to any reaction
        assert "Turn 1: You" not in user.text
        await user.press(*["left_square_bracket"] * 12)
        assert "Turn 1: You" in user.text


async def test_two_ais_can_be_watched_and_paused(tmp_path):
    async with using(tmp_path, pace="fast") as user:
        await user.press("w", "2", "enter")
        await user.until("Turn 1")
        await user.press("space")
        paused = user.text
        await asyncio.sleep(0.5)
        assert "Paused" in paused
        assert user.text == paused
        await user.press("plus", "space")
        await user.until("The game is over")


async def test_a_watcher_can_be_shown_a_hand_but_never_the_dummys_stack(tmp_path):
    start = position({"hand": "snake"}, {"hand": "lion"}, variant="solo", default_ware="salt")
    setup = Setup((ai_player("random"), ai_player("dummy")), 1, start)

    def watch_paused(session):
        session.start(setup)
        session.soon(lambda: session.ui.screen.press("space"))  # before the first move is shown

    async with using(tmp_path, watch_paused) as user:
        shown = []
        for _ in range(3):
            await user.press("s")
            shown.append({"Snake", "Lion"} & set(user.text.split()))
        assert shown == [{"Snake"}, set(), {"Snake"}]


async def test_an_arrow_leads_back_from_the_opponents_only_utility(tmp_path):
    start = position({"hand": "tea-tea-silk", "wares": "tea tea silk"}, {"utilities": "well"})
    async with using(tmp_path, game(position=start)) as user:
        await user.press("tab")
        assert "b Buy" not in user.text
        await user.press("right")
        assert "b Buy" in user.text
