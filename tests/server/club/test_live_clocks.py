"""Live games: leaving, returning, restarts, and going on over days."""

import asyncio

import pytest

from jambo_tui.page import Refused
from jambo_tui.server.lobby.challenges import ChallengeTerms
from tests.server.clients import until
from tests.server.club.members import alerts_of, begin, members
from tests.server.club.seats import seated as in_seat
from tests.server.club.slow_games import DAY, move
from tests.server.hosting import TABLE
from tests.server.lobbies import play_first_turns, rows, settled, start_game, unwritable
from tests.server.test_plain import seated


class Table:
    """A live game with both at the table. Seat 0 is to move."""

    def __init__(self, lobbies, clock):
        self._lobbies, self._clock = lobbies, clock

    async def open(self, is_rated=True, counts=True, **limits):
        self.lobby = await self._lobbies.open(**limits)
        ada, bo = await members(self.lobby, "ada", "bo")
        self.lobby.set_activity(ada, "in the lobby")
        self.game = await begin(self.lobby, ada, bo, ChallengeTerms(is_rated, 0))
        self.arrive(0, 1)
        if counts:
            await play_first_turns(self.lobby, self.game)
        return self.game

    def arrive(self, *seats):
        for seat in seats:
            self.game.arrive(self.game.identities[seat])

    def leave(self, *seats):
        for seat in seats:
            self.game.leave(self.game.identities[seat])

    async def wait(self, seconds):
        self._clock.ahead += seconds
        await self.lobby.timekeeper.check_live_games()
        await settled(self.lobby)

    async def restart(self, downtime):
        await self._lobbies.close()
        self._clock.ahead += downtime
        self.lobby = await self._lobbies.open()
        self.game = self.lobby.games.find(self.game.options.code)

    @property
    def state(self):
        query = f"SELECT winner, reason, days_per_move FROM games WHERE id = {self.game.id}"
        ((winner, reason, days),) = rows(self.lobby, query)
        return (winner, reason) if reason else "over days" if days else "live"


@pytest.fixture
def table(lobbies, clock):
    return Table(lobbies, clock)


@pytest.mark.parametrize("first_back", [0, 1])
async def test_no_clock_runs_at_an_empty_table(table, first_back):
    game = await table.open(is_rated=False)
    table.leave(0, 1)
    await table.wait(500)
    table.arrive(first_back)
    await table.wait(115)
    assert not game.claim(first_back)
    await table.wait(6)
    assert game.claim(first_back)


@pytest.mark.parametrize("leaver", [0, 1])
async def test_whoever_leaves_a_rated_game_is_called_back_and_then_loses(table, leaver):
    game = await table.open()
    heard = alerts_of(table.lobby, table.lobby.accounts.find(game.identities[leaver]))
    table.leave(leaver)
    for seconds in (61, 50):
        await table.wait(seconds)
    assert (table.state, len(heard)) == ("live", 1)
    assert "is waiting in your live game" in heard[0]
    await table.wait(10)
    assert table.state == (1 - leaver, "absent")
    assert len(rows(table.lobby, "SELECT * FROM ratings")) == 2
    assert "You were away too long" in table.lobby.accounts.find(game.identities[leaver]).notice


@pytest.mark.parametrize(
    ("is_rated", "counts", "state"),
    [(True, True, (1, "stalled")), (True, False, (None, "aborted")), (False, True, "live")],
)
async def test_only_a_rated_game_ends_by_itself(table, is_rated, counts, state):
    await table.open(is_rated, counts)
    await table.wait(181)
    assert table.state == state


async def test_coming_and_going_wins_no_time_for_a_move(table):
    await table.open()
    for _ in range(2):
        table.leave(0)
        await table.wait(91)
        table.arrive(0)
    assert table.state == (1, "stalled")


@pytest.mark.parametrize("is_rated", [True, False])
@pytest.mark.parametrize("leaver", [0, 1])
async def test_whoever_left_first_cannot_slip_back_and_win(table, leaver, is_rated):
    game = await table.open(is_rated)
    table.leave(leaver)
    await table.wait(30)
    table.leave(1 - leaver)
    table.arrive(leaver)
    table._clock.ahead += 200
    assert not game.claim(leaver)
    await table.wait(0)
    assert table.state == "over days"


async def test_a_wait_is_not_lost_by_stepping_away(table):
    await table.open()
    table.leave(1)
    await table.wait(100)
    table.leave(0)
    await table.wait(300)
    table.arrive(0)
    await table.wait(21)
    assert table.state == (0, "absent")


async def test_a_casual_game_is_not_won_by_turning_up_hours_later(table):
    await table.open(is_rated=False)
    table.leave(0, 1)
    await table.wait(5 * 3600)
    table.arrive(1)
    await table.wait(121)
    assert table.state == "over days"


async def test_a_rated_game_that_both_have_left_goes_on_over_days_and_gets_a_result(table):
    game = await table.open()
    table.leave(0, 1)
    await table.wait(601)
    assert (table.state, table.lobby.games.live) == ("over days", {})
    mover = table.lobby.accounts.find(game.identities[0])
    assert "goes on with 3 days a move" in table.lobby.accounts.take_notices(mover)[0]
    for _ in range(13):
        await table.wait(DAY / 4)
        await table.lobby.remove_expired()
    await settled(table.lobby)
    assert table.state == (1, "stalled")


@pytest.mark.parametrize("limit", [{"keep_hours": 0.01}, {"max_games": 1}], ids=str)
async def test_no_limit_closes_a_rated_game(table, limit):
    await table.open(**limit)
    table.leave(0, 1)
    await table.wait(121)
    await table.lobby.remove_expired()
    await start_game(table.lobby, "cy", "di")
    assert table.state == "over days"


