"""Print the table of ratios: `python -m benchmarks`, or `python -m benchmarks fits explorers`."""

import importlib
import os
import sys
from pathlib import Path

from .measure import Row

HEADER = (
    "| Work | Peer | Ours | Peer's | Peer ÷ ours | Target | Note |\n|---|---|--:|--:|--:|--:|---|"
)


def amount(value: float, unit: str) -> str:
    if unit == "s" and value < 1:
        value, unit = value * 1000, "ms"
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def line(row: Row) -> str:
    target = ""
    if row.target is not None:
        target = f"{row.target:g}×" + (" **missed**" if row.ratio < row.target else "")
    costs = [amount(cost, row.unit) for cost in (row.ours, row.theirs)]
    return (
        "| "
        + " | ".join([row.work, row.peer, *costs, f"{row.ratio:.1f}×", target, row.note])
        + " |"
    )


def main(chosen: list[str]) -> None:
    for library in ("OMP", "OPENBLAS", "MKL"):  # one thread for us and for every peer
        os.environ[f"{library}_NUM_THREADS"] = "1"
    files = sorted(Path(__file__).parent.glob("*.py"))
    suites = [file.stem for file in files if "\ndef rows(" in file.read_text(encoding="utf-8")]
    if unknown := set(chosen) - set(suites):
        sys.exit(f"No benchmark is called {unknown.pop()}. Choose from: {', '.join(suites)}.")
    for name in chosen or suites:
        suite = importlib.import_module(f"benchmarks.{name}")
        print(f"\n### {name.replace('_', ' ').capitalize()}\n\n{suite.__doc__}\n\n{HEADER}")
        for row in suite.rows():
            print(line(row), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
