"""A card keeps its key for a turn, and every card of a large hand has one."""

from jambo_tui.controller.modes.match import Playback
from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Zone
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from tests.controller.frontend import seated
from tests.ui.driving import position

HAND = {"hand": "tea-tea-silk weapons shaman guard", "wares": "tea tea silk"}
DESIGNS = [name for name, card in CARD_BY_NAME.items() if card.copies]


def keys(question, zone=Zone.HAND):
    return {pick.key: pick.card for pick in question.picks_in(zone)}


async def test_through_a_draw_a_play_a_nested_question_and_undo():
    async with seated(position(HAND, deck="hide-hide-hide")) as user:
        before = keys(user.table.question) | {"5": "hide-hide-hide"}
        user.press("d k")
        assert keys(user.table.question) == before
        user.press("2 p x p")
        assert "discard a card" in user.title
        assert keys(user.table.question) == {key: before[key] for key in "1345"}
        user.press("3 enter")
        assert keys(user.table.question) == {key: before[key] for key in "145"}
        user.press("u u u")
        assert keys(user.table.question) == before


async def test_a_table_that_is_opened_in_the_middle_of_a_turn_has_the_same_keys():
    async with seated(position(HAND, deck="hide-hide-hide")) as user:
        user.press("d k 2 p")
        reopened = decisions.ask(Playback(user.match, 0, 0).scene())
        assert keys(reopened) == keys(user.table.question)
        assert list(keys(reopened)) == ["1", "3", "4", "5"]


async def test_the_next_turn_sorts_the_hand_again():
    async with seated(position(HAND, deck="hide-hide-hide"), confirmations=False) as user:
        user.press("d k 2 p e")
        await user.until(lambda: user.mode.is_asked)
        assert keys(user.table.question) == dict(
            zip("1234", ["hide-hide-hide", "tea-tea-silk", "shaman", "guard"], strict=True)
        )


async def test_a_new_utility_moves_no_other_and_takes_the_key_of_the_one_it_replaces():
    start = position({"hand": "well drums", "utilities": "kettle weapons"})
    async with seated(start) as user:
        user.press("1 p")
        laid_out = keys(user.table.question, Zone.NEAR_UTILITIES)
        assert laid_out == {"x": "kettle", "y": "weapons", "z": "well"}
        user.press("2 p y enter")
        assert keys(user.table.question, Zone.NEAR_UTILITIES) == laid_out | {"y": "drums"}


async def test_the_cards_of_a_draft_keep_their_keys():
    start = position({"hand": "well boat ape"}, {"hand": "shaman dancer lion"})
    async with seated(start) as user:
        user.press("3 p")
        await user.until(lambda: user.mode.is_asked)
        before = keys(user.table.question, Zone.TABLE)
        user.press("1 enter")
        await user.until(lambda: user.mode.is_asked)
        after = keys(user.table.question, Zone.TABLE)
        assert len(after) == 3
        assert after.items() < before.items()


async def test_every_card_of_the_largest_hand_is_selected_by_typing_its_key():
    async with seated(position({"hand": " ".join(DESIGNS)})) as user:
        picks = user.table.question.picks_in(Zone.HAND)
        assert [pick.key for pick in picks[8:12]] == ["9", "0", "11", "22"]
        assert len(picks) == len(DESIGNS)
        for pick in picks:
            user.press(" ".join(pick.key))
            assert user.table.selection.pick is pick


async def test_a_digit_goes_round_its_cards_and_skips_one_that_has_left():
    hand = ["stand", *DESIGNS[-11:]]
    async with seated(position({"hand": " ".join(hand)})) as user:
        selected = []
        for key in ["2", "2", "2", "1", "p", "1", "1"]:
            user.press(key)
            selected.append(user.table.selection.pick.key)
        assert (selected[:4], selected[5:]) == (["2", "22", "2", "1"], ["11", "11"])


async def test_a_new_card_takes_a_vacant_digit_before_a_double_one():
    hand = ["stand", *DESIGNS[-9:]]
    start = position({"hand": " ".join(hand), "utilities": "well"}, deck="all-six")
    async with seated(start) as user:
        user.press("1 p x p")
        assert keys(user.table.question)["1"] == "all-six"
