"""The prompt's words: the recap, the selected card's text, the notes and the options."""

from collections.abc import Sequence
from enum import IntEnum

from textual.geometry import Region, Size

from jambo_tui.controller.prompts.card_text import as_sentence, description, is_their_card
from jambo_tui.controller.prompts.question import Pick, Question, Zone
from jambo_tui.controller.scene import Scene
from jambo_tui.controller.selection import Selection
from jambo_tui.text.spans import Spans, join
from jambo_tui.ui.table.prompt.fitting import notes_of, recap_lines
from jambo_tui.ui.table.prompt.options import OptionBlock, draw_options, option_blocks, wrapped
from jambo_tui.ui.toolkit.canvas import Canvas

_MAIN_WIDTH, _RECAP_WIDTH = 74, 38  # the least at which they stand side by side
_OPTIONS_END = 8  # the row, in a prompt that is taller than its words
_RECAP_BAR = ("▌ ", "warning")


class _Need(IntEnum):
    """When the room is short, the last of these is left out first."""

    VITAL = 0
    NEEDED = 1  # the prompt grows to show it
    WANTED = 2
    FILLER = 3


class _Paragraph:
    def __init__(self, rows: Sequence[Spans], need: _Need) -> None:
        self.rows, self.need = rows, need


class Words:
    """One question's text. `room` is the prompt's usual size, to which advice is fitted."""

    def __init__(self, scene: Scene, selection: Selection, room: Size) -> None:
        self._scene, self._selection, self._question = scene, selection, selection.question
        self.notes = notes_of(self._question, room)
        # Advice leaves no room for it.
        self._recap: Sequence[Spans] = (
            () if self._question.advice else recap_lines(self._question.recap)
        )

    def rows_needed(self, width: int, with_recap: bool = True) -> int:
        """Enough rows for the needed text, whichever card is selected."""
        return self._most_rows(width, _Need.NEEDED, with_recap)

    def rows_wanted(self, width: int) -> int:
        """Enough rows for every option to have its note beside it, and for the card in play."""
        return self._most_rows(width, _Need.WANTED, with_recap=True)

    def draw(self, canvas: Canvas, area: Region) -> None:
        """The options keep to the bottom, where they do not move as the text above changes."""
        recap, selection = self._recap, self._selection
        if recap and self._has_room_for_recap_aside(area):
            area, aside = area.split_vertical(_main_width(area))
            _draw_rows(canvas, aside.shrink((0, 0, 0, 2)), _recap_rows(recap, aside.width - 2))
            recap = ()
        blocks = option_blocks(selection, selection.pick, area.width)
        block, paragraphs = blocks[0], self._paragraphs(selection.pick, area.width, recap)
        spare = area.height - _height(paragraphs) - block.height
        if spare < 0:
            paragraphs = self._paragraphs(selection.pick, area.width, self._shortened(recap, area))
            block = _fit(paragraphs, blocks, area.height)
        gaps = len(paragraphs) - len(self.notes) if spare > 2 else 0
        rows = [
            row for at, each in enumerate(paragraphs) for row in [*each.rows, *[()] * (at < gaps)]
        ]
        _draw_rows(canvas, area, rows)
        top = min(area.height, max(len(rows) + block.height + 1, _OPTIONS_END)) - block.height
        draw_options(canvas, area.shrink((max(0, top), 0, 0, 0)), block, selection)

    def _has_room_for_recap_aside(self, area: Region) -> bool:
        main = _main_width(area)
        if area.width - main < _RECAP_WIDTH:
            return False
        recap_rows = len(_recap_rows(self._recap, area.width - main - 2))
        main_rows = self._rows_for(self._selection.pick, main, _Need.WANTED, ())
        return max(recap_rows, main_rows) <= area.height

    def _shortened(self, recap: Sequence[Spans], area: Region) -> Sequence[Spans]:
        """As many of its lines as leave room for all else that is needed."""
        for count in range(len(recap), 0, -1):
            lines = _run_together(recap[:count], area.width)
            if self._rows_for(self._selection.pick, area.width, _Need.NEEDED, lines) <= area.height:
                return lines
        return ()

    def _most_rows(self, width: int, need: _Need, with_recap: bool) -> int:
        recap = _run_together(self._recap, width) if with_recap else ()
        picks: list[Pick | None] = list(self._question.picks)
        if self._question.home is Zone.OPTIONS or not picks:
            picks.append(None)
        return max([self._rows_for(pick, width, need, recap) for pick in picks])

    def _rows_for(self, pick: Pick | None, width: int, need: _Need, recap: Sequence[Spans]) -> int:
        paragraphs = self._paragraphs(pick, width, recap)
        blocks = option_blocks(self._selection, pick, width)
        heights = [each.height for each in blocks if need <= _Need.NEEDED or not each.footnote_rows]
        return _height([each for each in paragraphs if each.need <= need]) + min(heights)

    def _paragraphs(
        self, pick: Pick | None, width: int, recap: Sequence[Spans]
    ) -> list[_Paragraph]:
        scene, question, paragraphs = self._scene, self._question, []
        if recap:
            need = _Need.NEEDED if scene.is_between_actions or question.is_resumed else _Need.FILLER
            paragraphs.append(_Paragraph(_recap_rows(recap, width), need))
        if pick is not None:
            about, note = description(pick.card, scene, is_theirs=False), as_sentence(pick.note)
            rows = wrapped(about, width)
            if note:
                apart = [*rows, *wrapped(note, width)]
                together = wrapped((*about, (" ", ""), *note), width)
                rows = together if len(together) < len(apart) else apart
            paragraphs.append(_Paragraph(rows, _Need.VITAL))
        elif question.card:
            about = description(question.card, scene, is_their_card(question.card, scene))
            need = _Need.NEEDED if _is_about_its_card(question) else _Need.WANTED
            paragraphs.append(_Paragraph(wrapped(about, width), need))
        elif question.idle:
            paragraphs.append(_Paragraph(wrapped(((question.idle, "muted"),), width), _Need.FILLER))
        is_reading = pick is not None and not pick.options
        need = _Need.FILLER if is_reading else _Need.NEEDED
        return paragraphs + [_Paragraph(wrapped(tuple(note), width), need) for note in self.notes]


