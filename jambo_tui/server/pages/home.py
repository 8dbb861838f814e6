"""The club's page, on which every visit begins.

It also takes the solo menu's keys, so a choice of its own needs one that is free there. `j`,
`l` and `w` each mean one thing on every screen: next game, last, and watch.
"""

from dataclasses import replace
from functools import partial

from jambo_tui.app.menu import ENTRIES, FrontPage
from jambo_tui.page import Choice, Column, Listing, Page, Refused, Row, TextInput
from jambo_tui.server.lobby.online_game import OnlineGame
from jambo_tui.server.pages.inbox import Item, inbox_of
from jambo_tui.server.pages.league import LEAGUE
from jambo_tui.server.pages.links import game_link
from jambo_tui.server.pages.lobby import go_to_live_game, open_table, open_tables, sit_at
from jambo_tui.server.pages.overview import FIND
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.text.spans import Term, keyed, plural

ROWS_AT_ONCE = 3  # in lines, where more would push the news off a small terminal
_NAMES_TOLD = 3
_LIVE_GAMES_TOLD = 10

START = Choice("start a game", "start", "n", "against a person")
MEMBERS = Choice("members", "members", "m")
UNDER_WAY = Choice("under way", "under-way", "u", "games to watch")
RESULTS = Choice("recent results", "history", "h", "with their replays")
SOLO = Choice("solo play", "solo", "o", "AIs, rivals, puzzles")
TOP = Choice("top players", "top", "k", "the leaderboard", ("top",))
ACCOUNT = Choice("account", "account", "a", "how you log in")
PROFILE = Choice("profile", "profile", "y", "your record")
DAILY_RESULTS = Choice("results", "results")
CODE = Choice("enter a code", "code", words=("code",))
INVITE = Choice("invite a friend", "invite")
HELP = Choice("how it works", "lobby-help", "question_mark")
# What the club offers, in the order of the screen's menu.
CLUB_ENTRIES = (
    START,
    Choice("your games", "games", "g", "against people", ("games",)),
    LEAGUE,
)
_ALSO_TYPED = keyed("You can also type top players, account, tutorial, rules or settings.")
_TYPED_ONLY = (
    Choice("lobby", "lobby", words=("back",)),
    Choice("join a table", "tables", words=("join",)),
    CODE,
    Choice("challenge", "challenge"),
    Choice("challenges", "challenges"),
    Choice("who is here", "members"),
    Choice("messages", "messages"),
    Choice("learn", "learn"),
    Choice("keys", "rules/keys"),
    DAILY_RESULTS,
)


@club_routes.add("lobby")
def club_page(session: Visitor) -> FrontPage:
    home = session.stack[0]
    assert isinstance(home, ClubPage)
    return home


