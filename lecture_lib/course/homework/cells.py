"""Read a homework's source into cells, refusing any marker that is not exactly right."""

import re
from dataclasses import dataclass
from pathlib import Path

import jupytext

from ..errors import CourseError

TAGS = {
    "answer": "code",
    "checks": "code",
    "experiment": "code",
    "hint": "markdown",
    "question": "markdown",
    "rubric": "markdown",
}
MARKER = re.compile(r"# %%( |$)")
# A cell marker with a slip in it, or the marker of another grading tool, which would hide nothing.
STRAY_MARKER = re.compile(
    r"^\s*(#\s*)*%+\s*(\[\w+\]|\w+\s*=|$)|^\s*#.*\btags\s*=\s*\["
    r"|#.*\b((?i:(begin|end)[ _-]*(solution|hidden))|SOLUTION\b)"
)


@dataclass(frozen=True)
class Cell:
    """One cell of a source. `role` is its tag, or "code" or "markdown" if it has none."""

    role: str
    text: str
    path: Path
    line: int  # of its marker
    marks: float = 0  # of a question

    def refusal(self, problem: str, offset: int = 0) -> CourseError:
        """The error for a problem that many lines below this cell's marker."""
        return CourseError(f"{self.path}, line {self.line + offset}: {problem}")


def read_cells(path: Path) -> list[Cell]:
    """The cells of a percent file. What stands before the first marker must be comments."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        raise CourseError(f"Cannot read the homework's source {path}: {error}") from None
    starts = [number for number, line in enumerate(lines) if MARKER.match(line)]
    if not starts:
        raise CourseError(
            f"{path} has no `# %%` cells. Give a homework's source, such as "
            "notebooks/source/hw1_scores.py."
        )
    top = Cell("code", "", path, 1)
    for number, line in enumerate(lines):
        if STRAY_MARKER.search(line) and number not in starts:
            problem = 'this looks like a marker, but is not one. Write # %% tags=["answer"]'
            raise top.refusal(f"{problem}, with one of {', '.join(TAGS)}.", number)
        if number < starts[0] and line.strip() and not line.startswith("#"):
            raise top.refusal("this code is in no cell. Put `# %%` above it.", number)
    ends = [*starts[1:], len(lines)]
    return [_cell(lines[a:b], path, a + 1) for a, b in zip(starts, ends, strict=True)]


def _cell(lines: list[str], path: Path, line: int) -> Cell:
    (parsed,) = jupytext.reads("\n".join(lines).rstrip(), "py:percent").cells
    options = {key: value for key, value in parsed.metadata.items() if key != "lines_to_next_cell"}
    tags, marks = options.pop("tags", []), options.pop("marks", 0)
    role = str(tags[0]) if isinstance(tags, list) and tags else parsed.cell_type
    cell = Cell(role, parsed.source.rstrip(), path, line, marks)
    if options or role == "raw" or (tags and (tags != [role] or role not in TAGS)):
        raise cell.refusal(
            f"the marker `{lines[0]}` is misspelt. A cell may have one tag, written "
            f'tags=["answer"], out of {", ".join(TAGS)}.'
        )
    if TAGS.get(role, role) != parsed.cell_type:
        raise cell.refusal(f"the tag {role} belongs on a {TAGS[role]} cell.")
    if not isinstance(marks, int | float) or (marks > 0) != (role == "question"):
        raise cell.refusal('a question, and no other cell, needs marks: tags=["question"] marks=3.')
    return cell
