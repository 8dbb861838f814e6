"""For `store_crashes`: changes to the club's other tables, and checks that none was lost.

The child reports each change once it would be shown, as the name of its check and its details.
"""

import asyncio
import itertools
import random
from collections import Counter

from benchmarks.league_season import check_games
from jambo_tui.match.orders import Orders
from jambo_tui.page import Refused
from jambo_tui.server.admin import administering
from jambo_tui.server.lobby import seasons
from jambo_tui.server.store import (
    holiday_rows,
    host_key,  # noqa: F401 - an invitation needs it, and it is too slow to load in each child
    live_rows,
    notification_rows,
    order_rows,
)
from jambo_tui.server.store.database import StoreError, value_of
from jambo_tui.server.store.game_rows import TableOptions

LEAGUE_KEYS = [f"key-{number:032x}" for number in range(100, 105)]
USUAL_ORDERS = Orders("chosen", "useful", ("parrot",))
HOLIDAY_DAYS = 2


# The child


async def keep_changing(lobby, folder, report, seed):
    seasons.SIGN_UP_DAYS = 0  # one season follows another, with no need of a simulated clock
    dice = random.Random(seed)
    for change in itertools.cycle([play_in_league, play_in_league, welcome_two, store_clocks]):
        try:
            await change(lobby, folder, report, dice)
        except (Refused, StoreError, OSError):
            report("refused")


async def welcome_two(lobby, folder, report, dice):
    """They are invited, switch notifications on, start a game, leave orders, and go on holiday."""
    database, pair = lobby.store.database, []
    for _ in range(2):
        with administering(folder) as admin:
            invitation = admin.invite(f"member {dice.randrange(10**9)}")
        report(("invitations", invitation.name, invitation.code))
        pair.append(member := lobby.accounts.with_code(invitation.code))
        await database.write(notification_rows.set_channel, member.identity, "ntfy", "topic")
        await database.write(notification_rows.set_offered, member.identity)
        await database.write(order_rows.set_usual, member.identity, USUAL_ORDERS)
        report(("usual orders", member.identity))
    game = await lobby.games.start(*pair, TableOptions(lobby.games.unused_code(), False, 3))
    report(("notifications", game.identities[0], game.options.code))
    await game.match.store_instructions(1, highest_bid=(bid := dice.randrange(99)))
    report(("sealed bids", game.id, bid))
    await lobby.holidays.begin(pair[0], HOLIDAY_DAYS)
    report(("holidays", pair[0].identity))


async def play_in_league(lobby, folder, report, dice):
    """One game is aborted, or resigned in its third turn. Now and then its result is made void."""
    league = lobby.club.league
    for key in LEAGUE_KEYS[len(league.members) :]:
        await league.join(await lobby.accounts.create(key, f"player {key[-2:]}"))
    await league.advance()
    season = league.current
    if not (
        under_way := [p for p in (season.pairings if season else ()) if p.state == "under way"]
    ):
        return
    pairing, loser, kind = dice.choice(under_way), dice.randrange(2), dice.random()
    if (game := lobby.games.find(pairing.code)) is None:
        raise Refused("its end could not be entered in the table")
    changed = asyncio.Event()
    game.match.listen(changed.set)
    while not game.match.is_over:
        changed.clear()
        if kind < 0.2 or game.match.counts:
            game.match.resign(loser)
        else:
            game.match.play(game.match.awaited, "end")
        await changed.wait()
        if game.match.refusals:
            game.match.refusals.clear()
            raise Refused("the move was not made")
    if kind > 0.7:
        await league.advance()  # so that it is in the table
        with administering(folder) as admin:
            admin.void(pairing.code)
        report(("voids", game.id))
        lobby.refresh()
    else:
        report(("league results", season.number, pairing.slots, pairing.slots[1 - loser]))


async def store_clocks(lobby, _folder, report, _dice):
    moments = {game.id: game.used_time.moment for game in lobby.games.live.values()}
    if await lobby.timekeeper.store_live_clocks():
        for game, moment in moments.items():
            report(("live clocks", game, moment))


