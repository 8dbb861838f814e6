import pytest
from textual import events

from jambo_tui.app import reference
from jambo_tui.controller import keymap
from jambo_tui.controller.scene import Scene
from jambo_tui.engine import Game
from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.text import manual
from jambo_tui.text.notation import parse_markup
from tests.ui.driving import game, using

POSITION = {
    "players": [{"hand": ["hyena", "psychic", "well"]}, {"hand": ["ape", "kettle", "dancer"]}],
    "deck": ["snake", "boat", "boat", "parrot", "mask", "drums"],
    "discard": ["lion", "all-six"],
}


def scene_of(played, seat=0):
    return Scene(played.view(seat), ("Ada", "Bo"), 0, seat)


def found(search):
    return [row.card for group in reference.all_cards(search) for row in group.rows]


async def test_each_key_at_the_table_opens_its_topic_and_closes_it(tmp_path):
    async with using(tmp_path, game(position=POSITION)) as user:
        table = user.text
        for key, wanted in {
            "question_mark": "Ask for a hint",
            "r": "race to 60 gold",
            "m": "It flips a ware card",
            "c": "Arabian Merchant · 2 copies",
            "v": "2 cards, from the top down",
            "o": "Greedy holds 3 cards",
            "percent_sign": "105 unseen cards",
        }.items():
            await user.press(key)
            assert wanted in user.text
            await user.press(key)
            assert user.text == table


async def test_a_game_against_the_full_dummy_has_its_own_pages(tmp_path):
    start = {"variant": "solo-full", "default_ware": "tea"}
    async with using(tmp_path, game("dummy:full", start)) as user:
        await user.press("r")
        assert "race to 50 gold" in user.text
        await user.press("m")
        assert "reconstruction" in user.text


async def test_from_the_menu_only_the_topics_that_need_no_game_are_offered(tmp_path):
    async with using(tmp_path) as user:
        await user.press("r", "v", "o")
        assert "The idea" in user.text
        assert "Discards" not in user.text
        await user.press("right", "right", "right")
        assert "Looking things up" in user.text
        await user.press("escape")
        assert "New game" in user.text


@pytest.mark.parametrize("size", [(80, 24), (140, 40), (250, 70)])
async def test_no_word_of_the_manual_is_cut_off(tmp_path, size):
    async with using(tmp_path, size=size) as user:
        await user.press("question_mark")
        for sections in (keymap.HELP_PAGE, manual.RULES, manual.DUMMY):
            pages = [user.text]
            while len(pages) < 2 or pages[-1] != pages[-2]:
                await user.press("space")
                pages.append(user.text)
            for paragraph in (each for section in sections for each in section.paragraphs):
                text = paragraph if isinstance(paragraph, str) else paragraph[1]
                told = "".join(piece for piece, _ in parse_markup(text))
                assert set(told.split()) <= set(" ".join(pages).split())
            await user.press("right")


async def test_every_card_is_listed_with_its_whole_text_at_the_least_size(tmp_path):
    cards = {card.name: card for card in CARDS}
    async with using(tmp_path) as user:
        await user.press("r", "c")
        for name in found(""):
            card = cards.pop(name)
            detail = " ".join(" ".join(line[44:] for line in user.lines).split())
            assert f"{card.title} · {card.copies} cop" in detail
            assert card.text in detail
            assert card.solo_text in detail
            await user.press("down")
    assert not cards


async def test_letters_go_to_an_open_search_and_stay_text(tmp_path):
    async with using(tmp_path) as user:
        await user.press("r", "slash")
        await user.type("CROCO")
        assert "Crocodile · 5 copies" in user.text
        await user.type(" [b]q")
        assert "CROCO [b]q" in user.text
        assert "No such card." in user.text
        await user.press("down", *["backspace"] * 5, "enter")
        assert "Crocodile · 5 copies" in user.text
        await user.press("slash", "escape")
        assert "Arabian Merchant · 2 copies" in user.text


@pytest.mark.parametrize(
    ("pasted", "shown"), [("croco", "croco "), ("croco\x1b" + "." * 40, "croco?" + "." * 24 + " ")]
)
async def test_a_search_can_be_pasted(tmp_path, pasted, shown):
    async with using(tmp_path) as user:
        await user.press("r", "slash")
        user.app.post_message(events.Paste(pasted))
        await user.rest()
        assert f"Search: {shown}" in user.text
        assert "Crocodile · 5 copies" in user.text


async def test_the_left_arrow_moves_within_a_search_and_backspace_reopens_it(tmp_path):
    async with using(tmp_path) as user:
        await user.press("r", "slash", *"crco", "left", "left", "o")
        assert "Search: croco " in user.text
        assert "Crocodile · 5 copies" in user.text
        await user.press("enter")
        assert "find a card" in user.text
        await user.press("backspace")
        assert "Search: croc " in user.text
        assert "enter done" in user.text


def test_a_search_finds_names_before_texts():
    assert found("Rain Maker") == found("rainmaker") == ["rain-maker"]
    assert found("tea slk") == ["tea-tea-silk", "hide-tea-silk", "all-six"]
    assert found("supplies")[0] == "supplies"
    assert found("auction") == ["arabian-merchant", "traveling-merchant"]


async def test_it_works_by_mouse(tmp_path):
    async with using(tmp_path, game(position=POSITION)) as user:
        await user.click("Discard 2")
        await user.click("All six")
        assert "All six · 4 copies" in user.text
        await user.click("Cards")
        await user.click("Search")
        await user.type("hy")
        await user.click("Rules")
        await user.click("▼")
        assert "The idea" not in user.text
        assert "Buying and selling" in user.text
        await user.click("esc back")
        assert "Your turn: 5 actions left" in user.text


def test_the_opponents_page_does_not_depend_on_hidden_cards():
    played = Game.from_position(POSITION, seed=1)
    (hand,) = reference.opponents_hand(scene_of(played))
    assert hand.rows == []
    for seed in range(3):
        assert reference.opponents_hand(scene_of(played.view(0).sample(seed))) == [hand]


def test_the_opponents_page_holds_what_the_hyena_and_the_psychic_showed():
    played = Game.from_position(POSITION, seed=1)
    for move in ("play hyena", "take ape", "give well", "play psychic", "take boat"):
        played.play(move)
    hand, deck = reference.opponents_hand(scene_of(played))
    assert hand.title == "Bo holds 3 cards; you know all"
    assert [row.card for row in hand.rows] == ["well", "kettle", "dancer"]
    assert [row.card for row in deck.rows] == ["snake", "boat", "parrot", "mask", "drums"]
    (for_onlookers,) = reference.opponents_hand(scene_of(played, None))
    assert for_onlookers.rows == []
