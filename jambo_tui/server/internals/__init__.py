"""Every use of Textual's private parts, which is why its version is pinned.

Textual expects one app in a process, on the process's own terminal, for as long as it runs.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from inspect import getattr_static

from jambo_tui.server.internals import cohabiting, cycles, drawing


@contextmanager
def sharing_process() -> Iterator[None]:
    """Replace those parts of Textual that no app can override for itself."""
    patches = (*cohabiting.PATCHES, *cycles.PATCHES, *drawing.PATCHES)
    with ExitStack() as undoing:
        for owner, name, replacement in patches:
            undoing.callback(setattr, owner, name, getattr_static(owner, name))
            setattr(owner, name, replacement)
        yield
