PYTHON ?= python3
PIP = -m pip install --quiet --disable-pip-version-check

# Tests start the game many times, and each start would compile its sources again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test lint compiled clean always

# Playing uses a real install, which is redone when a source changes.
play:
	@$(PYTHON) -m jambo_tui.installer
	@.venv-play/bin/jambo $(ARGS)

test: .venv/.installed
	.venv/bin/pytest -q -n auto --dist worksteal $(ARGS)

lint: .venv/.installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

compiled:
	@$(PYTHON) -m jambo_tui.installer compiled

# Development uses an editable, interpreted install.
.venv/.installed: pyproject.toml setup.py .venv/pyvenv.cfg
	.venv/bin/python $(PIP) --no-compile --editable '.[dev]'
	@touch $@

# A virtual environment breaks when it is moved, or when its Python is removed.
.venv/pyvenv.cfg: always
	@.venv/bin/pip --version 2>/dev/null | grep -qF "$$(pwd -P)/.venv/" \
		|| $(PYTHON) -m venv --clear .venv

clean:
	rm -rf .venv .venv-play build dist *.egg-info
