"""Where files are: those that ship with the program, and the user's own."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs


def _shipped(name: str) -> Path:
    # A wheel carries these inside the package; a checkout has them beside it.
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


STYLES = _shipped("styles")
SAMPLE_REPLAYS = _shipped("replays")


@dataclass(frozen=True)
class Home:
    """One user's files. Nothing is created until it is written to."""

    data: Path
    config: Path

    @classmethod
    def of_user(cls) -> "Home":
        if override := os.environ.get("JAMBO_HOME"):
            folder = Path(override).expanduser()
            return cls(folder, folder)
        try:  # some versions of platformdirs leave the ~ in when they find no home
            return cls(
                platformdirs.user_data_path("jambo", appauthor=False).expanduser(),
                platformdirs.user_config_path("jambo", appauthor=False).expanduser(),
            )
        except RuntimeError:
            raise OSError("this user has no home folder; set HOME or JAMBO_HOME") from None

    @property
    def replays(self) -> Path:
        return self.data / "replays"

    @property
    def reviews(self) -> Path:
        return self.data / "reviews"

    @property
    def results(self) -> Path:
        return self.data / "results.jsonl"

    @property
    def master_games(self) -> Path:
        return self.data / "daily-master.jsonl"

    @property
    def puzzles(self) -> Path:
        return self.data / "puzzles.jsonl"

    @property
    def puzzle_streaks(self) -> Path:
        return self.data / "puzzle-streaks.jsonl"

    @property
    def reviewed_games(self) -> Path:
        return self.data / "reviewed.jsonl"

    @property
    def drills(self) -> Path:
        return self.data / "drills.jsonl"

    @property
    def settings(self) -> Path:
        return self.config / "settings.json"
