"""The manual's links and paths lead somewhere, and its example of a page works."""

import inspect
import re
from pathlib import Path

import pytest

from jambo_tui.app import local, record
from jambo_tui.app.session import Routes
from tests.plain.consoles import run
from tests.ui.driving import using

ROOT = Path(__file__).parents[1]
PAGES = sorted(
    path
    for folder in (".", "docs", "replays", "tests/fixtures")
    for path in (ROOT / folder).glob("*.md")
)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def resolves(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@every_page
def test_every_link_resolves(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page))
    assert [link for link in links if not resolves(page, link)] == []


@every_page
def test_every_named_path_exists(page):
    text = page.read_text(encoding="utf-8")
    paths = re.findall(r"(?<![\w/])(?:jambo_tui|ai|benchmarks|tests)/[\w/.-]*[\w/]", text)
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.fixture
def added_page(monkeypatch):
    """Edits `record` as CONTRIBUTING.md says, and runs it on a copy of the routes."""
    guide = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
    flow, choice = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    routes = Routes(local.LocalSession.routes())
    monkeypatch.setattr(local, "routes", routes)
    page = inspect.getsource(record.Statistics)
    page = re.sub(r"\[\s*Choice\(", f"[{choice}, Choice(", page, count=1)
    page = page.replace("(RecordFlow)", "(Statistics)", 1)  # so that it keeps its screen
    exec(f"{flow}\n{page}", vars(record) | {"routes": routes})


async def test_the_added_page_is_on_the_screen(added_page, tmp_path):
    async with using(tmp_path) as user:
        await user.press("i")
        await user.until("Nothing to count yet")
        assert "wins" in user.lines[-1].lower()
        await user.press("w")
        await user.until("Your wins")
        assert re.search(r"Games won\W+0", user.text)
        await user.press("v")
        await user.until("Pili")


async def test_the_added_page_is_in_plain(added_page):
    _, statistics, wins, rivals = (await run(["statistics", "wins", "meet"])).replies
    assert "1. wins" in statistics
    assert "Your wins.\nGames won: 0.\n1. meet the rivals" in wins
    assert "Pili" in rivals
