"""The checks of one exercise: inputs, right results and what each known mistake gives. No code."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from .plain import Plain, as_code, same

FORMAT = 1  # of the checks stored in a student's notebook; every later release must read it

# {"args": [...], "kwargs": {...}}, as plain data
Inputs: TypeAlias = dict[str, Plain]
# What one call did: {"value": ...} or {"error": its type, "message": ...}, and maybe a "warning"
Outcome: TypeAlias = dict[str, Any]
# {"inputs": ..., "right": an outcome, "may_raise": bool, "wrong": each mistake's outcome or None},
# and maybe a "suspect": what to say to an answer that fails on little but such cases
Case: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Checks:
    """All that is needed to judge an answer, in a notebook or in the grader."""

    name: str
    marks: float
    forbid: list[str]
    no_warnings: bool
    rtol: float
    atol: float
    mistakes: list[str]
    cases: list[Case]

    @property
    def inputs(self) -> list[Inputs]:
        return [case["inputs"] for case in self.cases]

    def agree(self, got: Outcome, expected: Outcome) -> bool:
        """Whether two calls did the same thing."""
        if "error" in got or "error" in expected:
            return got.get("error") == expected.get("error")
        if self.no_warnings and ("warning" in got) != ("warning" in expected):
            return False
        return same(got["value"], expected["value"], self.rtol, self.atol)

    def passes(self, case: Case, got: Outcome) -> bool:
        """Whether the call did what the case asks."""
        refused = case["may_raise"] and got.get("error") == "ValueError"
        return refused or self.agree(got, case["right"])

    def call_as_code(self, case: Case) -> str:
        """The call, as a line to paste into a cell."""
        named = [f"{key}={as_code(value)}" for key, value in case["inputs"]["kwargs"].items()]
        return f"{self.name}({', '.join([*map(as_code, case['inputs']['args']), *named])})"
