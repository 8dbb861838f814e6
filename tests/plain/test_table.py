import pytest

from jambo_tui.engine.core.ruleset import Ruleset
from jambo_tui.opponents import OpponentError
from jambo_tui.plain.words import spoken
from jambo_tui.text import notation
from jambo_tui.text.notation import parse_markup
from tests.cli.test_play import jambo
from tests.coach.positions import SILK_WINS, small_budgets
from tests.engine.rulesets import registered
from tests.plain.consoles import NOT_WORDS, choices_in, moves, play, position, run, saved

__all__ = ["small_budgets"]

SALE = position({"hand": ["tea-tea-silk", "hide-hide-tea"], "wares": ["tea", "tea", "silk"]})


@pytest.mark.parametrize(
    "line",
    [
        *("sell", "Sell Tea-Tea-Silk.", "sell silk, tea, tea", "\ufeffsell tea", "４"),
        "4. sell tea-tea-silk",
    ],
)
async def test_a_move_as_people_type_it(line):
    console = await play([line], SALE)
    assert moves() == ["sell tea-tea-silk"]
    assert "You sell tea-tea-silk: plus 11 gold." in console.replies[1]


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("buy", "Which one? buy "),
        ("sell hide hide tea", "Cannot sell hide-hide-tea: needs 2 more hide."),
        ("6", '"6" is not a choice. Type a number from 1 to 5'),
        ("\ufffd1", "not UTF-8"),
        ("1" + " " * 1000, "too long"),
        ("rain maker", "Rain Maker, person: "),
        ("rules auctions", "you raise in turn"),
        ("undo", "Nothing to take back"),
    ],
)
async def test_a_line_that_is_no_answer_gets_a_reason_and_not_the_list_again(line, reply):
    console = await play([line], SALE)
    assert reply in console.replies[1]
    assert not choices_in(console.replies[1])
    assert moves() == []


async def test_a_person_hears_what_a_move_brings_and_a_program_only_its_text():
    console = await play(["details", ""], SALE)
    assert "sell tea-tea-silk: plus 11 gold, to 31" in choices_in(console.replies[0])
    assert "sell tea-tea-silk" in choices_in(console.replies[2])


async def test_undo_says_what_it_takes_back():
    console = await play(["sell", "undo"], SALE)
    assert console.replies[2].startswith("Taken back: You sell tea-tea-silk")
    assert choices_in(console.replies[2]) == choices_in(console.replies[0])
    assert moves() == []


async def test_back_leaves_a_half_played_card():
    await play(["play basket maker", "back"], position({"hand": ["basket-maker"]}))
    assert moves() == []


async def test_bids_are_one_range():
    auction = position({"hand": ["arabian-merchant"]})
    console = await play(["play arabian-merchant", "bid 21", "7", "bid 7"], auction)
    assert "You may bid 1 to 20" in console.replies[1]
    assert [choice.split(":")[0] for choice in choices_in(console.replies[1])] == ["bid 1", "pass"]
    assert "bid 1 to 20, or pass" in console.replies[2]
    assert "type bid 7" in console.replies[3]
    assert moves()[:2] == ["play arabian-merchant", "bid 7"]


async def test_ending_with_a_sale_left_asks_a_person_but_not_a_program():
    console = await play(["end", "n", "end", "yes"], SALE)
    assert "You could still sell tea-tea-silk." in console.replies[1]
    assert "You end the turn" not in console.replies[2]
    assert "You end the turn" in console.replies[4]
    assert "You end the turn" in (await play(["end"], SALE, is_interactive=False)).replies[1]


async def test_a_hinted_plan_can_be_stepped_through_without_playing_it():
    console = await play(["step", "hint", "step", "next", "next", "done", "gold"], SILK_WINS)
    _, early, hint, _, _, second, _, gold = console.replies
    assert "Ask for a hint first." in early
    assert "and win. It ends on 61 gold, 0 cards, 0 wares." in hint
    assert "Type step" in hint
    assert "You have 50 gold, 1 card, 3 wares" in second
    assert "Next: sell silk-silk-salt." in second
    assert "Gold: you 52" in gold
    assert not NOT_WORDS.search(console.text)
    assert moves() == []


