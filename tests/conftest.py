import pytest


@pytest.fixture(autouse=True)
def own_home_and_terminal(tmp_path, monkeypatch):
    """No test touches the user's files, or depends on the terminal that runs it."""
    monkeypatch.setenv("JAMBO_HOME", str(tmp_path))
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
