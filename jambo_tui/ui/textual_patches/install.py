"""Applying the patches that a server needs.

Textual expects one app in a process, on the process's own terminal, for as long as it runs.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from inspect import getattr_static

from jambo_tui.ui.textual_patches import (
    dispatch,
    first_frame,
    reference_cycles,
    span_renderer,
    style_cache,
)


@contextmanager
def multi_app_patches() -> Iterator[None]:
    """Replace those parts of Textual that no app can override for itself."""
    modules = (style_cache, reference_cycles, span_renderer, dispatch, first_frame)
    patches = [patch for module in modules for patch in module.PATCHES]
    with ExitStack() as undoing:
        for owner, name, replacement in patches:
            undoing.callback(setattr, owner, name, getattr_static(owner, name))
            setattr(owner, name, replacement)
        yield