class ClubPage(VisitorFlow, FrontPage):
    def __init__(self, session: Visitor) -> None:
        super().__init__(session)
        self.inbox: list[Item] = []
        self._game_left: OnlineGame | None = None  # a live one that they have stepped away from
        self.news: list[str] = []  # on a screen, where a toast would cover the page
        self._company = ""

    @property
    def head_count(self) -> str:
        members = plural(self.club.overview.member_count(), "member")
        return f"{members}, {len(self.lobby.activities)} here"

    def start(self) -> None:
        self._arrive()
        self.session.soon(partial(self.session.ui.redraw, self))

    async def load(self) -> None:
        await super().load()
        self.news = []
        self._arrive()

    def update(self) -> None:
        game, session = self.lobby.game_of(self.account), self.session
        # In lines, the next thing that they type would be taken for a move.
        if game not in (None, self._game_left) and self.is_on_top and session.ui.is_full_screen:
            self._game_left = game
            session.interrupt(partial(go_to_live_game, session))
        if self.is_on_top and session.ui.is_full_screen:
            self.news += self.lobby.accounts.take_notices(self.account)
        elif self.is_on_top:
            session.tell_notices()
        self.inbox = self._list_inbox()

    def page(self) -> Page:
        name = self.lobby.config.name
        quit = Choice("quit", lambda: self.session.ui.exit(), "q")
        return Page(
            Term(name, f"Jambo menu: {name}{self._company}"),
            [],
            [*CLUB_ENTRIES, MEMBERS, UNDER_WAY, RESULTS, SOLO, quit],
            Listing([Column("For you")], [*map(_row, self.inbox)], rows_at_once=ROWS_AT_ONCE),
            shortcuts=self.shortcuts(),
            back=None,
            footnote=_ALSO_TYPED,
        )

    def shortcuts(self) -> list[Choice]:
        session = self.session
        solo = [replace(each, key="") if each.key == START.key else each for each in ENTRIES]
        close = partial(self.lobby.withdraw_offer, self.account)
        return [
            *(TOP, ACCOUNT, PROFILE, FIND, HELP, *solo, *_TYPED_ONLY),
            Choice("open a table", partial(open_table, session, False), words=("open",)),
            Choice("private table", partial(open_table, session, True), words=("private",)),
            Choice("close your table", close, words=("close",)),
            Choice("first table", self._join_first),
            Choice("first game", self._watch_first),
            Choice("resume", self._resume),
        ]

    def _arrive(self) -> None:
        """Who is here is noted only now, or each coming and going would be read out."""
        members = self.club.overview.members(self.account, _NAMES_TOLD + 2)[1:]
        others = [each.name for each in members if each.activity is not None]
        more = " and others" * (len(others) > _NAMES_TOLD)
        self._company = f". Also here: {', '.join(others[:_NAMES_TOLD])}{more}" if others else ""
        self._game_left = self.lobby.game_of(self.account)
        self.inbox = self._list_inbox()

    def _list_inbox(self) -> list[Item]:
        items = [*map(self._news_item, self.news), *inbox_of(self.session)]
        if self.is_first_visit:
            state, choice = ("take the tutorial", "accent"), Choice("begin", "tutorial")
            tutorial = Item("tutorial", "New to Jambo?", state, "five minutes", choice, True)
            items.insert(len(self.news) + sum(each.awaits_you for each in items), tutorial)
        if self.name_input is not None:
            state, choice = (
                (f"is still {self.account.name}", "muted"),
                Choice("give your name", "name"),
            )
            items.append(Item("name", "Your name", state, "choose your own", choice))
        return items if self.session.ui.is_full_screen else [*items, *self._games_to_watch()]

    def _news_item(self, text: str) -> Item:
        read = Choice("read", partial(self.session.open, Page("News", self.news, is_dialog=True)))
        return Item(text, "", (text, "warning"), "", read)

    def _games_to_watch(self) -> list[Item]:
        own, items = self.lobby.game_of(self.account), []
        for game in self.club.overview.live_games(_LIVE_GAMES_TOLD):
            if own is None or game.code != own.options.code:
                watch = game_link(self.session, "watch", game.code)
                items.append(
                    Item(game.code, " against ".join(game.names), ("watch", ""), "", watch)
                )
        return items

    def _resume(self) -> None:
        if (game := self.lobby.game_of(self.account)) is None:
            raise Refused("You have no live game.")
        self.session.open_game(game)

    async def _join_first(self) -> None:
        if (game := self.lobby.game_of(self.account)) is not None:
            self.session.open_game(game)
        else:
            await sit_at(self.session, open_tables(self.session)[0])

    def _watch_first(self) -> None:
        if not (games := self.club.overview.under_way(1)):
            raise Refused("No game is under way.")
        self.session.go(f"games/{games[0].code}")


@club_routes.add("name")
class NameDialog(VisitorFlow):
    def page(self) -> Page:
        prompt = TextInput("save the name", self._rename, "Your name? An empty line keeps it.")
        facts = [f"The other members know you as {self.account.name}."]
        return Page("Your name", facts, prompt=prompt, is_dialog=True)

    def _rename(self, name: str) -> None:
        if problem := self.session.rename(name):
            self.session.ui.warn(problem)


def _row(item: Item) -> Row:
    summary = "; ".join(filter(None, [item.state[0], item.note]))
    return Row(item.key, [item.name], [item.choice], summary=summary)
