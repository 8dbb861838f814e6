"""Small and large windows, poor terminals, and the extremes of the game."""

import pytest

from jambo_tui.art.cards import PIXEL_ART
from jambo_tui.art.miniatures import SMALL_PIXEL_ART
from jambo_tui.engine.cards.catalog import CARD_BY_NAME, CARDS
from jambo_tui.engine.core.wares import WARES
from jambo_tui.ui.cards.pictures import CARD_EMBLEMS, WARE_PICTURES
from tests.ui.driving import game, position, using

THIRTY = [card.name for card in CARDS if card.name not in ("ape", "stand", "guard")][-30:]
FULL_STANDS = "trinket hide tea silk fruit salt " * 3 + "tea silk"
NAME = "Wolfgang Amadeus Moz"
HAND_ROW, PROMPT_ROW = 10, 15


def test_every_card_has_its_emblem_and_gist():
    effects = {card.name for card in CARDS if card.kind != "ware"}
    assert set(CARD_EMBLEMS) == {card.name for card in CARDS if card.gist} == effects
    assert set(PIXEL_ART) == set(SMALL_PIXEL_ART) == {*CARD_EMBLEMS, *WARE_PICTURES}
    assert list(WARE_PICTURES) == [ware.name for ware in WARES]
    reworded = {card.name for card in CARDS if card.text_against_you != card.text}
    animals = {card.name for card in CARDS if card.kind == "animal"}
    assert reworded == animals - {"snake"}  # which does the same to both players


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_every_card_of_thirty_can_be_reached_and_read(tmp_path, by_mouse):
    start = position({"hand": " ".join(THIRTY)}, phase="playing")
    async with using(tmp_path, game(position=start)) as user:
        unread = {f"{CARD_BY_NAME[name].title}. " for name in THIRTY}
        for place, name in enumerate(THIRTY):
            hand = "\n".join(user.lines[HAND_ROW:PROMPT_ROW])
            title, key = CARD_BY_NAME[name].title, "1234567890"[place % 10] * (place // 10 + 1)
            if by_mouse and f"[{key} {title}" not in hand:
                await user.click(f"{key} {title}" if f"{key} {title}" in hand else "more", HAND_ROW)
            assert f"[{key} {title}" in user.text
            prompt = "".join(user.lines[PROMPT_ROW:])
            assert "…" not in prompt
            unread = {title for title in unread if title not in prompt}
            if not by_mouse:
                await user.press("right")
        assert not unread


@pytest.mark.parametrize("by_mouse", [False, True])
async def test_the_last_card_of_a_twenty_card_draft_can_be_taken(tmp_path, by_mouse):
    start = position({"hand": " ".join(["ape", *THIRTY[:10]])}, {"hand": " ".join(THIRTY[10:20])})
    async with using(tmp_path, game(position=start)) as user:
        await user.press("left", "enter")
        await user.until("Ape: pick a card")
        last = user.replay.game_after().view(0).decision.cards[-1]
        if by_mouse:
            await user.click(CARD_BY_NAME[last].title, HAND_ROW)
            await user.click("Take", PROMPT_ROW, last=True)
        else:
            await user.press("left", "enter")
        assert user.replay.steps[1].move == f"take {last}"


async def test_five_small_stands_and_long_names_fit(tmp_path):
    me = {"stands": 5, "wares": FULL_STANDS, "gold": 999}
    me["utilities"] = me["used"] = "leopard-statue leopard-statue supplies"
    async with using(tmp_path, game("human", position(me)), name=NAME) as user:
        stall = "".join(line[:52] for line in user.lines[6:HAND_ROW])
        counts = [stall.count(letters) for letters in ("TRK", "HID", "TEA", "SLK", "FRT", "SLT")]
        assert counts == [3, 3, 4, 4, 3, 3]
        for needed in ("fee", "999 gold", "●●●●●", NAME, "Supplies used"):
            assert needed in stall


async def test_a_resize_in_mid_prompt_keeps_the_answer(tmp_path):
    async with using(tmp_path, game(position=position({"hand": "arabian-merchant"}))) as user:
        await user.press("1", "enter", "1", "7")
        for width, height in ((250, 70), (140, 40), (100, 30), (80, 24)):
            await user.resize(width, height)
            await user.until(lambda width=width: user.lines[-2][width - 1 :] == "╯")
            assert "Bid  17" in user.text


async def test_a_window_too_small_says_what_is_needed_and_takes_no_move(tmp_path):
    async with using(tmp_path, game(), size=(60, 20)) as user:
        await user.press("d")
        assert "80×24" in user.text
        assert "60×20" in user.text
        assert "jambo play --plain" in user.text
        assert user.replay.steps == []


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_ascii_mode_draws_nothing_else(tmp_path, size):
    async with using(tmp_path, size=size, ascii=True, name="Zoë") as user:
        for key in ("x", "n", "enter", "q"):
            await user.press(key)
            assert user.text.isascii()


async def test_no_color_sends_no_colours(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with using(tmp_path, game()) as user:
        await user.press("1")
        styles = {segment.style for strip in user.strips for segment in strip} - {None}
        colours = {colour for style in styles for colour in (style.color, style.bgcolor)}
        assert all(colour is None or colour.is_default for colour in colours)
        assert "┏" in user.text


async def test_a_name_is_never_markup(tmp_path):
    async with using(tmp_path, game("human"), name="[b]\x1b[2J[/]") as user:
        await user.press("enter", "enter", "e", "enter", "enter", "q", "r")
        assert "[2J[/] wins" in user.text
        await user.press("y")
        await user.until("Rematch")
        assert "[b]" in user.text
        assert "\x1b" not in user.text
