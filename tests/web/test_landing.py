"""The pages before the login, in a browser: only that shows which `Origin` their forms get."""

from tests.web.forms import invite


async def test_a_newcomer_joins_switches_to_an_invitation_and_logs_out(club, browser):
    phone = await browser.phone(None, "account")
    await phone.check("landing")
    await phone.page.get_by_label("Your name").fill("Zoë")
    await phone.do("Play", "Your account: Zoë")

    await phone.go(invite(club, "Jo")["url"])
    await phone.check("invitation")
    await phone.do("Switch to Jo", "Start a game")
    await phone.go("account")
    await phone.do("Log out", "To come back", "Log out", "logged out", "Log in", "Your name")


async def test_an_open_page_fetches_the_files_of_an_upgrade(club, browser):
    phone = await browser.phone("ada")
    (club.host.data / "club.toml").write_text("name = 'Tea Club'")  # which changes the manifest
    async with phone.page.expect_event("load"):
        await club.start()
    await phone.do("Account", "Your account")
    assert all("409" in error for error in phone.errors)
    phone.errors.clear()
