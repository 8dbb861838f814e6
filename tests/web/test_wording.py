"""No page in a browser tells its reader to press a key, type a word or run a command."""

import asyncio
import re

from jambo_tui.server.pages.session import VisitorSession
from jambo_tui.server.web.app import WebApp
from jambo_tui.text.spans import concat, for_touch, in_words, keyed
from tests.server.clients import until
from tests.server.test_every_address import ADDRESSES, club, small_budgets
from tests.web.clients import parse, text_of
from tests.web.tables import at_table, dealt, decisions

__all__ = ["club", "small_budgets"]

TERMINAL_TALK = re.compile(
    r"\b([Pp]ress|[Tt]ype (?!a name)|Enter (?!a code)|Esc|keys?|keyboard|click|mouse|empty line"
    r"|ssh|SSH|terminal|plain|window|ASCII|jambo \w+|[b-z] (changes|shows|opens))\b|[←→] [←→]"
)
# These are about SSH keys or the keyboard.
EXEMPT = {"account", "add-key", "rules/keys"}


def words_in(html):
    """Without the keys, which a touch screen hides."""
    root = parse(html)
    for each in list(root.iter()):
        if each.tag == "kbd" or each.get("class") == "by-keys":
            each.text, each[:] = "", []
    labels = (each.get(name) for each in root.iter() for name in ("aria-label", "placeholder"))
    return " ".join([text_of(root), *filter(None, labels)])


async def all_said_at(session, address):
    updates = []
    app = WebApp(session, updates.append)
    if address == "add-browser":  # which no link opens
        session.open(address)
    else:
        session.arrives_at = address
    running = asyncio.create_task(app.run_for_client())
    await until(lambda: updates)
    assert len(session.stack) > bool(address), (address, updates[-1]["effects"])
    app.exit()
    await running
    return all_said_in(updates)


def terminal_talk_in(said):
    return [said[max(0, m.start() - 40) : m.end() + 40] for m in TERMINAL_TALK.finditer(said)]


def all_said_in(updates):
    html = "".join(each for update in updates for each in update["regions"].values())
    notices = [each.get("notice", "") for update in updates for each in update["effects"]]
    return " ".join([words_in(html), *notices])


async def test_no_address_assumes_a_terminal(club):
    found, first = {}, await club.visit()
    # The message is unread only until a table has shown it.
    for template in ["messages", "", *sorted(set(ADDRESSES) - EXEMPT - {"messages"})]:
        session = VisitorSession(first.lobby, first.account)
        said = await all_said_at(session, template.format(**club.parts))
        found |= dict.fromkeys(terminal_talk_in(said), template)
    assert not found, "\n".join(map(str, found.items()))


async def test_no_question_at_the_table_assumes_a_terminal(tmp_path):
    games = [dealt(seed=seed, moves=moves) for seed, moves in decisions().values()]
    found = []
    for game in [*games, dealt(), dealt(opponent="dummy"), dealt(opponent="human")]:
        async with at_table(tmp_path, game) as table:
            await table.until(lambda t=table: t.is_asked)
            for key in ("o", "escape", "q"):  # their hand, and the menu
                await table.press(key)
            found += terminal_talk_in(all_said_in(table.updates))
    assert not found, "\n".join(set(found))


def test_a_terminal_reads_the_keys_and_a_browser_its_own_words():
    text = concat("Your move.", keyed(" Press j.", " Tap here."))
    assert (text, in_words(text)) == ("Your move. Press j.",) * 2
    assert for_touch(text) == "Your move. Tap here."
