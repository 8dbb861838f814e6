"""The table at which one decision of a finished game is tried again."""

from jambo_tui.coach.review import Choice
from jambo_tui.controller.modes.retry import RetryMode
from jambo_tui.controller.scene import Scene
from jambo_tui.opponents import default_opponent, is_available
from jambo_tui.replay import Perspective, Replay
from jambo_tui.ui.play.fork import fork_against
from jambo_tui.ui.replays.presenter import ReplayPresenter
from jambo_tui.ui.table.screen import TableScreen


class RetryScreen(TableScreen):
    def __init__(self, replay: Replay, choice: Choice) -> None:
        super().__init__()
        self._replay = replay
        self._choice = choice
        presenter = ReplayPresenter(replay, False, self.app.player.identity)
        presenter.perspective = Perspective(choice.seat)
        presenter.cursor.seek(choice.place)
        view = replay.game_after(choice.upto).view(choice.seat)
        scene = Scene(view, presenter.names, choice.seat, choice.seat)
        self.mode = RetryMode(
            self.controller, scene, presenter.log(), choice.verdict, self._play_on
        )

    def leave(self) -> None:
        self.action_back()

    def _play_on(self, tried: str | None) -> None:
        """As a new game, which begins with the move just tried, if any."""
        replay, seat = self._replay, self._choice.seat
        opponent = replay.players[1 - seat].opponent
        if opponent is None or not is_available(opponent):
            opponent = default_opponent(replay.header.variant)
        recorder = fork_against(self.app, opponent, replay, self._choice.upto, seat)
        if tried is not None:
            recorder.move(tried)
        self.app.play(recorder)
