"""A user's own table: from a file to a DataFrame, and from there to inputs and labels.

`files` turns a file into rows of text, `layout` finds the table among them, and `values` turns
each column's text into numbers, dates or categories. Whatever they skip or change, they log.
"""

from os import PathLike
from pathlib import Path

import pandas as pd

from .files import read_rows
from .labels import inputs_and_labels
from .layout import find_table
from .values import interpret

__all__ = ["inputs_and_labels", "read_table"]


def read_table(path: str | PathLike[str]) -> pd.DataFrame:
    """The table in a .csv, .tsv, .csv.gz or .xlsx file, however a spreadsheet saved it.

    Skipped rows, unreadable cells and merged spellings are reported. A file that could be read in
    two ways is refused, with the remedy. The limits are 100 MB, unpacked, and 20 million cells.
    """
    rows, separator = read_rows(Path(path).expanduser())
    return interpret(find_table(rows), separator)
