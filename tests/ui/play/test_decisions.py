"""Every kind of decision, answered at 80 by 24 with keys alone and with the mouse alone."""

import re
from typing import NamedTuple

import pytest

from jambo_tui.engine.core.step import STEP_BY_NAME
from jambo_tui.engine.rules.variants import RULESETS
from jambo_tui.match.setup import Setup, ai_player
from tests.ui.driving import game, position, using

ME = {"hand": "guard tea-tea-silk silk-silk-salt", "wares": "tea tea silk hide"}
THEM = {"hand": "well dancer", "wares": "fruit salt", "utilities": "well drums"}
SOLO = {"variant": "solo", "default_ware": "salt"}
FULL = SOLO | {"variant": "solo-full", "active": 1}
DECK = "parrot shaman boat kettle mask scale"


class Case(NamedTuple):
    name: str
    before: str  # the moves that lead to it; a card that the first one names is provided
    keys: str
    clicks: str  # in the prompt, or after a ^ from the hand down
    move: str
    changes: tuple = ()


def case(*fields, **changes):
    return Case(*fields, tuple(changes.items()))


CASES = [
    case("action", "", "1 s", "^TEA, Sell", "sell tea-tea-silk"),
    case("action", "", "d", "Draw a card", "draw"),
    case("action", "", "e y", "End the turn, Yes", "end"),
    case("action", "", "x enter", "^^Well, Use", "use well", me={"utilities": "well"}),
    case("draw", "draw", "x", "Discard it", "discard parrot"),
    case("guard", "play parrot", "y", "Guard", "play guard", active=1),
    case(
        "rain-maker",
        "buy tea-fruit-salt",
        "y",
        "Rain Maker",
        "play rain-maker",
        active=1,
        me={"hand": "rain-maker"},
    ),
    case(
        "crocodile-reaction",
        "flip",
        "y",
        "Crocodile",
        "play crocodile",
        **SOLO,
        active=1,
        me={"hand": "crocodile"},
        them={"hand": "well"},
    ),
    case(
        "make-way",
        "play boat",
        "2 enter",
        "Kettle, Discard",
        "discard kettle",
        me={"utilities": "drums kettle weapons"},
    ),
    case("take-ware", "use leopard-statue", "5", "fruit", "take fruit"),
    case("drums", "use drums", "4", "silk", "return silk"),
    case("throne-take", "use throne", "6", "salt", "take salt"),
    case("throne-give", "use throne, take salt", "3", "tea", "give tea"),
    case("boat", "use boat", "3 enter", "^Guard, Discard", "discard guard"),
    case("scale", "use scale", "2 enter", "Shaman, Keep", "keep shaman"),
    case("mask", "use mask", "3 enter", "^Guard, ^Guard", "discard guard", discard="hyena"),
    case("supplies", "use supplies", "g", "1 gold", "choose gold"),
    case("kettle", "use kettle, discard guard", "n", "no more", "done"),
    case("weapons", "use weapons", "left enter", "^Guard, Discard", "discard guard"),
    case("crocodile-take", "play crocodile", "2 enter", "Drums, Take", "take drums"),
    case("crocodile-use", "play crocodile, take well", "y", "Use it", "use well"),
    case("parrot", "play parrot", "down enter", "salt", "take salt"),
    case("hyena-take", "play hyena", "2 enter", "Dancer, Take", "take dancer"),
    case("hyena-give", "play hyena, take dancer", "3 enter", "^Guard, Give", "give guard"),
    case(
        "snake",
        "play snake",
        "2 enter",
        "Kettle, Keep",
        "keep kettle",
        me={"utilities": "boat kettle"},
    ),
    case("elephant", "play elephant", "5", "Take fruit", "take fruit"),
    case("ape", "play ape", "4 enter", "Dancer, Take", "take dancer"),
    case("lion", "play lion", "2 enter", "Drums, Take", "take drums"),
    case("cheetah", "play cheetah, pass", "2", "cards", "choose cards", active=1),
    case("take-pair", "play basket-maker", "1", "trinket", "take trinket"),
    case("place", "play basket-maker, take salt, take salt", "n", "Leave", "pass"),
    case("bid", "play arabian-merchant", "1 2 enter", "[+], " * 11 + "Bid", "bid 12"),
    case("bid", "play arabian-merchant, bid 3", "right enter", "[+], Bid", "bid 5", active=1),
    case("bid", "play arabian-merchant, bid 3", "down down enter", "Pass", "pass", active=1),
    case("last-call", "play arabian-merchant, pass", "b", "Take it", "bid 1", active=1),
    case("match-bid", "play arabian-merchant", "p", "Pass", "pass", **SOLO),
    case("outbid", "flip", "b", "Bid 3", "bid 3", **FULL, them={"hand": "arabian-merchant"}),
    case(
        "parrot-give",
        "flip",
        "3",
        "tea",
        "give tea",
        **FULL,
        me={"hand": ""},
        them={"hand": "parrot"},
    ),
    case("throne-swap", "flip", "4", "silk", "give silk", **FULL, them={"hand": "throne"}),
    case(
        "forced-discard",
        "flip",
        "3 enter",
        "^Guard, Discard",
        "discard guard",
        **FULL,
        them={"hand": "weapons"},
    ),
    case("shaman-return", "play shaman", "3", "tea", "return tea"),
    case("shaman-take", "play shaman, return tea", "6", "salt", "take salt"),
    case("psychic", "play psychic", "5 enter", "Mask, Take", "take mask"),
    case(
        "elder-choice",
        "play tribal-elder",
        "2",
        "discard",
        "choose discard",
        them={"hand": "well ape boat drums"},
    ),
    case(
        "elder-discard",
        "play tribal-elder, choose discard",
        "4 enter",
        "^Snake, Discard",
        "discard snake",
        active=1,
        me={"hand": "guard tea-tea-silk silk-silk-salt snake"},
    ),
    case("portuguese", "play portuguese, return tea", "n", "no more", "done"),
    case("offer", "play traveling-merchant", "2", "hide", "offer hide"),
    case("dancer-discard", "play dancer", "2 enter", "^SLT, Discard", "discard silk-silk-salt"),
    case("dancer-return", "play dancer, discard tea-tea-silk", "2", "hide", "return hide"),
    case("carrier", "play carrier", "2", "2 cards", "choose cards"),
    case(
        "drummer", "play drummer", "2 enter", "Throne, Take", "take throne", discard="throne well"
    ),
]