async def test_the_clocks_carry_over_a_restart_and_downtime_does_not_count(table):
    await table.open()
    await table.wait(50)
    table.leave(1)
    await table.wait(100)
    await table.restart(DAY)
    assert table.game.seconds_left == pytest.approx(130, abs=5)
    table.arrive(0)
    await table.wait(21)
    assert table.state == (0, "absent")


async def test_a_move_since_the_clocks_were_stored_has_its_full_time(table):
    game = await table.open()
    await table.wait(170)
    await move(table.lobby, game, "end")
    await table.restart(0)
    assert table.game.seconds_left == 180


async def test_nobody_loses_because_a_restart_sent_them_away(table):
    await table.open()
    await table.wait(1)
    await table.restart(60)
    table.arrive(1)
    await table.wait(121)
    assert table.state == "over days"


async def test_nobody_loses_as_they_sit_down_after_a_restart(table):
    await table.open()
    await table.wait(175)
    await table.restart(60)
    table.arrive(1, 0)
    await table.wait(10)
    assert table.state == "live"
    await table.wait(9)
    assert table.state == (1, "stalled")


async def test_nobody_loses_while_the_disk_is_full(table):
    await table.open()
    with unwritable(table.lobby):
        await table.wait(500)
    await table.wait(1)
    assert table.state == "live"


async def test_going_on_over_days_takes_both_and_keeps_the_game(table):
    game = await table.open()
    games = table.lobby.games
    await move(table.lobby, game, "draw")
    await games.propose_days(game, 0)
    with pytest.raises(Refused, match="has not answered"):
        await games.propose_days(game, 0)
    game.drop_proposal()
    with pytest.raises(Refused, match="once in each turn"):
        await games.propose_days(game, 0)
    await games.propose_days(game, 1)
    with unwritable(table.lobby), pytest.raises(Refused, match="still live"):
        await games.propose_days(game, 0)
    await asyncio.gather(games.propose_days(game, 0), games.propose_days(game, 0))
    await move(
        table.lobby, game, game.match.history[-1].game.legal_moves()[0]
    )  # typed at the old table
    assert "gone on over days" in game.match.refusals[0]
    await table.restart(DAY)
    assert table.game.options == game.options._replace(days_per_move=3)
    assert table.game.match.replay.steps == game.match.replay.steps
    assert table.game.deadlines(0)[0].seconds_left == pytest.approx(3 * DAY, abs=60)


async def test_a_proposal_stops_no_clock(table):
    game = await table.open()
    await table.lobby.games.propose_days(game, 0)
    table.leave(0)
    await table.wait(121)
    assert table.state == (1, "absent")


async def test_a_proposal_obeys_a_block_and_the_limit_on_slow_games(table):
    game = await table.open(player_slow_games=1)
    lobby = table.lobby
    ada, bo, cy = await members(lobby, "ada", "bo", "cy")
    await lobby.club.restrictions.toggle(ada, bo, "block")
    with pytest.raises(Refused, match="blocked"):
        await lobby.games.propose_days(game, game.seat_of(bo.identity))
    await begin(lobby, ada, cy)
    with pytest.raises(Refused, match="ada has 1 slow game"):
        await lobby.games.propose_days(game, game.seat_of(bo.identity))


async def test_two_agree_to_go_on_over_days_in_plain(serve):
    host = await serve()
    ada, bo = await seated(host)
    await ada.type("days", "You propose to go on with 3 days a move")
    await bo.hear("Type days to agree")
    await bo.type("days", "The game goes on with 3 days a move")
    await ada.hear("3 days left for this move")
    assert not host.lobby.games.live


async def test_two_agree_to_go_on_over_days_on_the_screen(serve):
    host = await serve()
    ada, bo = await asyncio.gather(host.script("ada"), host.script("bo"))
    await host.seat(ada, bo)
    await ada.do("q", "Go on over days", "p", "days proposed")
    await bo.see("ada proposes to go on over days")
    await bo.do("q", "Agree to go on over days", "p", "3d left")
    await ada.see("3d left")


async def test_a_rematchs_clock_waits_for_a_player_who_is_typing(serve, clock):
    host = await serve()
    ada, bo = await asyncio.gather(host.script("ada"), host.script("bo"))
    await host.seat(ada, bo)
    await bo.do("q", "Game menu", "r", "Abort?", "y", "Game aborted")
    await ada.see("Rematch")
    await ada.do("n", "waiting for bo", "t", "your message", "good ", "good")
    await bo.do("n", "the clock starts when both are here")
    game = host.game
    clock.ahead = 1000
    assert (game.seconds_left, game.deadlines(0), game.deadlines(1)) == (180, [], [])
    await ada.do("enter", TABLE)
    await until(lambda: game.deadlines(0))
    assert game.seconds_left > 150


@pytest.mark.first_game
@pytest.mark.parametrize("answer", ["save", "back"])
async def test_no_clock_runs_while_a_newcomer_reads_about_orders(table, answer):
    game = await table.open(counts=False)
    async with in_seat(table.lobby, game, 0) as newcomer:
        assert "Your orders" in newcomer.text
        await table.wait(1000)
        assert table.state == "live"
        await newcomer.type(answer)
        await until(lambda: game.deadlines(0))
        await table.wait(170)
        assert table.state == "live"
        await table.wait(11)
        assert table.state == (None, "aborted")


@pytest.mark.first_game
async def test_putting_off_the_first_orders_stops_no_clock_once_the_game_counts(table):
    game = await table.open()
    async with in_seat(table.lobby, game, 0) as late:
        assert "Your orders" in late.text
        await table.wait(181)
        assert table.state == (1, "stalled")
