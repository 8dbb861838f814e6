"""Switching a player's notifications on, their ntfy topic, and the question that offers them."""

from functools import partial

from jambo_tui.app.addresses import NO_SUCH_PAGE
from jambo_tui.app.session import Flow
from jambo_tui.page import Choice, Fact, Link, Page, Refused, Text, TextInput
from jambo_tui.server.pages.table import OnlineTable
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.services import EMAIL, NTFY

_EVENTS = (
    "While you are away, we can tell you of your move, a challenge, a result, a message, "
    "and time that is running out."
)
_NONE_OFFERED = "The host of this club has not set up any notifications."
_FAILED = "Sending has failed. Try later, or tell the host."


@club_routes.add("notifications")
def notifications_page(session: Visitor, part: str = "") -> Flow:
    if not part:
        return Notifications(session)
    topic = session.lobby.channels.addresses_of(session.account).get(NTFY)
    if part != NTFY or topic is None or session.lobby.config.ntfy is None:
        raise Refused(NO_SUCH_PAGE)
    return NtfyTopic(session, session.lobby.config.ntfy.server, topic)


class Notifications(VisitorFlow):
    def __init__(self, session: Visitor) -> None:
        super().__init__(session)
        self._channels = self.lobby.channels

    def start(self) -> None:
        self.follow(self._channels.listeners)

    def page(self) -> Page:
        if not self._channels.offered:
            return Page("Notifications", [_NONE_OFFERED], is_dialog=True)
        addresses = self._channels.addresses_of(self.account)
        facts: list[Text | Fact] = [_EVENTS, " "] if self.session.ui.is_full_screen else [_EVENTS]
        choices: list[Choice] = []
        if NTFY in self._channels.offered:
            facts.append(Fact("Phone", self._state(NTFY, "on" if NTFY in addresses else "off")))
            choices += self._ntfy_choices(NTFY in addresses)
        if EMAIL in self._channels.offered:
            state = f"on, to {addresses[EMAIL]}" if EMAIL in addresses else "off"
            if pending := self._channels.confirmation_of(self.account):
                state = f"{state}; {pending.address} waits for its code"
            facts.append(Fact("Email", self._state(EMAIL, state)))
            choices += self._email_choices(EMAIL in addresses, pending is not None)
        if addresses:
            choices.append(_test_choice(self.session, *addresses))
        return Page("Notifications", facts, choices)

    def _state(self, service: str, state: str) -> Text:
        if self._channels.failure_of(self.account, service) is None:
            return state
        return [(f"{state}. ", ""), (_FAILED, "bad")]

    def _ntfy_choices(self, is_on: bool) -> list[Choice]:
        if not is_on:
            return [_phone_choice(self.session)]
        switch_off = partial(self._channels.switch_off, self.account, NTFY)
        question = "Stop notifying your phone?", "To start again, you will need a new link."
        ask = partial(self.session.confirm, *question, "stop", "keep it on", switch_off)
        return [
            Choice("show my phone's link", f"notifications/{NTFY}", "p", words=("phone",)),
            Choice("switch phone off", ask, "o"),
        ]

    def _email_choices(self, is_on: bool, is_pending: bool) -> list[Choice]:
        choices = [_email_choice(self.session, is_on or is_pending)]
        if is_pending:
            ask = partial(self.session.open, EmailCode(self.session))
            choices.insert(0, Choice("enter the code", ask, "c", words=("code",)))
        if is_on or is_pending:
            switch_off = partial(self._channels.switch_off, self.account, EMAIL)
            choices.append(Choice("switch email off", switch_off, "x"))
        return choices


class NtfyTopic(VisitorFlow):
    def __init__(self, session: Visitor, server: str, topic: str) -> None:
        super().__init__(session)
        self._facts = [
            Link(f"{server}/{topic}"),
            "Open the link on your phone, and allow notifications there.",
            f"Or get the free ntfy app, and subscribe to the topic {topic} on the server {server}",
            "Keep the link to yourself: anyone who has it can read your notifications.",
        ]

    def start(self) -> None:
        self.follow(self.lobby.channels.listeners)

    def page(self) -> Page:
        facts = self._facts + [_FAILED] * bool(self.lobby.channels.failure_of(self.account, NTFY))
        done = Choice("done", key="enter,q,escape")
        choices = [_test_choice(self.session, NTFY)]
        return Page("Notifications on your phone", facts, choices, back=done)


