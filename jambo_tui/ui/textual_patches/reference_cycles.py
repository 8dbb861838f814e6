"""Cutting Textual's reference cycles, so that a closed screen or app is freed at once.

Otherwise only a full garbage collection would free it, which stalls every visitor. A link is cut
only where a task that is still winding down can do without it.
"""

import weakref
from functools import lru_cache, partial
from types import FunctionType, MethodType
from typing import Any

import textual.strip
from textual import Logger
from textual._compositor import Compositor, CompositorMap
from textual._styles_cache import StylesCache
from textual.app import App
from textual.cache import LRUCache
from textual.css.styles import RenderStyles
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget
from textual.worker import Worker
from textual.worker_manager import WorkerManager

_arrange_root = Compositor._arrange_root
_clear_cache = LRUCache.clear
_detach = MessagePump._detach
_style_components = Stylesheet._process_component_classes
_remove_worker = WorkerManager._remove_worker
_inner_and_outer = lru_cache(256)(partial(StylesCache.get_inner_outer.__wrapped__, None))


def release(app: App[Any]) -> None:
    """Call this once the app has stopped."""
    app._animator.app = app._animate._obj = app._workers._app = weakref.proxy(app)
    app._animator._timer._callback = None
    app._logger = Logger(None)
    app._driver = None
    app.screen_change_signal.unsubscribe(app)
    _unlink_styles(app.styles, *app._component_styles.values())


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
    """The originals belong to a recursive closure, which outlives the call."""
    places, widgets = _arrange_root(*arguments, **options)
    arrangement = places.copy(), widgets.copy()
    places.clear()
    widgets.clear()
    return arrangement


def _clear_cache_and_links(cache: LRUCache[Any, Any]) -> None:
    for link in cache._cache.values():  # they form a ring
        link.clear()
    _clear_cache(cache)


def _remove_worker_and_task(manager: WorkerManager, worker: Worker[Any]) -> None:
    _remove_worker(manager, worker)
    worker._task = None  # its context holds the worker, and the screen that started it


class _NoCache:
    """For a strip, which would cache itself as the result of a cut that changes nothing."""

    def __init__(self, size: int) -> None:
        pass

    def get(self, key: object) -> None:
        return None

    def __setitem__(self, key: object, value: object) -> None:
        pass


PATCHES = (
    (Compositor, "_arrange_root", _arrange_without_cycles),
    (LRUCache, "clear", _clear_cache_and_links),
    (MessagePump, "_detach", _detach_and_unlink),
    (Stylesheet, "_process_component_classes", _restyle_components),
    (WorkerManager, "_remove_worker", _remove_worker_and_task),
    (textual.strip, "FIFOCache", lru_cache(_NoCache)),
    # Its cache is keyed by `self` too, and would keep the drawn lines of 1024 dead widgets.
    (StylesCache, "get_inner_outer", staticmethod(_inner_and_outer)),
)
