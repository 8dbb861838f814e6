"""The pane that says what is asked, what the selected card does, and what each option brings."""

from collections import Counter
from math import ceil

from textual.geometry import Region

from jambo_tui.controller import actions
from jambo_tui.controller.prompts.question import Option, Pick, Question, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.engine.cards.catalog import CARD_BY_NAME
from jambo_tui.engine.cards.trade import WareCard
from jambo_tui.text import notation
from jambo_tui.text.key_labels import key_label
from jambo_tui.text.spans import Span, Spans, cut, width_of, wrap
from jambo_tui.ui.cards.card_art import NARROWEST, width_for
from jambo_tui.ui.table.table_pane import TablePane, draw_pick
from jambo_tui.ui.toolkit.canvas import HEAVY, ROUND, Canvas
from jambo_tui.ui.toolkit.pane import window

_TEXT_WIDTH = 37  # the least that words need beside cards
_CARD_WIDTH = 12
_TEXT_HEIGHT = 3  # the least that words need beneath cards
_CARD_HEIGHT = 5


class Prompt(TablePane):
    follows_selection = True

    def __init__(self) -> None:
        super().__init__()
        self._first_row = 0

    def paint_scene(self, canvas: Canvas, scene: Scene, selection: Selection) -> None:
        _draw_frame(canvas, scene, selection)
        area = canvas.area.shrink((1, 2, 1, 2))
        cards = selection.question.picks_in(Zone.TABLE)
        has_height = area.height >= _CARD_HEIGHT + _TEXT_HEIGHT
        if cards and _fit_beside_words(len(cards), area.width):
            width = _draw_cards(canvas, area.shrink((0, _TEXT_WIDTH, 0, 0)), scene, selection)
            area = area.shrink((0, 0, 0, width + 1))
        elif has_height and needs_row_for_cards(selection.question, canvas.width):
            row, area = area.split_horizontal(area.height - _TEXT_HEIGHT)
            _draw_cards(canvas, row, scene, selection)
        elif cards:
            area = area.shrink((self._draw_list(canvas, area, scene, selection), 0, 0, 0))
        _draw_words(canvas, area, scene, selection)

    def _draw_list(self, canvas: Canvas, area: Region, scene: Scene, selection: Selection) -> int:
        """Too many cards to draw are listed by name. Returns how many rows that took."""
        cards = selection.question.picks_in(Zone.TABLE)
        labels = [_list_entry(pick, scene, pick is selection.pick) for pick in cards]
        rows: list[list[int]] = [[]]
        for place, label in enumerate(labels):
            used = sum(width_of(labels[at]) for at in rows[-1])
            if used and used + width_of(label) > area.width - 2:
                rows.append([])
            rows[-1].append(place)
        selected = next(
            (n for n, row in enumerate(rows) if selection.pick in [cards[at] for at in row]), None
        )
        shown = window(len(rows), max(1, area.height - 3), selected, self._first_row)
        self._first_row = shown.start
        for y, row in enumerate(rows[shown.start : shown.stop], area.y):
            x = area.x
            for place in row:
                canvas.add_hit_region(Region(x, y, width_of(labels[place]), 1), cards[place])
                x = canvas.write(x, y, labels[place])
        for arrow, y, row_number in (
            ("▲", area.y, shown.start - 1),
            ("▼", area.y + len(shown) - 1, shown.stop),
        ):
            if 0 <= row_number < len(rows):
                canvas.text(area.right - 1, y, arrow, "key")
                canvas.add_hit_region(Region(area.right - 2, y, 3, 1), cards[rows[row_number][0]])
        return len(shown)


def needs_row_for_cards(question: Question, prompt_width: int) -> bool:
    """Whether its cards are too many to lie beside the words, but would fit above them."""
    count, width = len(question.picks_in(Zone.TABLE)), prompt_width - 4
    return count > 0 and not _fit_beside_words(count, width) and count * NARROWEST <= width


def _fit_beside_words(count: int, width: int) -> bool:
    return count * _CARD_WIDTH + _TEXT_WIDTH <= width


