"""Tests for one build alone. `make test` runs interpreted, and `.ci/wheel` compiled."""

import pytest

from jambo_tui.engine.rules import transitions

_IS_COMPILED = not transitions.__file__.endswith(".py")

compiled_only = pytest.mark.skipif(not _IS_COMPILED, reason="a long search; .ci/wheel runs it")
interpreted_only = pytest.mark.skipif(_IS_COMPILED, reason="compiled code cannot be changed")