def _main_width(area: Region) -> int:
    return max(_MAIN_WIDTH, area.width // 2)


def _fit(paragraphs: list[_Paragraph], blocks: list[OptionBlock], height: int) -> OptionBlock:
    """Drops from `paragraphs` what it must, and returns the roomiest options that then fit."""
    while paragraphs:
        least_needed = max(reversed(paragraphs), key=lambda each: each.need)
        tolerable = blocks[:1] if least_needed.need is _Need.FILLER else blocks
        if _height(paragraphs) + min(block.height for block in tolerable) <= height:
            break
        paragraphs.remove(least_needed)
    room = height - _height(paragraphs)
    return min(blocks, key=lambda block: max(block.height, room))


def _is_about_its_card(question: Question) -> bool:
    return question.is_open and bool(question.picks_in(Zone.TABLE))


def _run_together(lines: Sequence[Spans], width: int) -> Sequence[Spans]:
    """As one paragraph, if that saves a row."""
    if len(lines) < 2:
        return lines
    paragraph = [join((" ", ""), lines)]
    is_shorter = len(_recap_rows(paragraph, width)) < len(_recap_rows(lines, width))
    return paragraph if is_shorter else lines


def _recap_rows(lines: Sequence[Spans], width: int) -> list[Spans]:
    return [[_RECAP_BAR, *row] for line in lines for row in wrapped(tuple(line), width - 2)]


def _height(paragraphs: list[_Paragraph]) -> int:
    return sum(len(each.rows) for each in paragraphs)


def _draw_rows(canvas: Canvas, area: Region, rows: Sequence[Spans]) -> None:
    for y, row in enumerate(rows, area.y):
        canvas.write(area.x, y, row)