# The parent


def has_invitation(lobby, _reader, name, code):
    member = lobby.accounts.with_code(code)
    return member is not None and member.name == name and not member.is_guest


def has_usual_orders(_lobby, reader, identity):
    return order_rows.usual(reader, identity) == USUAL_ORDERS


def has_notification(_lobby, reader, identity, code):
    (channel,) = notification_rows.channels_of(reader, identity)
    subjects = [row.subject for row in notification_rows.unsent(reader, channel.id)]
    return subjects == [code] and notification_rows.was_offered(reader, identity)


def has_sealed_bid(_lobby, reader, game, bid):
    return order_rows.instructions_in(reader, game)[1].highest_bid == bid


def has_holiday(_lobby, reader, identity):
    return [each.days for each in holiday_rows.since(reader, identity, 0)] == [HOLIDAY_DAYS]


def has_void(_lobby, reader, game):
    return value_of(
        reader, "SELECT winner IS NULL AND reason = 'void' FROM games WHERE id = ?", game
    )


def has_league_result(lobby, _reader, season, slots, winner):
    pairings = lobby.club.league.season(season).pairings
    return [each.winner for each in pairings if each.slots == slots] == [winner]


def has_live_clock(_lobby, reader, game, moment):
    is_over = value_of(reader, "SELECT finished_at FROM games WHERE id = ?", game)
    return is_over or live_rows.used_in(reader, game).moment >= moment


CHECKS = {
    "invitations": has_invitation,
    "usual orders": has_usual_orders,
    "notifications": has_notification,
    "sealed bids": has_sealed_bid,
    "holidays": has_holiday,
    "voids": has_void,
    "league results": has_league_result,
    "live clocks": has_live_clock,
}


async def check_changes(lobby, acknowledged):
    """All that was shown is there, and nothing is half done."""
    league, reader = lobby.club.league, lobby.store.database.reader
    await league.advance()  # as a server does when it starts
    for kind, *details in acknowledged:
        assert CHECKS[kind](lobby, reader, *details), f"one of the {kind} was lost"
    for season in filter(None, [league.current, *league.past_seasons()]):
        check_games(reader, season)
    for fault, query in FAULTS.items():
        assert not reader.execute(query).fetchall(), fault
    news = [text for (text,) in reader.execute("SELECT text FROM outbox WHERE channel = 1")]
    query = """SELECT count(*) FROM games
        WHERE (winner IS NOT NULL OR reason = 'void') AND finished_at > begun_at"""
    voids = sum("has taken back" in each for each in news)  # each repeats who beat whom
    results = sum(" beat " in each for each in news) - voids
    assert results == value_of(reader, query), "the news differ"
    assert voids == value_of(reader, "SELECT count(*) FROM games WHERE reason = 'void'")
    begun = Counter(each for each in news if "has begun" in each)
    assert [*begun.values()] == [1] * value_of(reader, "SELECT count(began_at) FROM seasons")


FAULTS = {
    "an invitation is half made": """SELECT 1 FROM accounts
        WHERE code_hash IS NULL AND identity NOT IN (SELECT account FROM keys)""",
    "a void is half made": """SELECT 1 FROM games WHERE reason = 'void'
        AND id IN (SELECT game FROM results UNION SELECT game FROM pairings WHERE game)""",
    "a game began without its notification": """SELECT 1 FROM slow_games
        JOIN slow_seats USING (game) JOIN channels USING (account)
        WHERE seat = awaited AND channels.id NOT IN (SELECT channel FROM outbox)""",
    "a holiday has not stopped a clock": """SELECT 1 FROM slow_games
        JOIN slow_seats USING (game) JOIN holidays USING (account)
        WHERE seat = awaited AND holiday_until != ends_at""",
    "orders have outlasted their game": """SELECT 1 FROM instructions
        JOIN games ON id = game WHERE finished_at IS NOT NULL""",
    "a row refers to nothing": "PRAGMA foreign_key_check",
}
