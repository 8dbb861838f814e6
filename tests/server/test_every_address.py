"""Every address opens in all three interfaces, and they offer the same, so they cannot drift."""

import contextlib
from types import SimpleNamespace

import pytest

from jambo_tui.app.table import TableFlow
from jambo_tui.match.ai_seat import Clock
from jambo_tui.page import Choice, Option
from jambo_tui.plain.app import PlainApp
from jambo_tui.plain.page import sentence
from jambo_tui.practice.puzzles import shipped
from jambo_tui.progress import daily
from jambo_tui.progress.log import AppendLog
from jambo_tui.replay import Player
from jambo_tui.server.pages.session import VisitorSession
from jambo_tui.server.screens.app import VisitorApp
from jambo_tui.settings import THEME_NAMES
from jambo_tui.ui.app import JamboApp
from tests.coach.positions import small_budgets
from tests.plain.consoles import ScriptedConsole
from tests.progress.games import finished, paused
from tests.server.club.members import LIVE, SLOW, beat, begin, members
from tests.ui.driving import InlineWorkers, User, seeded_secrets
from tests.web.offers import in_a_browser

__all__ = ["small_budgets"]

ADDRESSES = """
    tutorial/basics/8 puzzles/next/{puzzle} replays/{replay}/2-open/1 replays/{replay}/result
    account answers/{slow} challenge challenge/bo challenges challenges/{challenge} code continue
    daily daily-calendar daily-earlier daily-result daily/2026-03-14 games games/{slow}
    guide guide/bidding games/{watched} history holiday learn lessons lobby-help members messages
    messages/bo more name new-game orders players players/bo profile puzzles puzzles/next
    puzzles/streak puzzles/{puzzle} replays replays/{replay}
    results results/{today} reviews/{replay} rivals rules rules/cards rules/dummy rules/keys
    settings solo start statistics tables top tutorial tutorial/auctions under-way waiting watch
    notifications add-key story/pili trial/pili league seasons continue/{unfinished}
    add-browser browsers
    invite join/{invited} replay/{ended} share/{ended}
""".split()  # noqa: SIM905
# All that one interface has and the other lacks, by address.
ONLY_ON_THE_SCREEN = {
    "daily": {"copy"},
    "new-game": {"A friend"},
    "settings": {"theme", "market", "daylight", "terminal", "high-contrast", "ASCII only"}
    | {"pace", "slow", "normal", "fast", "instant", "window title"},
}
NOT_IN_A_BROWSER = {"settings": {"theme", *THEME_NAMES, "ASCII only"}}
ONLY_IN_PLAIN = {"settings": {"plain title"}}
# The screen needs no key for these, since it draws what they would tell.
DRAWN_INSTEAD = {"result", "calendar", "earlier date", "accuracy", "who is here"}
# What a browser has no button for on the page itself, by address.
NO_BUTTON = {
    "daily": {"copy"},  # the browser copies by itself
    "rivals": {"play", "story", "trial"},  # until a rival is tapped
    "solo": {"replays", "statistics", "rules", "watch", "settings", "keys"},  # under More
}


class AppWithoutTerminal(JamboApp):
    screen_for = VisitorApp.screen_for
    get_default_screen = VisitorApp.get_default_screen


async def furnish(lobby, ada, bo, cy, di):
    """So that every page has something to show ada. Returns the parts that addresses name."""
    for each in (bo, cy, di):
        lobby.set_activity(each, "in the lobby")
    await lobby.club.league.join(bo)
    await lobby.store.browsers.log_in(ada, "Firefox on Android")
    ended = await beat(lobby, ada, bo)
    invited = await lobby.club.challenges.make(di, None, SLOW, has_code=True)
    slow, watched = await begin(lobby, bo, ada), await begin(lobby, cy, di, LIVE)
    challenge = await lobby.club.challenges.make(cy, ada, SLOW)
    for host in (ada, bo):
        await lobby.offer(host, False)
    replay = finished(ada.home.replays).path.stem
    deal = daily.DailyDeal.of(daily.today())
    with contextlib.closing(deal.setup(Player("ada"), True).deal(ada.home.replays)) as recorder:
        recorder.resign(deal.seat)
    unfinished = paused(ada.home.replays).path.stem
    master = daily.MasterGame(day=daily.today(), won=True, turns=9, gold=(60, 40), moves=("end",))
    AppendLog(ada.home.master_games, daily.MasterGame).append(master)
    parts = {"slow": slow.options.code, "watched": watched.options.code, "replay": replay}
    parts |= {"unfinished": unfinished, "ended": ended.options.code, "invited": invited.code}
    parts |= {"challenge": challenge.id, "puzzle": next(iter(shipped())), "today": daily.today()}
    return parts


