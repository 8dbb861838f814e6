"""A flow's page as lines: what it says, its numbered choices, and what a typed line means."""

from collections.abc import Sequence
from functools import partial

from jambo_tui.app.session import Flow
from jambo_tui.app.table import TableFlow
from jambo_tui.page import (
    BACK,
    Action,
    Choice,
    Fact,
    Field,
    Graph,
    Listing,
    Option,
    Page,
    Row,
    Text,
    TextInput,
    Value,
    Verbatim,
)
from jambo_tui.plain import words
from jambo_tui.plain.dialogue import (
    Dialogue,
    ListedChoice,
    matching,
    matching_words,
    refusal,
    words_of,
)

_NAMED_ROWS = 100  # so many can be chosen by name before they are read out
_POINTS_TOLD = 10
_YES_AND_NO = {"y": ("y", "yes"), "n": ("n", "no")}  # by a dialog's key

_Listed = list[ListedChoice[Action]]


class PlainPage:
    """A list keeps its numbers until it is read out again, whatever changes meanwhile."""

    def __init__(self, dialogue: Dialogue, flow: Flow) -> None:
        self._dialogue, self._flow, self._session = dialogue, flow, flow.session
        self._told: list[str] = []
        self._offered: _Listed | None = None
        self._unlisted: _Listed = []
        self._typing: TextInput | None = None
        self._has_heading = self._has_skipped_waiting = False
        self._answered = 0  # of a form's questions
        self._first_row = 0

    @property
    def is_typing(self) -> bool:
        return self._typing is not None

    def cover(self) -> None:
        """Another page opens over it."""
        self._start_over()

    def close(self) -> None:
        self._offered, self._unlisted, self._typing = None, [], None  # they refer back to it

    async def step(self) -> None:
        """Say what is new, and take one line, unless something happens first."""
        page = self._flow.page()
        self._tell(page)
        if page.waiting and not self._has_skipped_waiting:
            await self._wait()
            return
        if self._offered is None and self._typing is None and not self._offer(page):
            self._choose(page.back or BACK)  # there is nothing to ask
        elif (line := await self._dialogue.read()) is not None:
            self._answer(line)

    async def _wait(self) -> None:
        """A person need not wait. A program's lines are meant for what comes next."""
        if not self._dialogue.is_interactive:
            await self._dialogue.woken.wait()
        elif (line := await self._dialogue.read()) is not None:
            self._has_skipped_waiting = True
            self._dialogue.unread(line)

    def _tell(self, page: Page) -> None:
        if not self._has_heading:
            self._has_heading = True
            self._dialogue.say(sentence(page.heading))
        lines = [*map(sentence, page.facts), *_chart_lines(page.graph)]
        if page.listing is not None:
            rows = self._rows(page.listing)
            lines += [_row_line(page.listing, row) for row in rows if not row.choices]
            lines += [page.listing.when_empty] * (not page.listing.rows)
        skip = " Enter skips it." * self._dialogue.is_interactive
        lines += [page.footnote, page.waiting and sentence(page.waiting) + skip]
        for line in filter(None, lines):
            if line in self._told:
                self._told.remove(line)  # a second one like it is news
            else:
                self._dialogue.say(line)
        self._told = lines

    def _offer(self, page: Page) -> bool:
        """Returns False if the page offers nothing."""
        if page.prompt is not None:
            self._ask_for(page.prompt)
            return True
        choices, self._unlisted = [], [self._listed(each) for each in page.shortcuts]
        asked = [each for each in page.fields if isinstance(each, Option) and each.question]
        if question := [each for each in asked if len(each.values) > 1][self._answered :]:
            self._dialogue.say(question[0].question)
            is_last = len(question) == 1
            choices = [self._value(question[0], each, is_last) for each in question[0].values]
        elif page.submit is not None:
            choices = [self._listed(page.submit)]
        if page.listing is not None:
            choices += self._row_choices(page.listing)
        if not self._answered:
            choices += [self._field(each) for each in page.fields if each not in asked]
            choices += [self._listed(each) for each in page.choices]
        if page.link is not None:
            choices.append(ListedChoice("QR code", partial(self._draw_code, page.link)))
        if not choices and not (page.is_dialog and page.back is not BACK):
            return False
        if page.back is not None:
            is_first = page.is_dialog and page.back is not BACK  # it is the harmless answer
            choices.insert(0 if is_first else len(choices), self._listed(page.back, "back"))
        if any(each.starts_game and each.label == choices[0].text for each in page.choices):
            choices.insert(0, choices.pop())  # the way back
        self._offered = choices
        self._dialogue.offer(choices)
        return True

    def _answer(self, line: str) -> None:
        offered, typed = self._offered or [], words_of(line)
        if self._typing is not None:
            self._submit_text(self._typing, line)
        elif typed in ([], ["help"], ["?"]):
            self._told = []
            self._start_over()
        elif typed in (["quit"], ["exit"]):
            self._session.ui.exit()
        elif action := self._meaning_of(line):
            self._start_over()
            action()
        else:
            self._dialogue.say(refusal(offered, line))
            self._dialogue.prompt_again(offered)

    def _meaning_of(self, line: str) -> Action | None:
        """Besides its own words, a page takes those of the main menu, and any address."""
        session, page = self._session, self._flow.page()
        everywhere = session.shortcuts()
        name, _, text = line.strip().partition(" ")
        for field in (*page.fields, *everywhere):
            if isinstance(field, TextInput) and text and name.casefold() == field.label:
                if field in page.fields and words_of(text)[:1] == ["is"]:  # as in its entry
                    if matching_words([self._field(field)], line):
                        return partial(self._ask_for, field)
                    text = text.strip().partition(" ")[2]
                return partial(self._submit_text, field, text)
        others = [self._listed(each) for each in everywhere if isinstance(each, Choice)]
        others += self._unlisted
        # A question at a table must not be left by a slip.
        may_leave = not (page.is_dialog and isinstance(session.stack[-2], TableFlow))
        if may_leave:
            others.append(ListedChoice("menu", session.go_home))
        if may_leave and self._flow is not session.stack[0]:
            menu = session.stack[0].page()
            for each in (*menu.choices, *menu.shortcuts):
                others.append(
                    ListedChoice(each.label, partial(self._from_menu, each), "", each.words)
                )
        found = matching(self._offered or [], line)
        if all(each.is_name for each in found) and self._flow is session.stack[0]:
            # A player called "open" or "open air" must not get in the way of `open`.
            found = matching_words([each for each in others if not each.is_name], line) or found
        if found := found or matching_words(others, line):
            return found[0].value if len(found) == 1 else None
        is_address = not text and name.partition("/")[0] in session.routes()
        return partial(session.go, name) if is_address and may_leave else None

    def _draw_code(self, link: str) -> None:
        """Only when asked for, since it is noise to a screen reader."""
        from jambo_tui.text.qr_code import block_rows  # only a server has links

        self._has_heading = True
        self._dialogue.say(*block_rows(link))

    def _from_menu(self, choice: Choice) -> None:
        self._session.go_home()
        self._session.choose(self._session.stack[0], choice)

    def _start_over(self) -> None:
        self._offered, self._has_heading = None, False

    def _choose(self, choice: Choice) -> None:
        self._answered = 0
        self._session.choose(self._flow, choice)

    def _listed(self, choice: Choice, *more_words: str) -> ListedChoice[Action]:
        aliases = (*choice.words, *more_words)
        page = self._flow.page()
        if page.is_dialog and any(each.key[:1] == "y" for each in page.choices):
            aliases += _YES_AND_NO.get(choice.key[:1], ())
        choose = partial(self._choose, choice)
        return ListedChoice(choice.label, choose, choice.note, aliases, choice.is_name)

    def _value(self, option: Option, value: Value, is_last: bool) -> ListedChoice[Action]:
        def answer() -> None:
            self._session.perform(self._flow, partial(option.on_change, value.value))
            self._answered, self._has_heading = self._answered + 1, True
            if is_last and (submit := self._flow.page().submit) is not None:
                self._choose(submit)

        return ListedChoice(value.label, answer, value.note, value.words, value.is_name)

    def _field(self, field: Field) -> ListedChoice[Action]:
        """Choosing an option goes on to its next value."""
        if isinstance(field, TextInput):
            text = f"{field.label} is {field.value}" if field.value else field.label
            return ListedChoice(text, partial(self._ask_for, field), aliases=(field.label,))
        following = field.values[(field.place + 1) % len(field.values)].value
        change = partial(self._session.perform, self._flow, partial(field.on_change, following))
        return ListedChoice(f"{field.label} {field.current.label}", change, field.about)

    def _ask_for(self, field: TextInput) -> None:
        self._typing, self._has_heading = field, True
        self._dialogue.say(field.question)

    def _submit_text(self, field: TextInput, line: str) -> None:
        self._typing, self._has_heading = None, False
        submit = partial(field.on_submit, line.replace("\ufeff", "").strip())
        is_prompt = (prompt := self._flow.page().prompt) is not None and prompt.label == field.label
        if is_prompt and self._flow.page().is_dialog:
            self._session.close(self._flow)  # so the line after a refusal is not a second try
        self._session.perform(self._flow, submit)

    def _rows(self, listing: Listing) -> Sequence[Row]:
        self._first_row *= self._first_row < len(listing.rows)
        return listing.rows[self._first_row :][: listing.rows_at_once]

    def _row_choices(self, listing: Listing) -> _Listed:
        """A row's number makes its first choice. The others take their label and that number."""
        choices: _Listed = []
        rows = [row for row in self._rows(listing) if row.choices]
        for number, row in enumerate(rows, 1):
            choose, name = partial(self._choose, row.choices[0]), _row_name(row)
            choices.append(ListedChoice(name, choose, _row_summary(listing, row), row.words, True))
            for each in row.choices:
                self._unlisted.append(
                    ListedChoice(f"{each.label} {number}", partial(self._choose, each))
                )
        for row in listing.rows[:_NAMED_ROWS]:
            if row.choices and row not in rows:
                choose = partial(self._choose, row.choices[0])
                self._unlisted.append(ListedChoice(_row_name(row), choose, "", row.words, True))
        if others := dict.fromkeys(each.label for row in rows for each in row.choices[1:]):
            first, verbs = rows[0].choices[0].label, " or ".join(others)
            self._dialogue.say(f"Type a number to {first}, or {verbs} and the number.")
        if len(listing.rows) > listing.rows_at_once:
            last = min(self._first_row + listing.rows_at_once, len(listing.rows))
            shown = f"these are {self._first_row + 1} to {last} of {len(listing.rows)}"
            choices.append(ListedChoice("more", partial(self._turn_page, last), shown))
        return choices

    def _turn_page(self, first_row: int) -> None:
        self._first_row = first_row


def sentence(text: Text | Fact) -> str:
    if isinstance(text, Fact):
        return f"{text.label}: {sentence(text.text)}"
    return text if isinstance(text, Verbatim) else words.sentence(words.spoken(text))


def _row_name(row: Row) -> str:
    return row.name or words.spoken(row.cells[0])


def _row_summary(listing: Listing, row: Row) -> str:
    if row.summary is not None:
        return row.summary
    cells = zip(listing.columns[1:], map(words.spoken, row.cells[1:]), strict=False)
    return "; ".join(f"{each.title.lower()} {text}" for each, text in cells if text)


def _row_line(listing: Listing, row: Row) -> str:
    return words.sentence(f"{_row_name(row)}: {_row_summary(listing, row)}")


def _chart_lines(graph: Graph | None) -> list[str]:
    if graph is None or not graph.shows_a_course:
        return []
    lines = []
    for line in graph.series:
        name = f", {line.name}" * (len(graph.series) > 1)
        latest = ", ".join(f"{value:.0f}" for value in line.values[-_POINTS_TOLD:])
        lines.append(f"{graph.title}{name}, oldest first: {latest}.")
    return lines
