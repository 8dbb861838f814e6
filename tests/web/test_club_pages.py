"""The stock view and the club's own pages, through the controls that a browser is sent."""

import pytest
from playwright.async_api import expect

from jambo_tui.server.admin import administering
from jambo_tui.server.pages.home import ClubPage
from jambo_tui.server.pages.session import VisitorSession
from tests.server.club.members import SLOW, beat, begin, members
from tests.web.clients import parse

MARKUP = "\"><u id='x'>&amp;"
WIDE, ARABIC = "W" * 20, "محمد علي"
MESSAGE = "<script>alert(1)</script> {{ 7 * 7 }} " + "x" * 90
ADDRESSES_WITH_NAMES = "start members players profile top history games league under-way"


@pytest.fixture
async def crowd(club):
    """Players with awkward names have played ada, and wait for her."""
    lobby, ada = club.lobby, club.lobby.accounts.named("ada")
    for other in await members(lobby, MARKUP, WIDE, ARABIC):
        lobby.set_activity(other, "looking around")
        await beat(lobby, other, ada)
        await begin(lobby, other, ada)
        await lobby.club.league.join(other)
        await lobby.club.messages.send(other, ada, MESSAGE)
    return club


async def test_names_and_messages_stay_text(crowd):
    ada = await crowd.visit("ada")
    for address in [*ADDRESSES_WITH_NAMES.split(), f"messages/{MARKUP}"]:
        await ada.ask(address=address)
        assert MARKUP in ada.text, address
        assert not {"u", "script"} & {each.tag for each in parse(ada.html).iter()}, address
    assert MESSAGE in ada.text
    await ada.use("enter/send", MARKUP)
    await ada.ask(address=f"messages/{MARKUP}")
    assert f"You: {MARKUP}" in ada.text


async def test_a_tap_goes_to_the_row_that_was_seen_when_the_list_has_changed(club):
    lobby = club.lobby
    bo, cy = map(lobby.accounts.named, ("bo", "cy"))
    await lobby.offer(bo, False)
    ada = await club.visit("ada")
    await ada.see("bo wants an opponent")
    table_of_bo = ada.find("bo wants an opponent").get("data-control")
    lobby.withdraw_offer(bo)
    await lobby.offer(cy, False)
    await ada.see("cy wants an opponent")
    await ada.ask(control=table_of_bo)
    assert lobby.game_of(cy) is None

    table_of_cy = ada.find("cy wants an opponent").get("data-control")
    await lobby.club.challenges.make(bo, lobby.accounts.named("ada"), SLOW)
    await ada.see("bo challenges you")
    await ada.ask(control=table_of_cy)
    assert lobby.game_of(cy) is not None


async def test_a_newcomer_is_offered_the_tutorial_and_finds_a_rival(club):
    guest = await club.visit("guest")
    assert "New to Jambo?" in "".join(guest.controls[0].itertext())
    await guest.do("Rivals", "Pili")


async def test_every_key_of_the_first_page_can_be_tapped_there_or_under_solo_play(club):
    ada = await club.visit("ada")
    tapped = set()
    for step in ("choice/solo play", "choice/more", "Back"):
        tapped |= {each.get("data-control").removeprefix("choice/") for each in ada.controls}
        await ada.use(step)
    page = ClubPage(VisitorSession(club.lobby, club.lobby.accounts.named("ada"))).page()
    assert {each.label for each in (*page.choices, *page.shortcuts) if each.key} - tapped == {
        "quit"
    }


async def test_a_challenge_takes_three_taps_and_its_answer_two(club):
    ada, bo = await club.visit("ada"), await club.visit("bo")
    await ada.do("Start a game", "Pace", "name/against/bo", "Pace", "Send it", "You challenge")
    await bo.do("ada challenges you", "3 days a move")
    await bo.use("Accept")
    await bo.until(lambda: "table" in bo.state["kind"])


async def test_a_form_is_not_sent_while_a_field_shows_what_was_refused(club):
    ada = await club.visit("ada", "new-game")
    await ada.use("edit/seed", "seven")
    await ada.use("Start")
    assert ["is not a whole number" in each for each in ada.notices] == [True, True]
    assert ada.state["address"] == "new-game"
    await ada.use("edit/seed", "7")
    await ada.use("Start")
    await ada.until(lambda: "table" in ada.state["kind"])


async def test_a_switch_that_is_tapped_twice_before_the_answer_changes_once(club):
    ada = await club.visit("ada", "settings")
    switch = ada.find("set/tutor")
    for _ in range(2):
        await ada.ask(control="set/tutor", value=switch.get("value"))
    assert ada.find("set/tutor").get("aria-checked") != switch.get("aria-checked")


async def test_one_who_is_invited_has_not_been_here_until_they_come(club):
    with administering(club.host.data) as admin:
        admin.invite("di")
        assert {each.name for each in admin.players() if each.seen is None} == {"di"}
    club.lobby.refresh()
    ada = await club.visit("ada", "players/di")
    assert "Last here has not come yet" in ada.text
    await ada.ask(address="members")
    assert ada.text.count("has not come yet") == 1
    await club.visit("di")
    await ada.ask(address="players/di")
    assert "not come" not in ada.text


async def test_long_names_and_right_to_left_text_fit_a_phone(crowd, browser):
    tab = await browser.phone("ada")
    await tab.check("awkward names")
    for address in ("members", f"messages/{ARABIC}"):
        await tab.go(address)
        await tab.check(f"awkward names at {address}")


async def test_the_keys_of_a_list_and_a_form_are_the_terminals(club, browser):
    tab = await browser.desktop("ada", "members")
    page = tab.page
    await page.keyboard.press("ArrowDown")
    name = await page.locator("tr:focus-within th").inner_text()
    await page.keyboard.press("n")
    chosen = page.locator("dialog [aria-pressed=true]")
    await expect(chosen).to_have_text([name.split()[1], "3 days", "rated"])
    await page.keyboard.press("d")
    await expect(chosen.nth(1)).to_have_text("7 days")
    await chosen.nth(1).press("ArrowRight")
    await expect(chosen.nth(1)).to_have_text("live")
    await page.keyboard.press("Escape")
    await expect(page.locator("dialog")).to_have_count(0)
    await expect(page.locator("tr:focus-within th")).to_contain_text(name.split()[1])
