"""A league in a lobby without a server, on a clock that the test puts ahead."""

from jambo_tui.server.admin import administering
from jambo_tui.server.lobby import round_robin, seasons
from tests.server.club.members import give_up, members
from tests.server.club.slow_games import DAY, WATCHER
from tests.server.lobbies import rows, settled

NAMES = ["ada", "bo", "cy", "di", "ed", "flo", "gus", "hal", "ida", "jo", "kit", "lu"]


class Club:
    """Players go by their names."""

    def __init__(self, lobby, folder, clock):
        self.lobby, self.league, self._folder, self._clock = lobby, lobby.club.league, folder, clock
        self.players = {}

    async def sign_up(self, *names):
        for account in await members(self.lobby, *names):
            self.players[account.name] = account
            await self.league.join(account)

    async def begin(self, players=3):
        await self.lobby.store.database.execute(
            "INSERT OR IGNORE INTO channels VALUES (1000, NULL, 'club 9', '')"
        )
        await self.sign_up(*NAMES[:players])
        await self.wait(seasons.SIGN_UP_DAYS)
        return self

    async def wait(self, days):
        for _ in range(days):
            self._clock.ahead += DAY
            await self.lobby.remove_expired()
            await settled(self.lobby)

    async def operate(self, command, *arguments):
        """As `jambo admin` does. A player's name stands for them."""
        with administering(self._folder) as admin:
            given = [admin.player(each) if each in self.players else each for each in arguments]
            getattr(admin, command)(*given)
        self.lobby.refresh()
        await settled(self.lobby)

    def opponents(self, name):
        return sorted(each.opponent for each in self.lobby.games.summaries(self.players[name]))

    def game(self, one, other):
        (code,) = (
            s.code for s in self.lobby.games.summaries(self.players[one]) if s.opponent == other
        )
        game = self.lobby.games.find(code)
        game.arrive(WATCHER)  # or the server might unload it while the test holds it
        return game

    async def beat(self, winner, loser):
        game = self.game(winner, loser)
        await give_up(self.lobby, game, self.players[loser])
        return game

    async def play_out(self, *ranking):
        """Whoever comes earlier wins."""
        while games := [(own, other) for own in ranking for other in self.opponents(own)]:
            await self.beat(*sorted(games[0], key=ranking.index))

    def wins(self, season=1):
        """In the order of the table."""
        table = round_robin.standings(self.league.season(season))
        return [(each.entrant.name, each.wins) for each in table]

    def news(self):
        query = "SELECT text FROM outbox WHERE channel = 1000 ORDER BY id"
        return [text for (text,) in rows(self.lobby, query) if "league" in text.lower()]

    def notices(self, name):
        return self.lobby.accounts.take_notices(self.players[name])
