"""Taking a holiday, and coming back early."""

from jambo_tui.page import Choice, Page, Refused, TextInput
from jambo_tui.server.limits import duration
from jambo_tui.server.lobby.holidays import YEAR_DAYS
from jambo_tui.server.pages.visitor import VisitorFlow, club_routes
from jambo_tui.text.spans import plural

_HEADING = "Holiday"


@club_routes.add("holiday")
class HolidayDialog(VisitorFlow):
    def page(self) -> Page:
        holidays = self.lobby.holidays
        left = holidays.days_left(self.account)
        allowance = f"You have {left} of your {plural(holidays.days_a_year, 'day')} a year left."
        if seconds := holidays.seconds_to_go(self.account):
            facts = [f"You are on holiday for another {duration(seconds)}.", allowance]
            end = Choice("end the holiday", self._end, "e", "and keep the days that have not begun")
            return Page(_HEADING, facts, [end], is_dialog=True)
        if not left:
            again = f"Days can be taken again {YEAR_DAYS} days after their holiday ended."
            return Page(_HEADING, [allowance, again], is_dialog=True)
        facts = [
            "A holiday stops your clock in all your games over days, from now on. "
            "You can still move, and come back early.",
            allowance,
        ]
        question = "For how many days? An empty line goes back."
        prompt = TextInput("begin", self._begin, question, placeholder=f"days, from 1 to {left}")
        return Page(_HEADING, facts, prompt=prompt, is_dialog=True)

    async def _begin(self, typed: str) -> None:
        if not (number := typed.casefold().strip().removesuffix("s").removesuffix("day").strip()):
            return
        left = self.lobby.holidays.days_left(self.account)
        if not (number.isdecimal() and 1 <= int(number) <= left):
            raise Refused(f"Type a number of days from 1 to {left}.")
        await self.lobby.holidays.begin(self.account, int(number))
        self.session.ui.tell(f"Enjoy it! Your clocks are stopped for {plural(int(number), 'day')}.")

    async def _end(self) -> None:
        await self.lobby.holidays.end(self.account)
        self.session.ui.tell("Welcome back. Your clocks are running again.")
