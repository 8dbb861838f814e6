"""Finding a player, their profile, and muting or blocking them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from jambo_tui.app.session import call
from jambo_tui.page import Choice, Column, Fact, Listing, Page, Refused, Row, TextInput
from jambo_tui.progress.wording import rating_in_words
from jambo_tui.server.lobby.club import PlayerProfile
from jambo_tui.server.lobby.restrictions import Restriction
from jambo_tui.server.pages.overview import FORFEITS, last_here, no_result_label, replay_choices
from jambo_tui.server.pages.standings import points
from jambo_tui.server.pages.visitor import Visitor, VisitorFlow, club_routes
from jambo_tui.server.store.accounts import Account
from jambo_tui.server.store.names import FORMER_PLAYER, skeleton_of
from jambo_tui.server.store.result_rows import ResultRow, WinsAndLosses
from jambo_tui.text.spans import Term, concat, in_words, join, plural, signed

_PLAYERS_LISTED, _NAMES_SHOWN, _OPPONENTS_SHOWN = 8, 10, 7
_NO_SUCH_NAME = "No player's name begins like that."
_GAME_COLUMNS = [Column(title) for title in ("Finished", "Against", "Result", "Game", "Pace")]


def player_named(session: Visitor, parts: Sequence[str]) -> Account:
    """`parts` are the rest of an address, since a name may have a slash in it."""
    name = "/".join(parts)
    for player in session.lobby.club.players_like(name, session.account, 1):
        if skeleton_of(player.name) == skeleton_of(name):
            return player
    raise Refused("No player here has that name.")


class PlayerPicker(VisitorFlow):
    """It calls `then` with the chosen player. `first` is listed until something is typed."""

    def __init__(
        self,
        session: Visitor,
        heading: str,
        then: Callable[[Account], object],
        first: Sequence[Choice] = (),
    ) -> None:
        super().__init__(session)
        self._heading, self._then, self._first = heading, then, first
        self._search("")

    def page(self) -> Page:
        question = "Which player? Type the start of a name. An empty line lists who is here."
        prompt = TextInput(
            "go",
            self._submit,
            question,
            about=self._about,
            placeholder="type a name",
            on_edit=self._search,
        )
        choices = [replace(each, action=partial(self._pick, each)) for each in self._found]
        return Page(self._heading, choices=choices, prompt=prompt, is_dialog=True)

    def _search(self, typed: str) -> None:
        first = () if typed.strip() else self._first
        players = self.club.players_like(typed, self.account, _PLAYERS_LISTED - len(first))
        self._found = [*first, *map(self._choice, players)]
        if typed.strip():
            self._about = "" if players else _NO_SUCH_NAME
        else:
            self._about = "These are online, or have played you lately." if players else ""

    def _choice(self, player: Account) -> Choice:
        rating = "guest" if player.is_guest else points(self.club.standings.rating_of(player))
        note = ", ".join(filter(None, [rating, self.lobby.activities.get(player)]))
        return Choice(player.name, partial(self._then, player), note=note, is_name=True)

    async def _pick(self, choice: Choice) -> None:
        self.session.close(self)
        assert callable(choice.action)
        await call(choice.action)

    async def _submit(self, typed: str) -> None:
        self._search(typed)
        if not self._found:
            raise Refused(_NO_SUCH_NAME if typed.strip() else "Nobody else is here.")
        if skeleton_of(self._found[0].label) == skeleton_of(typed):
            await self._pick(self._found[0])
        else:
            self.session.open(Page("Which one?", choices=self._found, is_dialog=True))


@club_routes.add("players")
def players(session: Visitor, *name: str) -> VisitorFlow:
    if name:
        return Profile(session, player_named(session, name))
    return PlayerPicker(session, "Find a player", lambda it: session.open(Profile(session, it)))


@club_routes.add("profile")
def own_profile(session: Visitor) -> VisitorFlow:
    return Profile(session, session.account)


class Profile(VisitorFlow):
    def __init__(self, session: Visitor, player: Account) -> None:
        super().__init__(session)
        self._player = player
        self.update()

    def update(self) -> None:
        self._profile = self.club.profile(self._player, self.account)
        self._head_to_head = self.club.overview.head_to_head(self._player, _OPPONENTS_SHOWN)
        self._rows = [_game_row(each, self._replay_choices(each)) for each in self._profile.recent]

    def page(self) -> Page:
        heading = [(self._player.name, ""), (", a guest" * self._player.is_guest, "muted")]
        games = Listing(_GAME_COLUMNS, self._rows, "No finished game against a person yet.")
        return Page(heading, _facts(self._profile, self._head_to_head), self._choices(), games)

    def _replay_choices(self, result: ResultRow) -> list[Choice]:
        game = self.club.overview.ended_game(result.code, self.account)
        return replay_choices(self.session, game) if game else []

    def _choices(self) -> list[Choice]:
        if (player := self._player) is self.account:
            return []
        has = partial(self.club.restrictions.has, self.account, player)
        mute = partial(toggle, self.session, player, "mute")
        block = partial(toggle, self.session, player, "block")
        return [
            Choice("challenge", f"challenge/{player.name}", "n"),
            Choice("messages", f"messages/{player.name}", "t"),
            Choice("unmute", mute, "m")
            if has("mute")
            else Choice("mute", mute, "m", "hide their messages; they are not told"),
            Choice("unblock", block, "b")
            if has("block")
            else Choice("block", self._block, "b", "no challenges, games or messages, either way"),
        ]

    async def _block(self) -> None:
        name, block = self._player.name, partial(toggle, self.session, self._player, "block")
        if not self.session.ui.is_interactive:  # a program's next line is not an answer
            await block()
            return
        text = (
            f"You and {name} will not be able to challenge, join or write to each other. "
            "A game that has begun goes on."
        )
        self.session.confirm(f"Block {name}?", text, "block", "back", block)


async def toggle(session: Visitor, other: Account, kind: Restriction) -> None:
    """Mute or block them, or undo that."""
    is_on = await session.lobby.club.restrictions.toggle(session.account, other, kind)
    state = "blocked" if kind == "block" else "muted"
    session.ui.tell(f"{other.name} is {state if is_on else f'no longer {state}'}.")


def _facts(profile: PlayerProfile, head_to_head: Mapping[str, WinsAndLosses]) -> list[Fact]:
    if standing := profile.standing:
        place = f"place {standing.place}, after {plural(standing.games, 'rated game')}"
        facts = [Fact("Rating", rating_in_words(standing.rating)), Fact("Leaderboard", place)]
    else:
        facts = [Fact("Rating", "none as a guest" if profile.account.is_guest else "none yet")]
    facts.append(Fact("Against people", _tally(profile.overall)))
    if head_to_head:
        scores = [
            [(f"{name} ", ""), (concat(str(wins), Term("–", " to "), str(losses)), "gold")]
            for name, (wins, losses) in head_to_head.items()
        ]
        facts.append(Fact("Head to head", join((", ", "muted"), scores)))
    if profile.viewers_record is not None:
        facts.append(Fact("You against them", _tally(profile.viewers_record)))
        now = profile.activity
        facts.append(Fact("Now", now) if now else Fact("Last here", last_here(profile.seen_at)))
    for label, names in (("You have blocked", profile.blocked), ("You have muted", profile.muted)):
        if names:
            more = f" and {len(names) - _NAMES_SHOWN} more" * (len(names) > _NAMES_SHOWN)
            facts.append(
                Fact(label, Term(", ".join(names[:_NAMES_SHOWN]) + more, ", ".join(names)))
            )
    return facts


def _tally(record: WinsAndLosses) -> str:
    return f"{record.wins} won, {record.losses} lost" if any(record) else "no games yet"


def _game_row(game: ResultRow, choices: Sequence[Choice]) -> Row:
    day = datetime.fromtimestamp(game.finished_at, UTC)
    date, opponent = f"{day.day} {day:%b %Y}", game.opponent or FORMER_PLAYER
    change = game.rating_change
    stakes = "casual" if change is None else concat("rated ", signed(change))
    if game.won is None:
        outcome, style, stakes = no_result_label(game.reason), "warning", "not rated"
    else:
        verb, style = ("won", "good") if game.won else ("lost", "bad")
        outcome = f"{verb} {FORFEITS.get(game.reason or '', '')}".strip()
    pace = plural(game.days_per_move, "day") if game.days_per_move else "live"
    cells = [
        [(date, "muted")],
        [(opponent, "strong" if game.opponent else "muted")],
        [(outcome, style)],
        [(stakes, "muted" if change is None else "gold")],
        [(pace, "muted")],
    ]
    summary = f"{outcome}, {in_words(stakes)}, {pace}"
    return Row(game, cells, choices, f"{date}, against {opponent}", summary)
