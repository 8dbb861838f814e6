"""The rivals, the daily deal, statistics, the rules and the guide, in a browser."""

import re
from datetime import date

import pytest

from jambo_tui.app import daily as daily_page
from jambo_tui.engine.cards.catalog import CARDS
from jambo_tui.progress import daily, wording
from jambo_tui.replay import Player
from jambo_tui.server.web.views import solo
from tests.progress.test_climb import HAMISI, PILI, played

TODAY = date(2026, 3, 14)


@pytest.fixture(autouse=True)
def a_fixed_day_and_a_quick_master(monkeypatch):
    for module in (daily, wording, solo):
        monkeypatch.setattr(module, "today", lambda: TODAY)
    monkeypatch.setattr(daily, "MASTER", Player("The master", "greedy"))


@pytest.fixture
def replays(club):
    return club.host.home("ada") / "replays"


async def test_a_newcomer_meets_the_first_rival_and_plays(club):
    ada = await club.visit("ada", "rivals")
    await ada.do("rival/Imani", "Locked, so a game earns no star")
    assert ada.find("Trial") is None
    await ada.do("rival/Pili", "Beginner's luck", "Play Pili", "The sunny end")
    await ada.use("Play Pili")
    await ada.until(lambda: "table" in ada.state["kind"])


async def test_the_ladder_shows_stars_and_takes_the_terminals_keys(club, replays):
    played(replays, PILI)
    ada = await club.visit("ada", "rivals")
    await ada.see("Play Hamisi")
    assert (ada.html.count("#lock"), "1 of 24 stars" in ada.text) == (6, True)
    await ada.press("down")
    await ada.see("Play Juma")
    await ada.press("1", "t")
    await ada.see("Pili's trial")


async def test_the_calendar_leads_to_earlier_deals_and_to_no_later_one(club):
    ada = await club.visit("ada", "daily")
    await ada.see("your first try, which counts")
    assert ada.find("The month after") is None
    await ada.do("The month before", "Saturday, 28 February 2026")
    assert "for practice" in ada.text
    await ada.do("The month after", "Sunday, 1 March 2026")
    await ada.use("day", "2026-03-15")
    await ada.hear("is in the future")
    await ada.use("day", "0001-01-01")
    await ada.press("left")
    await ada.see("Monday, 1 January 1")
    await ada.do("Today", "your first try, which counts")


async def test_a_daily_result_is_shared_with_a_link_to_its_deal(club, replays, monkeypatch):
    monkeypatch.setattr(daily_page.Daily, "_have_master_play", lambda *_: no_game())
    played(replays, HAMISI, daily=TODAY)
    ada = await club.visit("ada", "daily")
    await ada.see("At your first try you won")
    assert f'No help, streak 1\n{club.lobby.web_url("daily/2026-03-14")}"' in ada.html


async def no_game():
    """The master's would need a worker process."""


async def test_statistics_show_the_chosen_opponents_figures(club, replays):
    played(replays, PILI)
    played(replays, HAMISI, wins=False)
    ada = await club.visit("ada", "statistics")
    await ada.see("50%")
    await ada.do("0 won, 1 lost", "Against Hamisi")
    assert ("50%" in ada.text, "1 loss" in ada.text) == (False, True)


async def test_the_cards_can_be_browsed_and_searched(club):
    ada = await club.visit("ada", "rules")
    await ada.do("See all the cards", "Against the Dummy")
    assert ada.html.count('class="tile') == len(CARDS)
    await ada.use("search", "croc")
    assert ada.html.count('class="tile') == 1
    await ada.use("search", "<b>nothing</b>")
    await ada.see("No such card.")
    await ada.press("r")
    await ada.see("A turn is 5 actions")


async def test_the_guide_has_tables_and_leads_from_page_to_page(club):
    ada = await club.visit("ada", "guide")
    assert '<th scope="row">' in ada.html
    await ada.do("Next: utilities", "lay them out early", "Next: drawing", "When to draw again")
    assert ada.find("Next:") is None


async def test_the_unseen_cards_are_shown_as_cards(club):
    ada = await club.visit("ada", "tutorial/basics/9")
    await ada.do("Deck:", "103 unseen cards")
    assert "Makes a pair: 6 cards, 6%" in ada.text
    assert sum(map(int, re.findall(r'"count">×(\d+)', ada.html))) == 103


async def test_keys_move_the_focus_to_where_the_next_key_is_meant(club, browser):
    tab = await browser.desktop("ada", "rules")
    await tab.page.keyboard.press("/")
    await tab.page.locator("#search:focus").wait_for()
    await tab.go("rivals")
    await tab.tap("Hamisi")
    await tab.page.keyboard.press("ArrowLeft")
    await tab.see("Play Pili")
    await tab.page.keyboard.press("Enter")
    await tab.see("The sunny end")