def dealt(user, folder, each):
    changes = dict(each.changes)
    sides = [ME | changes.pop("me", {}), THEM | changes.pop("them", {})]
    moves = each.before.split(", ") if each.before else []
    if moves and " " in moves[0]:
        verb, card = moves[0].split()
        side, zone = sides[changes.get("active", 0)], "utilities" if verb == "use" else "hand"
        side[zone] = f"{side.get(zone, '')} {card}"
    opponent = ai_player(RULESETS[changes.get("variant", "standard")].opponent or "greedy")
    start = position(*sides, deck=DECK, **changes)
    recorder = Setup((user.app.session.player, opponent), 1, start).deal(folder)
    for move in moves:
        recorder.move(move)
    assert recorder.replay.game_after().view(0).decision.name == each.name
    return recorder


def test_the_cases_cover_every_decision():
    assert {each.name for each in CASES} == set(STEP_BY_NAME) - {"flip"}


@pytest.mark.parametrize("each", CASES, ids=lambda each: each.name)
async def test_a_decision_is_answered(tmp_path, each):
    async with using(tmp_path) as user:
        for by_mouse in (False, True):
            recorder = dealt(user, None, each)
            before = len(recorder.replay.steps)
            earlier = user.app.screen
            user.app.session.play(recorder)
            await user.until(lambda old=earlier: user.app.screen is not old)
            await user.until("q menu")
            assert "…" not in user.text
            if not by_mouse:
                await user.press(*each.keys.split())
            for text in each.clicks.split(", ") if by_mouse else ():
                table = user.app.screen.table
                hand, prompt = table.hand.region.y, table.prompt.region.y
                below = (prompt + 1, hand, hand - 1)[text.count("^")]
                await user.click(text.lstrip("^"), below, last=below > prompt)
            made = [step.move for step in recorder.replay.steps[before:]]
            assert made[:1] == [each.move], f"{by_mouse=}\n{user.text}"


async def test_a_large_window_draws_all_the_cards_of_a_large_draft(tmp_path):
    mine, theirs = "ape well boat mask drums kettle", "lion snake hyena parrot dancer shaman"
    titles = [card.title() for card in f"{mine} {theirs}".split()[1:]]
    start = position({"hand": mine}, {"hand": theirs})
    async with using(tmp_path, game("greedy", start), (140, 40)) as user:
        await user.press("6", "p")
        await user.until("Ape: pick a card")

        def are_drawn():
            return all(re.search(f"[│┃] +{title} +[│┃]", user.text) for title in titles)

        assert are_drawn()
        await user.resize(80, 24)
        assert not are_drawn()
        assert all(title in user.text for title in titles)
        await user.resize(140, 40)
        assert are_drawn()
        await user.click("Kettle", last=True)
        assert "Kettle. " in user.text
        await user.click("Take", last=True)
        assert user.replay.steps[1].move == "take kettle"
