"""The rival, the art and the utilities, at each size."""

import re

import pytest

from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.progress.rivals import RIVALS
from jambo_tui.text.reactions import Mood, Reaction
from jambo_tui.text.table_talk import SCRIPTS
from jambo_tui.ui.cards.card_art import LOWEST, NARROWEST, Look, draw_card
from jambo_tui.ui.cards.pictures import WARE_PICTURES
from jambo_tui.ui.portraits import Framing, portrait_of
from jambo_tui.ui.rival import picture_of
from jambo_tui.ui.table.log import Log
from jambo_tui.ui.table.player_panes import Utilities
from jambo_tui.ui.toolkit.canvas import Canvas
from tests.plain.consoles import play
from tests.ui.driving import game, position, using
from tests.ui.table.test_fit import is_shown, text_of

SIZES = [(80, 24), (120, 35), (160, 45)]


def rows_of(canvas):
    return ["".join(text for text, _ in canvas.row(y)) for y in range(canvas.height)]


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_table_has_a_rival_who_reacts_one_kind_of_art_and_three_places(tmp_path, size):
    me = {"hand": "parrot tea-tea-tea", "wares": "tea silk"}
    start = position(me, {"hand": "well", "wares": "tea fruit", "stands": 1}, phase="playing")
    async with using(tmp_path, game("rival:pili", start), size) as user:
        log = user.app.screen.query_one(Log)
        before = text_of(log)
        assert before.count("Jambo!") == 1
        assert "█" in before
        assert not any(rows[1].strip() in user.text for rows in WARE_PICTURES.values())
        for pane in user.app.screen.query(Utilities):
            assert len(re.findall("╌╌╌╌╌ (?!utility)|utility", text_of(pane))) == 3
        await user.press("2", "enter")
        await user.until("Parrot: ")
        assert text_of(log).splitlines()[:6] != before.splitlines()[:6]
        assert "Jambo!" in text_of(log)


@pytest.mark.parametrize("rival", RIVALS, ids=lambda rival: rival.name)
def test_every_remark_fits_beside_every_portrait_and_every_mood_shows(rival):
    for remarks in SCRIPTS[rival.opponent].values():
        for remark in remarks:
            for size in ((28, 4), (36, 7), (44, 10)):
                picture = picture_of(Reaction(rival.opponent, 1, speech=remark), *size, False)
                assert is_shown(remark, " ".join(rows_of(picture))), (remark, size)
    for framing in Framing:
        faces = {tuple(rows_of(portrait_of(rival.name, False, mood, framing))) for mood in Mood}
        sketches = {tuple(rows_of(portrait_of(rival.name, True, mood, framing))) for mood in Mood}
        assert len(faces) == len(sketches) == len(Mood)


@pytest.mark.parametrize("width", range(NARROWEST, 16))
def test_no_small_card_is_a_name_above_empty_lines(width):
    for card in (each for each in CARDS if each.gist):
        canvas = Canvas(width, LOWEST)
        draw_card(canvas, canvas.area, card.name, Look())
        assert sum(bool(row[1:-1].strip()) for row in rows_of(canvas)[1:-1]) >= 2, card.name
        assert "…" not in "".join(rows_of(canvas))
        words = re.findall(r"\w+", " ".join(rows_of(canvas)[1:-1]))
        assert "".join(words) != card.title.replace(" ", "") or card.name == "traveling-merchant"


async def test_the_result_has_a_parting_word_and_no_chart_of_two_points(tmp_path):
    async with using(tmp_path, game("rival:pili")) as user:
        await user.press("q", "r", "y")
        await user.until("Rematch")
        assert is_shown("Wait until they hear this at home", user.text)
        assert "Gold" not in user.text
        assert re.search(r"▸ n +Rematch", user.text)


@pytest.mark.parametrize("is_person", [True, False])
async def test_in_plain_only_a_person_gets_the_parting_word_and_the_terms(is_person):
    given_up = await play(["resign", "resign"], opponent="rival:pili", is_interactive=is_person)
    assert "Pili wins" in given_up.text
    assert ("hear this at home" in given_up.text) == is_person
    solo = await play([], opponent="dummy", is_interactive=is_person)
    assert ("sets them aside" in solo.text) == is_person


async def test_a_game_against_the_dummy_begins_with_its_terms(tmp_path):
    async with using(tmp_path, game("dummy")) as user:
        assert is_shown("like the default ware sets them aside. Press m for its rules", user.text)
        assert "m Dummy's rules" in user.lines[-1]
