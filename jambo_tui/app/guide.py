"""Reading the strategy guide. Each of its parts has an address, such as `guide/drawing`."""

from collections.abc import Sequence
from functools import partial

from jambo_tui.app.menu import GUIDE
from jambo_tui.app.session import Flow, Session, routes
from jambo_tui.coach import guide
from jambo_tui.page import Choice, Page, Refused, Text
from jambo_tui.text.manual import Section, read_out


@routes.add("guide")
class Guide(Flow):
    """A page of the guide, from one of its parts on."""

    def __init__(self, session: Session, part: str = guide.PARTS[0]) -> None:
        super().__init__(session)
        if part not in guide.PARTS:
            raise Refused(f"There is no such part. The parts are: {', '.join(guide.PARTS)}.")
        self._turn_to(part)

    @property
    def address(self) -> str:
        return f"guide/{guide.PAGES[self.title][self.first_section]}"

    def sections(self) -> list[Section]:
        return [guide.section(part) for part in guide.PAGES[self.title]]

    def page(self) -> Page:
        pages = [
            Choice(title, partial(self._turn_to, parts[0]), str(number))
            for number, (title, parts) in enumerate(guide.PAGES.items(), 1)
        ]
        lines = read_out(self.sections()[self.first_section :])
        return Page(f"Strategy guide: {self.title}", lines, pages)

    def _turn_to(self, part: str) -> None:
        self.title = next(title for title, parts in guide.PAGES.items() if part in parts)
        self.first_section = guide.PAGES[self.title].index(part)


def link_to(part: str) -> Choice:
    """For a review, whose costliest faults this part is about."""
    note = f'advice on what cost most: "{guide.section(part).title}"'
    return Choice("guide", f"guide/{part}", GUIDE.key, note)


def describe(search: str) -> Sequence[Text]:
    """The part with this number or name, for reading at the table; else the list of parts."""
    numbered = list(enumerate(guide.PARTS, 1))
    for number, part in numbered:
        if search.casefold() in (str(number), part):
            return read_out([guide.section(part)])
    titles = [f"Guide {number}: {guide.section(part).title}." for number, part in numbered]
    return [*titles, "Type guide and a number."]
