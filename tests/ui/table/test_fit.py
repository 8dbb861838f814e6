"""No text is cut off: every kind of decision, with each card selected in turn, at five sizes."""

import re
from dataclasses import replace

import pytest

from jambo_tui.controller.prompts import decisions
from jambo_tui.controller.prompts.question import Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.engine import Game
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.ui.table.prompt.fitting import recap_lines
from tests.ui.driving import game, position, using
from tests.ui.play.test_decisions import CASES, dealt
from tests.ui.test_any_terminal import FULL_STANDS, NAME, THIRTY

SIZES = [(80, 24), (100, 30), (120, 35), (160, 45), (200, 55)]
LONGEST_RECAP = tuple(
    [[[(f"Recap{line} " + "of the turn " * 5 + "and more", "")]]] for line in "123"
)
WORDIEST = "supplies crocodile traveling-merchant arabian-merchant dancer trinket-trinket-trinket"


def scene_of(state):
    return Scene(state.view(0), ("Ada", NAME), 0, 0)


def after(moves, *sides, **fields):
    state = Game.from_position(position(*sides, **fields), seed=1)
    for move in moves:
        state.play(move)
    return scene_of(state)


def extremes():
    crowded = {"stands": 5, "wares": FULL_STANDS, "utilities": "leopard-statue supplies weapons"}
    yield after([], crowded | {"hand": " ".join(THIRTY)}, {"gold": 58}, phase="playing")
    hands = (
        {"stands": 5, "hand": " ".join(["ape", *THIRTY[:10]])},
        {"hand": " ".join(THIRTY[10:20])},
    )
    yield after(["play ape"], *hands)
    yield after(["play psychic"], crowded | {"hand": "psychic"}, deck=WORDIEST)
    yield after(["play arabian-merchant"], crowded | {"hand": "arabian-merchant"}, deck=WORDIEST)
    yield after(["play portuguese"], crowded | {"hand": "portuguese tea-tea-silk"})


def text_of(pane):
    return "\n".join(pane.render_line(y).text for y in range(pane.size.height))


def plain(spans):
    return "".join(text for text, _ in spans)


def is_shown(sentence, text):
    """All of its words, in order. It may be wrapped, and have a card beside it."""
    shown = iter(re.findall(r"\w+", text.casefold()))
    return all(word in shown for word in re.findall(r"\w+", sentence.casefold()))


def must_show(scene, selection):
    question, pick = selection.question, selection.pick
    yield from (question.title, plain(question.goal_distance))
    yield from (plain(option.label) for option in selection.options)
    if selection.default is not None:
        yield plain(selection.default.note)
    if pick is not None:
        yield from (CARD_BY_NAME[pick.card].text, plain(pick.note))
    if pick is None or pick.options:
        yield from map(plain, question.notes)
    if scene.is_between_actions:
        yield from map(plain, recap_lines(question.recap))


async def check(user, scene, question):
    controller, prompt = user.app.screen.controller, user.app.screen.table.prompt
    controller.present(scene, question, ())
    await user.rest()
    assert "…" not in user.text, user.text
    assert NAME in user.lines[0]
    offered = [pick for pick in question.picks if pick.options or pick.zone is Zone.TABLE]
    wordiest = sorted(question.picks, key=lambda pick: len(CARD_BY_NAME[pick.card].text))[-1:]
    for pick in (controller.selection.pick, *offered, *wordiest):
        if pick is not controller.selection.pick:
            controller.select(pick)
        text = text_of(prompt)
        assert "…" not in text
        assert text.count("│") + text.count("┃") >= 2 * (prompt.size.height - 2)
        missing = [
            each for each in must_show(scene, controller.selection) if not is_shown(each, text)
        ]
        assert not missing, f"{missing}\n{user.text}"


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_no_text_is_cut_off_in_any_decision(tmp_path, size):
    async with using(tmp_path, game(), size) as user:
        scenes = [scene_of(dealt(user, None, each).replay.game_after()) for each in CASES]
        assert {scene.decision.name for scene in scenes} == set(STEP_BY_NAME) - {"flip"}
        for scene in scenes:
            await check(user, scene, replace(decisions.ask(scene, print), recap=LONGEST_RECAP))
        for scene in extremes():
            await check(user, scene, decisions.ask(scene))


@pytest.mark.parametrize("size", SIZES[1:], ids=str)
async def test_a_lot_can_be_read_without_a_key(tmp_path, size):
    start = position({"hand": "arabian-merchant"}, deck=WORDIEST)
    async with using(tmp_path, game(position=start), size) as user:
        await user.press("1", "enter")
        prompt = text_of(user.app.screen.table.prompt)
        lot = user.app.screen.controller.question.picks_in(Zone.TABLE)
        assert len(lot) == 3
        assert all(is_shown(CARD_BY_NAME[pick.card].text, prompt) for pick in lot), user.text


@pytest.mark.parametrize("ascii_only", [False, True])
async def test_a_large_window_shows_each_card_with_its_text_and_picture(tmp_path, ascii_only):
    start = position({"hand": f"{WORDIEST} well"}, phase="playing")
    async with using(tmp_path, game(position=start), (160, 45), ascii=ascii_only) as user:
        hand = text_of(user.app.screen.table.hand)
        assert all(is_shown(CARD_BY_NAME[card].text, hand) for card in WORDIEST.split()[:-1])
        assert ("[#####]" in hand, "█" in hand) == (ascii_only, not ascii_only)