class EmailCode(VisitorFlow):
    def start(self) -> None:
        self.follow(self.lobby.channels.listeners)

    def page(self) -> Page:
        channels = self.lobby.channels
        pending = channels.confirmation_of(self.account)
        fact: Text = "That code is no longer valid."
        if channels.failure_of(self.account, EMAIL):
            fact = [("The email could not be sent. Check the address, or tell the host.", "bad")]
        elif pending is not None:
            fact = (
                f"A code is on its way to {pending.address}, and may land among your spam. "
                "You can also enter it under Account, in Notifications."
            )
        prompt = TextInput("confirm", self._confirm, "What is the code?", placeholder="6 digits")
        return Page("Confirm your address", [fact], prompt=prompt, is_dialog=True)

    async def _confirm(self, typed: str) -> None:
        if not typed.strip() and not self.session.ui.is_full_screen:
            return
        try:
            await self.lobby.channels.confirm(self.account, typed)
        except Refused:
            if not self.is_open and self.lobby.channels.confirmation_of(self.account):
                self.session.open(EmailCode(self.session))  # in plain, a prompt takes one line
            raise
        self.session.ui.tell("Notifications by email are on.")


def _test_choice(session: Visitor, *services: str) -> Choice:
    def send() -> None:
        session.lobby.channels.send_test(session.account, services)
        session.ui.tell("A test is on its way.")

    return Choice("send a test", send, "t", words=("test",))


def _phone_choice(session: Visitor) -> Choice:
    async def switch_on() -> None:
        await session.lobby.channels.switch_on_ntfy(session.account)
        session.open(f"notifications/{NTFY}")

    return Choice("notify my phone", switch_on, "p", "with ntfy, which is free", ("phone",))


def _email_choice(session: Visitor, has_address: bool = False) -> Choice:
    def send_code(typed: str) -> None:
        if typed.strip() or session.ui.is_full_screen:
            session.lobby.channels.send_code(session.account, typed)
            # Later, since the closing of this dialog would close one that lies over it.
            session.soon(partial(session.open, EmailCode(session)))

    prompt = TextInput("send a code", send_code, "What is your email address?")
    facts = ["We send a code to your address. Only the host can see the address."]
    ask = partial(session.open, Page("Your email address", facts, prompt=prompt, is_dialog=True))
    label = "change my email address" if has_address else "notify me by email"
    return Choice(label, ask, "e", words=("email",))


class NotificationOffer:
    """Asks a person once, when they are left waiting for an answer that may take days."""

    def __init__(self) -> None:
        self._was_made = False

    def make_if_due(self, session: Visitor) -> None:
        """Any task may call this."""
        if self._is_due(session):
            session.interrupt(partial(self._make, session))

    def _is_due(self, session: Visitor) -> bool:
        lobby, account = session.lobby, session.account
        if self._was_made or not session.ui.is_interactive or not session.stack:
            return False
        if not lobby.channels.is_offer_due(account) or lobby.game_of(account):
            return False
        top, games = session.stack[-1], lobby.games.summaries(account)
        if isinstance(top, OnlineTable):
            return any(g.code == top.game.options.code and g.state == "their move" for g in games)
        is_idle = len(session.stack) == 1 and not any(game.is_your_move for game in games)
        challenges = lobby.club.challenges.made_by(account)
        return is_idle and bool(games or any(each.terms.days_per_move for each in challenges))

    def _make(self, session: Visitor) -> None:
        if not self._is_due(session):
            return
        channels = session.lobby.channels
        self._was_made = True
        channels.record_offer(session.account)
        choices = [_phone_choice(session)] * (NTFY in channels.offered)
        choices += [_email_choice(session)] * (EMAIL in channels.offered)
        heading = "Want to know when it is your move?"
        facts = ["We can tell you while you are away. You can change this later, under Account."]
        decline = Choice("no thanks", None, "n,escape", words=("no",))
        session.open(Page(heading, facts, choices, back=decline, is_dialog=True))
