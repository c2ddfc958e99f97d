"""The `lecture-lib` command. Each sub-command imports what it needs only when it runs."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from .errors import CourseError


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="lecture-lib", description="Run the course.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    build = commands.add_parser("build", help="make the notebooks from their sources and run them")
    build.add_argument("names", nargs="*", metavar="NAME", help="such as 03 or hw2 (default: all)")
    build.set_defaults(run=_build)

    try:
        from .grading.commands import add_commands

        add_commands(commands)
    except ImportError:
        pass
    chosen = parser.parse_args(arguments)
    try:
        chosen.run(chosen)
    except CourseError as error:
        sys.exit(f"lecture-lib: {error}")


def _build(chosen: argparse.Namespace) -> None:
    from .build import build

    for line in build(_notebooks_here(), chosen.names):
        print(line, flush=True)


def _notebooks_here() -> Path:
    """The notebooks folder of the course that the working directory is in."""
    here = Path.cwd()
    found = (folder / "notebooks" for folder in (here, *here.parents))
    return next((folder for folder in found if folder.is_dir()), here / "notebooks")
