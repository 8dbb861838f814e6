"""The templates, and styled text as HTML. Everything that a template prints is escaped."""

import re
from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from jambo_tui.page import Choice, Fact, Field, Link, Option, Text, Verbatim, spans_of
from jambo_tui.server.web import art, page_layout
from jambo_tui.text import qr_code
from jambo_tui.text.notation import key_label
from jambo_tui.text.sanitize import printable
from jambo_tui.text.spans import Term, for_touch, in_words

_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_RIGHT_TO_LEFT_WORDS = re.compile(f"{_RIGHT_TO_LEFT}+(?: {_RIGHT_TO_LEFT}+)*")
_BETWEEN_BREAKS = re.compile("[^\n\N{NO-BREAK SPACE}]+")
_NOTHING = Markup()
_SEEN = Markup('<span aria-hidden="true">{}</span>')
_SPOKEN = Markup('<span class="sr-only">{}</span>')


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each rendering copies them, and Jinja's own `ChainMap` is slow to copy."""
        return {**self.globals, **(d or {})}


templates = _Environment(
    loader=PackageLoader("jambo_tui.server.web"),
    autoescape=True,
    auto_reload=False,
    cache_size=-1,  # there are few, and a cache with a limit is slower
    undefined=StrictUndefined,
    finalize=for_touch,  # it leaves all but a `Term` as it is
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, /, **values: object) -> str:
    return templates.get_template(template).render(values)


def styled(text: Text) -> Markup:
    """A style such as `tea chip` becomes the classes `s-tea s-chip`, and a ware its picture.

    A screen reader gets a `Term`'s words in place of its notation.
    """
    html = []
    for written, style in spans_of(text):
        if isinstance(piece := for_touch(written), Term) and piece:
            html.append(_span(str(piece), style, piece.words, piece.ware))
        elif piece:
            html.append(_span(str(piece), style, str(piece), ""))
    if len(html) > 1:
        return Markup("".join(html))
    return html[0] if html else _NOTHING  # a new `Markup` costs more than all the rest


def classes_of(style: str) -> str:
    return " ".join(f"s-{name}" for name in style.split())


def label_of(item: Choice | Field) -> str:
    is_name = isinstance(item, Choice) and item.is_name
    label = for_touch(item.label)
    return printable(label if is_name else label[:1].upper() + label[1:])


@lru_cache(maxsize=4096)
def _span(shown: str, style: str, words: str, ware: str) -> Markup:
    html = _isolated(shown)
    if ware:
        html = art.ware_art(ware) + (html if shown == ware else _SPOKEN.format(words))
    elif words != shown:
        html = _SEEN.format(html) + _SPOKEN.format(words) * bool(words)
    return Markup('<span class="{}">{}</span>').format(classes_of(style), html) if style else html


def _isolated(text: str) -> Markup:
    """Or a name in Arabic or Hebrew would change places with the numbers beside it."""
    safe = escape(_BETWEEN_BREAKS.sub(lambda found: printable(found[0]), text))
    return Markup(_RIGHT_TO_LEFT_WORDS.sub(r"<bdi>\g<0></bdi>", str(safe)))


templates.filters.update(
    styled=styled,
    in_words=in_words,
    classes=classes_of,
    label=label_of,
    key_label=lambda keys: key_label(keys.partition(",")[0]),
)
templates.tests.update(
    fact=lambda each: isinstance(each, Fact),
    said=lambda each: isinstance(each, Fact) or bool(styled(each)),
    link=lambda each: isinstance(each, Link),
    verbatim=lambda each: isinstance(each, Verbatim),
    option=lambda each: isinstance(each, Option),
)
templates.globals.update(art.TEMPLATE_GLOBALS, layout=page_layout, qr_code=qr_code.svg_path)
