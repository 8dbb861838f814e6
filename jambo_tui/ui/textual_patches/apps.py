"""Patches for whole apps: crashes, parsed style sheets, and many apps in one process.

On a server, the reference cycles of a closed screen or app are cut, so that it is freed without a
full garbage collection, which stalls every visitor. A link is cut only where a task that is still
winding down can do without it.
"""

import sys
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, lru_cache, partial
from inspect import getattr_static
from types import FunctionType, MethodType
from typing import Any

import textual.strip
from rich import cells
from textual import Logger
from textual._compositor import Compositor, CompositorMap
from textual._styles_cache import StylesCache
from textual.app import App
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.styles import RenderStyles
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget
from textual.worker import Worker
from textual.worker_manager import WorkerManager

from jambo_tui.ui.textual_patches.drawing import common_widths, render_strip

_arrange_root = Compositor._arrange_root
_clear_cache = LRUCache.clear
_detach = MessagePump._detach
_style_components = Stylesheet._process_component_classes
_remove_worker = WorkerManager._remove_worker
_inner_and_outer = lru_cache(256)(partial(StylesCache.get_inner_outer.__wrapped__, None))
_parse_rules = Stylesheet._parse_rules
_parsed: dict[object, list[tuple[dict[str, str], list[RuleSet]]]] = {}  # for each theme


class KeepCrashMixin(App[None]):
    """Keeps a crash for the caller to report.

    Textual would print every local variable, which takes seconds and shows hidden cards.
    """

    crash: Exception | None = None

    def _handle_exception(self, error: Exception) -> None:
        # Once told to exit it mounts nothing, which a screen that was just opening trips over.
        if not self._exit and self.crash is None:
            self.crash = error
            self._return_code = 1
        self._close_messages_no_wait()


class MultiAppMixin(KeepCrashMixin):
    """An app that shares its process with others."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # A running app redirects the streams to these, and restores them in whatever order.
        self._capture_stdout = sys.stdout  # type: ignore[assignment]
        self._capture_stderr = sys.stderr  # type: ignore[assignment]

    def cut_cycles(self) -> None:
        """Call this once the app has stopped."""
        self._animator.app = self._animate._obj = self._workers._app = weakref.proxy(self)
        self._animator._timer._callback = None
        self._logger = Logger(None)
        self._driver = None
        self.screen_change_signal.unsubscribe(self)
        _unlink_styles(self.styles, *self._component_styles.values())


@cache
def patch_process() -> None:
    """Apply the patches that every app uses, once. They stay for the life of the process."""
    for owner, name, replacement in PATCHES:
        setattr(owner, name, replacement)
    cells.get_character_cell_size.cache_clear()
    cells.cached_cell_len.cache_clear()


@contextmanager
def multi_app_patches() -> Iterator[None]:
    """Apply the patches that only a server needs, until the block is left."""
    with ExitStack() as undoing:
        for owner, name, replacement in MULTI_APP_PATCHES:
            undoing.callback(setattr, owner, name, getattr_static(owner, name))
            setattr(owner, name, replacement)
        yield


def _parse_once(sheet: Stylesheet, css: str, **source: Any) -> list[RuleSet]:
    parsed = _parsed.setdefault((css, *source.items()), [])
    for variables, rules in parsed:  # comparing them is far quicker than hashing them
        if variables == sheet._variables:
            return rules
    rules = _parse_rules(sheet, css, **source)
    parsed.append((dict(sheet._variables), rules))
    return rules


def _detach_and_unlink(node: MessagePump) -> None:
    """Textual detaches a widget when it has handled its last message."""
    _detach(node)
    for name, value in list(vars(node).items()):
        if isinstance(value, Timer):
            value._callback = None
        elif isinstance(value, LRUCache):
            value.clear()
        elif isinstance(value, FunctionType | MethodType):  # a callback, which may lead back here
            setattr(node, name, _do_nothing)
    if isinstance(node, DOMNode):
        _unlink_styles(node.styles, *node._component_styles.values())
    if isinstance(node, Screen):
        node._compositor.root = None
        node._layout_widgets.clear()
        node._layout_cache.clear()  # a dialog that has been rendered is in its own
        node._callbacks.clear()


def _do_nothing(*arguments: object) -> None:
    pass


def _unlink_styles(*styles: RenderStyles) -> None:
    for each in styles:
        each.base.node = each.inline.node = None


def _restyle_components(sheet: Stylesheet, node: DOMNode) -> None:
    """Each component class has a hidden node, which is replaced every time."""
    replaced = list(node._component_styles.values())
    _style_components(sheet, node)
    _unlink_styles(*replaced)


def _arrange_without_cycles(*arguments: Any, **options: Any) -> tuple[CompositorMap, set[Widget]]:
    """Returns copies, since the originals belong to a recursive closure that outlives the call."""
    places, widgets = _arrange_root(*arguments, **options)
    arrangement = places.copy(), widgets.copy()
    places.clear()
    widgets.clear()
    return arrangement


def _clear_cache_and_links(lru: LRUCache[Any, Any]) -> None:
    for link in lru._cache.values():  # they form a ring
        link.clear()
    _clear_cache(lru)


def _remove_worker_and_task(manager: WorkerManager, worker: Worker[Any]) -> None:
    _remove_worker(manager, worker)
    worker._task = None  # its context holds the worker, and the screen that started it


class _NoCache:
    """Replaces a strip's caches, in which a cut that changes nothing stores the strip itself."""

    def __init__(self, size: int) -> None:
        pass

    def get(self, key: object) -> None:
        return None

    def __setitem__(self, key: object, value: object) -> None:
        pass


PATCHES = (
    (Stylesheet, "_parse_rules", _parse_once),
    (cells, "load_cell_table", common_widths),
)
MULTI_APP_PATCHES = (
    (textual.strip.Strip, "render", render_strip),
    (Compositor, "_arrange_root", _arrange_without_cycles),
    (LRUCache, "clear", _clear_cache_and_links),
    (MessagePump, "_detach", _detach_and_unlink),
    (Stylesheet, "_process_component_classes", _restyle_components),
    (WorkerManager, "_remove_worker", _remove_worker_and_task),
    (textual.strip, "FIFOCache", lru_cache(_NoCache)),
    # Its cache is keyed by `self` too, and would keep the drawn lines of 1024 dead widgets.
    (StylesCache, "get_inner_outer", staticmethod(_inner_and_outer)),
)
