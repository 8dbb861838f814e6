import pytest

from tests.server.conftest import clock, command, host, lobbies, orders_are_set, serve

__all__ = ["clock", "command", "host", "lobbies", "orders_are_set", "serve"]


@pytest.fixture
async def site(host, serve):
    """A club with the web on, in this process. It is not started yet: see `club`."""
    from tests.web.hosting import Site

    site = Site(host, serve)
    yield site
    await site.disconnect_all()


@pytest.fixture
async def club(site):
    """Its members are ada, bo and cy."""
    return await site.start()


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    from tests.web.browsers import running_chromium

    with running_chromium(tmp_path_factory.mktemp("chromium")) as endpoint:
        yield endpoint


@pytest.fixture
async def browser(chromium, site):
    """An error in the console of any of its tabs fails the test."""
    from tests.web.browsers import connected

    async with connected(chromium, site) as browser:
        yield browser
    assert not [error for tab in browser.tabs for error in tab.errors]