@pytest.fixture
async def club(lobbies):
    lobby = await lobbies.open()
    lobby.workers = InlineWorkers()
    lobby.web_root = "https://jambo.example.org"
    ada, bo, cy, di = await members(lobby, "ada", "bo", "cy", "di")
    parts = await furnish(lobby, ada, bo, cy, di)

    async def visit():
        await lobby.club.messages.send(bo, ada, "Good luck!")
        session = VisitorSession(lobby, ada)
        session.clock = Clock(reaction=0)
        return session

    with seeded_secrets():
        yield SimpleNamespace(visit=visit, parts=parts)


def opening_at(address):
    """It comes after whatever greets a visitor."""
    return lambda session: session.soon(lambda: session.go(address))


def offered_by(page):
    rows = page.listing.rows if page.listing else ()
    choices = [*page.choices, *page.shortcuts, *(each for row in rows for each in row.choices)]
    values = [v for field in page.fields if isinstance(field, Option) for v in field.values]
    others = [*page.fields, *values, *filter(None, [page.submit, page.prompt, page.back])]
    return {each.label for each in (*choices, *others)}


async def in_plain(session, address):
    """The flow at this address, its page as it was last told, and all that was said."""
    seen = SimpleNamespace(flow=None, page=None, problems=[])

    class Watching(PlainApp):
        async def push(self, flow):
            seen.flow, seen.page = flow, flow.page()
            await super().push(flow)

        def pop(self, flow):
            seen.page = flow.page() if flow is seen.flow else seen.page
            super().pop(flow)

        def refuse(self, text):
            seen.problems.append(text)

    def lines(console):
        if seen.flow.is_open:
            seen.page = seen.flow.page()
        if isinstance(seen.flow, TableFlow):
            yield "help"

    console = ScriptedConsole(lines, is_interactive=False)
    await Watching(console, session).run(opening_at(address))
    assert not seen.problems
    return seen.flow, seen.page, console.text


@contextlib.asynccontextmanager
async def on_the_screen(session, address):
    app = AppWithoutTerminal(session, opening_at(address))
    async with app.run_test(size=(80, 24)) as pilot:
        user = User(app, pilot)
        await user.until(lambda: len(session.stack) > 1 and not session.stack[-1].page().waiting)
        await user.rest()
        yield user


async def test_no_address_is_left_out(club):
    assert {address.partition("/")[0] for address in ADDRESSES} | {"lobby"} == set(
        (await club.visit()).routes()
    )


@pytest.mark.parametrize("template", ADDRESSES)
async def test_an_address_opens_the_same_page_in_every_interface(club, template):
    address = template.format(**club.parts)
    flow, page, said = await in_plain(await club.visit(), address)
    is_table = isinstance(flow, TableFlow)
    assert not set(said) & set("%…·")
    assert all(sentence(text) in said for text in (page.heading, *page.facts))
    asked = [*page.choices, *(field for field in page.fields if is_table)]
    assert page.prompt or all(each.label in said for each in asked)

    session = await club.visit()
    async with on_the_screen(session, address) as user:
        shown, text = session.stack[-1].page(), user.text.lower()
        assert type(session.stack[-1]) is type(flow)
        screen, plain = offered_by(shown), offered_by(page)
        assert screen - plain == ONLY_ON_THE_SCREEN.get(template, set())
        assert plain - screen == ONLY_IN_PLAIN.get(template, set())
        unreachable = {c.label for c in shown.choices if not c.key and c.label.lower() not in text}
        assert is_table or template in ("rules", "rules/dummy") or unreachable <= DRAWN_INSTEAD
        chosen = []
        session.choose = lambda _flow, choice: chosen.append(choice.label)
        keyed = [each for each in shown.choices if isinstance(each, Choice) and each.key]
        await user.press(*(each.key.partition(",")[0] for each in keyed))
        assert chosen == [each.label for each in keyed]

    session = await club.visit()
    async with in_a_browser(session, opening_at(address)) as browser:
        assert type(session.stack[-1]) is type(flow)
        page = session.stack[-1].page()
        assert offered_by(page) == screen - NOT_IN_A_BROWSER.get(template, set())
        keyed = [each for each in page.choices if each.key]
        assert await browser.press(keyed) == [each.label for each in keyed]
        if not (is_table or template.startswith("rules")):  # their own tests tap through these
            assert await browser.lacks(page) - DRAWN_INSTEAD == NO_BUTTON.get(template, set())


@pytest.mark.parametrize("address", ["nowhere", "daily/never", "replays/../x", "top/1/2/3"])
async def test_a_wrong_address_is_refused_and_opens_nothing(club, address):
    console = ScriptedConsole([], is_interactive=False)
    await PlainApp(console, await club.visit()).run(opening_at(address))
    assert "There is no such" in console.text
    assert "Jambo menu" in console.text
