"""One row of the table, and the stopwatch that all rows share."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Row:
    """Our cost beside a peer's. `target` is the least ratio peer / ours that we aim for."""

    work: str
    peer: str
    ours: float
    theirs: float
    target: float | None = None
    unit: str = "s"  # or "MB"
    note: str = ""

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def seconds(work: Callable[[], object]) -> float:
    """The wall time of one call."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(*works: Callable[[], object], budget: float = 1.0) -> list[float]:
    """The median seconds of each, taking turns for about `budget` seconds and at least once."""
    rounds: list[list[float]] = []
    while sum(map(sum, rounds)) < budget and len(rounds) < 200:
        rounds.append([seconds(work) for work in works])
    return [median(times) for times in zip(*rounds, strict=True)]
