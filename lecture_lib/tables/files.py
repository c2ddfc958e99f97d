"""From a file to rows of text."""

import csv
import gzip
import io
import logging
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from sys import intern
from typing import Any

from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ..inputs import listing

MAX_BYTES = 100_000_000
MAX_CELLS = 20_000_000
SEPARATORS = "\t;|,"  # a tie goes to the first: "1,5;2,5" is two numbers
WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
SAVE_AGAIN = "Open it in a spreadsheet, and save it as .xlsx or as CSV UTF-8."
SMALLER = "Save a random sample of its rows, or fewer columns."

Row = tuple[str, ...]
log = logging.getLogger(__package__)


def read_rows(path: Path) -> tuple[list[Row], str]:
    """Every row of the file, empty ones too, and the separator ("" for a workbook)."""
    if not path.is_file():
        close = get_close_matches(path.name, [file.name for file in path.parent.glob("*.*")], n=1)
        hint = f" Did you mean {close[0]!r}?" if close else ""
        raise FileNotFoundError(
            f"There is no file at {path.absolute()}.{hint} Check the spelling, or put the file in "
            "the notebook's folder and give just its name."
        )
    _check_size(path.stat().st_size)
    try:
        return (_sheet_rows(path), "") if path.suffix.lower() in WORKBOOKS else _text_rows(path)
    except (CalamineError, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise ValueError(
            f"{path.name} is damaged, locked or not a {path.suffix} file ({error}). {SAVE_AGAIN}"
        ) from None


def _text_rows(path: Path) -> tuple[list[Row], str]:
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    _check_size(len(content))
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if not content or not text.strip():
        raise ValueError(f"{path.name} is empty. Save or download it again.")
    if "\0" in text[:1000]:
        raise ValueError(f"{path.name} is not a text file. Unpack it if it is a zip. {SAVE_AGAIN}")
    separator = max(SEPARATORS, key=lambda candidate: _regularity(text[:120_000], candidate))
    rows: list[Row] = []
    try:
        _collect(rows, _reader(text, separator, strict=True))
    except csv.Error as error:
        if separator != "\t" or "limit" in str(error):
            raise ValueError(
                f"Row {len(rows) + 1} has a quotation mark that does not close its cell, or a cell "
                f"that is too long ({error}). Mend that row in a text editor."
            ) from None
        rows = []  # many programs that write tabs never quote, so their " is part of the text
        _collect(rows, _reader(text, separator, quoting=csv.QUOTE_NONE))
    return rows, separator


def _reader(text: str, separator: str, **options: Any) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")  # a quarter of StringIO's memory
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **options)


def _regularity(text: str, separator: str) -> float:
    """The share of the first rows that this separator cuts into the same number of cells."""
    widths = [len(row) for row in islice(_reader(text, separator), 200) if row]
    counts = Counter(width for width in widths if width > 1)
    return max(counts.values(), default=0) / max(len(widths), 1)


def _collect(rows: list[Row], source: Iterator[list[str]]) -> None:
    widest = 1
    for row in source:
        rows.append(tuple(map(intern, map(str.strip, row))))  # repeats share their memory
        widest = max(widest, len(row))
        _check_cells(len(rows) * widest)


def _sheet_rows(path: Path) -> list[Row]:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            _check_size(sum(entry.file_size for entry in archive.infolist()))
    with CalamineWorkbook.from_path(path) as book:
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
    _check_cells(sheet.height * sheet.width)
    if others := [other.name for other in sheets if other.height and other is not sheet]:
        log.warning(f"Read the largest sheet, {sheet.name!r}, and not {listing(others)}.")
    return [tuple(map(_as_text, row)) for row in sheet.to_python(skip_empty_area=False)]


def _as_text(cell: object) -> str:
    if isinstance(cell, float):  # 1.234 becomes 1.2340, which cannot be taken for thousands
        text = str(cell).removesuffix(".0")
        return f"{text}0" if text[-4:-3] == "." and "e" not in text else text
    return str(cell).strip()


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"The file holds over {MAX_BYTES / 1e6:g} MB, the limit. {SMALLER}")


def _check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise ValueError(f"The table has over {MAX_CELLS:,} cells, the limit. {SMALLER}")
