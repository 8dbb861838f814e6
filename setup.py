"""Builds the package. A wheel is compiled with mypyc where that is possible."""

import os
import sys
from pathlib import Path

from setuptools import Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# Exceptions, named tuples and pydantic models gain nothing from being compiled.
INTERPRETED = {"__init__.py", "errors.py", "position_reader.py", "view_types.py"}
HOT_PATHS = (
    "jambo_tui/engine/**/*.py",
    "jambo_tui/text/ansi.py",
    "jambo_tui/text/notation.py",
    "jambo_tui/ui/table/prompt/options.py",
    "jambo_tui/ui/table/prompt/words.py",
    "jambo_tui/ui/toolkit/canvas.py",
    "ai/endgame.py",
    "ai/evaluation/*.py",
    "ai/search/*.py",
    "ai/greedy_heuristic.py",
    "ai/observation.py",
    "ai/training/selfplay.py",
)
COMPILED = sorted(
    path.as_posix()
    for pattern in HOT_PATHS
    for path in Path().glob(pattern)
    if path.name not in INTERPRETED
)
# Top-level folders that the wheel carries inside jambo_tui.
SHIPPED = {"jambo_tui.styles": "styles", "jambo_tui.replays": "replays"}


def extensions() -> list[Extension]:
    # An editable install stays interpreted, so that a stale binary never shadows an edit.
    if "editable_wheel" in sys.argv or os.environ.get("JAMBO_INTERPRETED"):
        return []
    if not {"bdist_wheel", "build", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    try:
        # Level 3 takes much longer to compile, and runs at most a few percent faster.
        return mypycify(
            [*options, *COMPILED], group_name="jambo_tui._compiled", opt_level="2", debug_level="0"
        )
    except SystemExit:
        print("warning: mypyc failed, so Jambo will run interpreted", file=sys.stderr)
        return []


class BuildAllOrNothing(build_ext):
    """Without a working C compiler the package still installs, and runs interpreted."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            print(f"warning: Jambo will run interpreted: {error}", file=sys.stderr)
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []


setup(
    # To setuptools, a folder of data files is a package too.
    packages=[
        *find_namespace_packages(include=["jambo_tui", "jambo_tui.*", "ai", "ai.*"]),
        *SHIPPED,
        "jambo_tui.styles.web",
    ],
    package_dir=SHIPPED,
    package_data={
        "": ["*.tcss", "*.jambo", "*.json", "*.md", "*.puzzles", "*.weights", "py.typed"],
        "jambo_tui.server.web": ["static/*", "templates/**/*"],
        "jambo_tui.styles": ["web/*.css"],
    },
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildAllOrNothing},
)