def _draw_cards(canvas: Canvas, area: Region, scene: Scene, selection: Selection) -> int:
    """Returns how many columns they took."""
    cards = selection.question.picks_in(Zone.TABLE)
    width = min(width_for(area.height), area.width // len(cards))
    for place, pick in enumerate(cards):
        region = Region(area.x + place * width, area.y, width, area.height)
        draw_pick(canvas, region, pick, scene, selection)
    return len(cards) * width


def _wares_owned(card: str, scene: Scene) -> int:
    design = CARD_BY_NAME[card]
    if not isinstance(design, WareCard) or scene.view.seat is None:
        return 0
    wanted = Counter(ware.name for ware in design.wares)
    return (wanted & Counter(scene.players[scene.near].wares)).total()


def _list_entry(pick: Pick, scene: Scene, is_selected: bool) -> list[Span]:
    return [
        ("[" if is_selected else " ", "accent strong"),
        (f"{pick.key} ", "key") if pick.key else ("· ", "muted"),
        *notation.cards([pick.card] * pick.count),
        ("✓" * _wares_owned(pick.card, scene), "good strong"),
        (" (used)" if pick.used else "", "muted"),
        ("]" if is_selected else " ", "accent strong"),
    ]


def _draw_frame(canvas: Canvas, scene: Scene, selection: Selection) -> None:
    question, view = selection.question, scene.view
    style = "primary" if question.is_open else "faint"
    title_style = "primary strong" if question.is_open else "muted"
    is_last = view.last_turn and view.winner is None
    canvas.box(canvas.area, HEAVY if is_last else ROUND, "bad" if is_last else style)
    canvas.text(2, 0, f" {cut(question.title, canvas.width - 6)} ", title_style)
    if is_last:
        needs = "you need" if view.active == scene.you else f"{scene.names[view.active]} needs"
        target = scene.players[1 - view.active].gold
        banner = f" LAST TURN: {needs} {target} gold to win "
        canvas.centre(canvas.area, canvas.height - 1, [(banner, "bad chip")])


def _draw_words(canvas: Canvas, area: Region, scene: Scene, selection: Selection) -> None:
    """The options keep to the bottom, where they do not move as the text above them changes."""
    card = selection.pick.card if selection.pick else selection.question.card
    notes = [row for note in selection.question.notes for row in wrap(note, area.width)]
    is_theirs = selection.pick is None and scene.view.active != scene.near
    words = _description(card, scene, is_theirs) if card else [(selection.question.idle, "muted")]
    about = wrap(words, area.width) if width_of(words) else []
    options = selection.options
    columns = (
        1 if len(options) + len(about + notes) <= area.height else _most_columns(options, area)
    )
    option_rows = ceil(len(options) / columns)
    room = area.height - option_rows
    if selection.pick is None and len(about + notes) > room:
        about = about[: max(0, room - len(notes))]
        about[-1:] = [[*row, ("…", "muted")] for row in about[-1:]]
    rows = [*about, *notes][: max(0, room)]
    for y, row in enumerate(rows, area.y):
        canvas.write(area.x, y, row, area.right)
    width = area.width // columns
    top = area.y + max(len(rows), min(room, 3))
    for place, option in enumerate(options):
        target = Region(area.x + place // option_rows * width, top + place % option_rows, width, 1)
        _draw_option(
            canvas, target, option, option == selection.default and selection.question.is_open
        )
        if selection.question.bids and option.key in actions.BID:
            _draw_bid_buttons(canvas, target)


def _most_columns(options: list[Option], area: Region) -> int:
    widest = max((width_of(_option_text(option, False)) for option in options), default=1)
    return max(1, min(3, area.width // (widest + 1)))


def _description(card: str, scene: Scene, is_theirs: bool) -> Spans:
    design, is_solo = CARD_BY_NAME[card], scene.view.ruleset.is_solo
    is_against_you = is_theirs and not is_solo and scene.view.seat is not None
    text = design.text_against_you if is_against_you else design.text
    spans = [(f"{design.title}. ", f"{notation.style_of(card)} strong"), (text, "")]
    if design.solo_text and is_solo and not is_theirs:
        spans.append((f" But with the Dummy: {design.solo_text}", "muted"))
    return spans


def _option_text(option: Option, is_default: bool) -> Spans:
    return [
        ("▸" if is_default else " ", "accent strong"),
        (key_label(option.key), "key" if option.intent else "faint"),
        (" ", ""),
        *option.label,
    ]


def _draw_option(canvas: Canvas, target: Region, option: Option, is_default: bool) -> None:
    canvas.write(target.x - 1, target.y, _option_text(option, is_default), target.right + 1)
    canvas.add_hit_region(target, option.key)


def _draw_bid_buttons(canvas: Canvas, target: Region) -> None:
    x = target.x + min(target.width - 8, 32)
    for offset, key in enumerate((actions.LOWER_BID.key, actions.RAISE_BID.key)):
        canvas.text(x + 4 * offset, target.y, f"[{key_label(key)}]", "key")
        canvas.add_hit_region(Region(x + 4 * offset, target.y, 3, 1), key)