async def test_a_hint_is_said_and_the_next_line_is_a_move():
    console = await play(["hint", "sell"], SALE)
    assert "percent" in console.replies[1]
    assert not NOT_WORDS.search(console.text)
    assert (saved().hints, moves()) == (1, ["sell tea-tea-silk"])


async def test_the_tutor_warns():
    own = {"gold": 50, "hand": ["tea-tea-silk"], "wares": ["tea", "tea", "silk"]}
    last_chance = position(own, {"gold": 60}, last_turn=True)
    console = await play(["end", "think", "sell"], last_chance, tutor=True, confirmations=False)
    assert "Tutor: that looks like a blunder" in console.replies[1]
    assert moves() == ["sell tea-tea-silk"]


async def test_the_recap_and_the_race_are_said_once():
    own = {"gold": 52, "hand": ["well"], "wares": ["tea"]}
    console = await play(["play well"], position(own))
    assert "To 60 gold: you need 8" in console.replies[0]
    assert "To 60 gold" not in console.replies[1]
    console = await play(["end", "draw", "keep"], opponent="dummy")
    assert console.text.count("In short: ") == console.replies[1].count("In short: ") == 1


async def test_an_offer_says_what_it_would_do_for_the_hand():
    own = {"hand": ["tea-tea-silk", "basket-maker"], "wares": ["silk"]}
    console = await play(["play basket maker"], position(own))
    assert "take tea: take 2 tea; completes tea-tea-silk, sells for 11" in console.replies[1]


async def test_resigning_asks_first():
    console = await play(["resign", "1", "resign", "resign", "never read"])
    assert "wins" not in console.replies[2]
    assert "You resigned" in console.replies[-1]
    assert len(console.replies) == 5
    assert saved().winner == 1


async def test_the_menu_starts_a_game_and_continues_it():
    lines = ["continue", "new", "dummy", "draw", "menu", "continue", "1", "keep", "quit"]
    console = await run(lines)
    assert "No unfinished game" in console.replies[1]
    assert choices_in(console.replies[6])[0].startswith("Dummy, turn 1")
    assert [move.split()[0] for move in moves()] == ["draw", "keep"]


async def test_a_name_cannot_pass_for_a_choice(monkeypatch):
    monkeypatch.setattr("jambo_tui.match.setup.title_of", lambda _: "9. end")
    console = await play(["end", "opponent"], is_interactive=False)
    assert "end holds" in console.text
    assert "\n9. " not in console.text


def test_the_notation_in_words():
    cards = notation.cards(["tea-tea-silk"] * 2 + ["guard"] * 3)
    assert spoken(cards) == "tea-tea-silk (2 copies), Guard (3 copies)"
    assert spoken(notation.counted_wares(["tea", "silk", "tea"])) == "2 tea, silk"
    assert spoken(notation.wares(["salt", "salt", "tea"])) == "2 salt, tea"
    assert spoken([notation.gold(-4)]) == "minus 4"
    assert spoken([("TEA·LAST -4 55%", "")]) == "TEA·LAST -4 55%"  # a player's name, say
    assert spoken(parse_markup("<hide> hides and <salt> salt")) == "hides and salt"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--opponent=human"], 2, "hand would stay"),
        (["--opponent=human:Bo"], 2, "hand would stay"),
        (["--continue", "--seed=0"], 2, "takes no"),
        (["--continue"], 1, "no unfinished game"),
    ],
)
def test_refusals(arguments, status, cause):
    result = jambo("play", "--plain", *arguments)
    assert result[0] == status
    assert cause in result[1]


async def test_a_position_of_a_new_variant_is_played_against_any_opponent_but_a_dummy():
    short = position({"gold": 40}, variant="short")
    with registered(Ruleset("short", 1, goal=40)):
        console = await play(["end"], short)
        assert "in a race to 40 gold" in console.text
        assert saved().finished
        with pytest.raises(OpponentError, match="'dummy' plays 'solo'"):
            await play([], short, "dummy")
