"""The title screen: the game's name under a market awning, the main menu, and some cards."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Region
from textual.widgets import Static

from jambo_tui.app.menu import MainMenu
from jambo_tui.art.pixels import BLANK
from jambo_tui.art.scenery import LOGO
from jambo_tui.page import Page, TextInput
from jambo_tui.text.spans import Spans
from jambo_tui.ui.cards.pictures import WARE_PICTURES, draw_ware
from jambo_tui.ui.toolkit.canvas import Canvas
from jambo_tui.ui.toolkit.form import Form, TextField
from jambo_tui.ui.toolkit.pane import Pane
from jambo_tui.ui.toolkit.screens import FullScreen, hints_of

_KEYS = ("up", ""), ("down", "choose"), ("enter", "open"), ("question_mark", "help")
_TYPING_KEYS = ("enter", "save the name"), ("escape", "not now")
_NAME = [row.replace(BLANK, " ") for row in LOGO]  # each character is half a cell high
_HALVES = {"  ": " ", "# ": "▀", " #": "▄", "##": "█"}


class Title(Pane):
    def paint(self, canvas: Canvas) -> None:
        name = self._name_rows(canvas.height)
        awning = 2 if canvas.height < 16 else 3
        wares = 0 if canvas.height < awning + len(name) + 4 else 2 if canvas.height < 12 else 3
        spare = canvas.height - awning - len(name) - wares - 2
        gap = max(0, min(2, spare // 3))
        height = awning + len(name) + wares + 1 + 2 * gap + (spare > 0)
        width = min(canvas.width - 2, len(name[0]) + 25)
        stall = Region(
            (canvas.width - width) // 2, max(0, canvas.height - height - 1), width, height
        )
        for row in range(awning):
            for x in range(width):
                style = "secondary" if (x + 3 - width // 2) // 6 % 2 else "awning"
                canvas.text(stall.x + x, stall.y + row, "▀" if row == awning - 1 else "█", style)
        for y in range(stall.y + awning, stall.bottom):
            canvas.text(stall.x + 1, y, "│", "wood")
            canvas.text(stall.right - 2, y, "│", "wood")
        canvas.picture(stall, stall.y + awning + gap, name, "primary")
        pitch = (width - 4) // len(WARE_PICTURES)
        for place, ware in enumerate(WARE_PICTURES):
            left = stall.x + 3 + place * pitch
            draw_ware(canvas, Region(left, stall.bottom - 1 - wares, pitch, wares), ware)
        canvas.text(stall.x, stall.bottom - 1, "═" * width, "wood")

    def _name_rows(self, height: int) -> list[str]:
        width = self.size.width
        scale = 3 if height >= 22 and width >= 150 else 2 if height >= 16 and width >= 110 else 1
        if self.app.is_ascii and scale == 1:
            return list(_NAME) if height >= 11 else [row for at, row in enumerate(_NAME) if at != 1]
        if self.app.is_ascii:
            scale = 2  # which needs no half blocks
        rows = ["".join(char * scale for char in row) for row in _NAME for _ in range(scale)]
        pairs = zip(rows[::2], rows[1::2], strict=True)
        return [
            "".join(_HALVES[top + low] for top, low in zip(*pair, strict=True)) for pair in pairs
        ]


class CardDisplay(Pane):
    """As many cards as fit beside the menu, which lies to the right if `toward_right`."""

    def __init__(self, cards: tuple[str, ...], *, toward_right: bool) -> None:
        super().__init__()
        self._cards = cards
        self._toward_right = toward_right
        self._is_due = False

    def on_show(self) -> None:
        # Importing the cards takes a tenth of a second, for which the menu should not wait.
        self.call_after_refresh(self._reveal)

    def _reveal(self) -> None:
        self._is_due = True
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if not self._is_due:
            return
        from jambo_tui.ui.cards.card_art import Look, draw_card, width_for

        width = width_for(canvas.height)
        for place, card in enumerate(self._cards[: (canvas.width + 1) // (width + 1)]):
            gap = place * (width + 1)
            x = canvas.width - width - gap if self._toward_right else gap
            draw_card(canvas, Region(x, 0, width, canvas.height), card, Look())


class TutorialBanner(Pane):
    def paint(self, canvas: Canvas) -> None:
        words = "  New to Jambo? Press t for the tutorial. It takes five minutes.  "
        canvas.centre(canvas.area, canvas.height - 1, [(words, "accent chip")])
        canvas.add_hit_region(canvas.area, "t")


class Greeting(Pane):
    def __init__(self, menu: MainMenu) -> None:
        super().__init__()
        self._menu = menu

    def paint(self, canvas: Canvas) -> None:
        words: Spans = [(f"Jambo, {self._menu.session.player_name}!", "accent")]
        if (name := self._menu.name_input) is not None:
            words = [*words, (" Press ", ""), (name.key, "key"), (" to give your name.", "")]
            canvas.add_hit_region(canvas.area, name.key)
        canvas.centre(canvas.area, 0, words)


class MenuScreen(FullScreen[MainMenu]):
    """A name is typed in place of the greeting."""

    VERTICAL_BREAKPOINTS = [(0, "-low"), (30, "-high"), (40, "-tall"), (50, "-very-tall")]  # noqa: RUF012

    def __init__(self, flow: MainMenu) -> None:
        super().__init__(flow)
        self._form, self._banner = Form(flow), TutorialBanner()
        self._greeting, self._field = Greeting(flow), TextField("Your name")
        self._typing: TextInput | None = None

    def body(self) -> ComposeResult:
        yield from (self._banner, Title())
        with Horizontal(id="entries"):
            yield CardDisplay(("elephant", "hide-tea-silk"), toward_right=True)
            yield Vertical(self._form, id="menu")
            yield CardDisplay(("dancer", "lion"), toward_right=False)
        yield Horizontal(self._greeting, self._field, id="welcome")
        yield Static("A game by Rüdiger Dorn · an unofficial fan project", id="credit")

    def show(self, page: Page) -> None:
        self._form.show([*page.choices, *filter(None, [page.back])])
        self._banner.display = self.flow.is_first_visit
        self._field.display, self._greeting.display = bool(self._typing), not self._typing
        self._greeting.repaint()
        way_out = hints_of(page.back or page.choices[-1])
        self.key_bar.show(_TYPING_KEYS if self._typing else [*_KEYS, *way_out])

    def press(self, key: str) -> bool:
        name = self._typing or self.flow.name_input
        if self._typing is None and not (name is not None and key == name.key):
            return self._form.press(key) or super().press(key)
        if name is not None and key == "enter":
            self.flow.session.soon(partial(self._save, name))
        elif key in ("escape", "tab") or self._typing is None:
            self._type_into(None if self._typing else name)
        else:
            return False
        return True

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self.flow.read_notes)

    def on_screen_suspend(self) -> None:
        if self._typing is not None:  # an entry has been clicked
            self._type_into(None)

    def _save(self, name: TextInput) -> None:
        name.on_submit(self._field.value)
        self._type_into(None)

    def _type_into(self, name: TextInput | None) -> None:
        self._typing, self._field.value = name, ""
        self.redraw()
        self.set_focus(self._field if name else None)
