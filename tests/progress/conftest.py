import pytest

from jambo_tui.paths import Home


@pytest.fixture
def home():
    return Home.of_user()


@pytest.fixture
def folder(home):
    return home.replays
