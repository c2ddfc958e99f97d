"""Where the course's own files are: beside the package in a clone, inside it once installed."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
COURSE = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
DATA = COURSE / "data"
NOTEBOOKS = COURSE / "notebooks"
