"""The templates, and styled text as HTML. Everything that a template prints is escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from jambo_tui.page import Text, spans_of
from jambo_tui.server.web import art

templates = Environment(
    loader=PackageLoader("jambo_tui.server.web"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, /, **values: object) -> str:
    return templates.get_template(template).render(values)


def styled(text: Text) -> Markup:
    """A style such as `tea chip` becomes the classes `s-tea s-chip`."""
    return Markup().join(_span(piece, style) for piece, style in spans_of(text))


def _span(piece: str, style: str) -> Markup:
    classes = " ".join(f"s-{name}" for name in style.split())
    return Markup('<span class="{}">{}</span>').format(classes, piece) if style else escape(piece)


templates.filters["styled"] = styled
templates.globals.update(art.TEMPLATE_GLOBALS)
