PYTHON ?= python3
PIP = -m pip install --quiet --disable-pip-version-check
SOURCES := $(shell find jambo_tui ai styles replays -type f -not -path '*/__pycache__/*')

.PHONY: play test lint compiled clean

play: compiled
	@.venv-play/bin/jambo $(ARGS)

test: .venv/.installed
	.venv/bin/pytest -q -n auto $(ARGS)

lint: .venv/.installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

compiled: .venv-play/.installed

# Playing uses a real, compiled install, which is redone when a source changes.
.venv-play/.installed: pyproject.toml setup.py $(SOURCES)
	@echo "Installing Jambo in .venv-play. Compiling it takes a minute or two."
	@test -x .venv-play/bin/pip || $(PYTHON) -m venv .venv-play
	@rm -rf build/lib*
	@.venv-play/bin/python $(PIP) .
	@touch $@

# Development uses an editable, interpreted install.
.venv/.installed: pyproject.toml setup.py
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	.venv/bin/python $(PIP) --editable '.[dev]'
	@touch $@

clean:
	rm -rf .venv .venv-play build dist *.egg-info
