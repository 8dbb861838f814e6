"""The stock view, which shows any page that has no view of its own, and its parts for others."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Set
from functools import partial
from itertools import count

from jambo_tui.app.session import call
from jambo_tui.page import Choice, Listing, Option, Page, Row, TextInput, Value, spans_of
from jambo_tui.server.web.rendering import render
from jambo_tui.server.web.views.view import F, Regions, View


class PageView(View[F]):
    """The macros of `macros.html` call its `offer_` methods, which return a control's name."""

    template = "page.html"  # a subclass's may extend this one, and replace its blocks

    def __init__(self, flow: F) -> None:
        super().__init__(flow)
        self._row_numbers: dict[Hashable, int] = defaultdict(count().__next__)
        self._refused_texts: dict[str, str] = {}  # by the label of the field that still shows it

    @property
    def title(self) -> str:
        return "".join(text for text, _ in spans_of(self.shown_page.heading))

    def render(self) -> Regions:
        page = self.shown_page
        region = "dialog" if page.is_dialog else "page"
        return {region: self.render_page(page, region)}

    def render_page(self, page: Page, region: str, **values: object) -> str:
        return render(self.template, view=self, flow=self.flow, page=page, region=region, **values)

    def press(self, key: str) -> None:
        """The arrows, and the keys of a row or a text field, depend on the browser's focus."""
        page, session = self.flow.page(), self.flow.session
        everywhere = () if page.is_dialog else session.shortcuts()
        offered = (*page.fields, *page.choices, page.submit, *page.shortcuts, page.back)
        keyed = [each for each in (*offered, *everywhere) if each and key in each.key.split(",")]
        match next(iter(keyed), page.submit if key == "enter" else None):
            case Choice() as choice:
                self._choose(choice)
            case Option() as option:
                self.change(option, option.values[(option.place + 1) % len(option.values)])

    def offer_choice(self, choice: Choice, within: str = "") -> str:
        kind = "name" if choice.is_name else "choice"  # a player may be called "back"
        return self._offer(f"{within or kind}/{choice.label}", lambda _: self._choose(choice))

    def offer_value(self, option: Option, value: Value) -> str:
        name = f"{'name' if value.is_name else 'set'}/{option.label}/{value.label}"
        return self._offer(name, lambda _: self.change(option, value), is_repeatable=True)

    def offer_switch(self, option: Option) -> str:
        """Its value is the side to go to, so that a second tap on its way changes nothing."""
        on, off = option.values

        def switch(side: str) -> None:
            self.change(option, on if side == on.label else off)

        return self._offer(f"set/{option.label}", switch, is_repeatable=True)

    def offer_text(self, field: TextInput) -> str:
        """For the `<input>`. A live one sends each edit, and any other what it is left with."""
        edit = field.on_edit or partial(self._enter_text, field)
        return self._offer(f"edit/{field.label}", self._performing(edit), is_repeatable=True)

    def offer_enter(self, field: TextInput) -> str:
        """For the `<form>` around a field or the page's prompt."""
        name, page, session = f"enter/{field.label}", self.shown_page, self.flow.session
        if page.prompt is not None and page.prompt.label == field.label:
            return self._offer(
                name, lambda text: session.submit(self.flow, partial(field.on_submit, text))
            )

        async def enter(text: str) -> None:
            await self._enter_text(field, text)
            if (submit := self.flow.page().submit) is not None:
                self._choose(submit)

        return self._offer(name, self._performing(enter), is_repeatable=page.submit is None)

    def cached_listing(self, listing: Listing, *options: object, caller: Callable[[], str]) -> str:
        """A hundred rows take several milliseconds, and a dialog over them changes none."""
        rows = [
            (row.item, [*row.cells], [(each.label, each.key) for each in row.choices])
            for row in listing.rows
        ]
        return self.cached("listing", (listing.columns, rows, options), caller)

    def row_name(self, row: Row) -> str:
        return self.item_name(row.item)

    def item_name(self, item: object) -> str:
        """It stays with the item wherever that moves in a list, and tells nothing about it."""
        key = item if isinstance(item, Hashable) else repr(item)
        return f"row-{self._row_numbers[key]}"

    def forget_items(self, but: Set[object]) -> None:
        """For a list whose items come and go for as long as the visit lasts."""
        for gone in self._row_numbers.keys() - but:
            del self._row_numbers[gone]

    def change(self, option: Option, value: Value) -> None:
        self.flow.session.perform(self.flow, partial(option.on_change, value.value))

    def _offer(
        self, name: str, action: Callable[[str], object], is_repeatable: bool = False
    ) -> str:
        free = next(each for each in _numbered(name) if self.control(each) is None)
        return self.offer(free, action, is_repeatable)

    def _performing(self, action: Callable[[str], object]) -> Callable[[str], None]:
        return lambda text: self.flow.session.perform(self.flow, partial(action, text))

    def _choose(self, choice: Choice) -> None:
        """A form is not sent while one of its fields shows a text that was refused."""
        page, session = self.flow.page(), self.flow.session
        is_submit = page.submit is not None and choice.label == page.submit.label
        fields = [each for each in page.fields if isinstance(each, TextInput)]
        refused = [each for each in fields if is_submit and each.label in self._refused_texts]

        async def enter_again() -> None:
            for field in refused:
                await self._enter_text(field, self._refused_texts[field.label])
            session.choose(self.flow, choice)

        if refused:
            session.perform(self.flow, enter_again)
        else:
            session.choose(self.flow, choice)

    async def _enter_text(self, field: TextInput, text: str) -> None:
        self._refused_texts[field.label] = text
        await call(partial(field.on_submit, text))
        del self._refused_texts[field.label]


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}/{number}" for number in count(2))
