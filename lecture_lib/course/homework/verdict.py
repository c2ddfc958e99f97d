"""Judge what an answer did, and say what went wrong in words that a student can act on."""

import re
from dataclasses import dataclass, field
from html import escape

from .checks import Case, Checks, Outcome
from .plain import as_code, rounded, shape_of
from .shortcuts import as_written
from .trial import Trial

RIGHT, NOT_STARTED, WRONG, REVIEW = "right", "not started", "not right yet", "for review"
LOOKS = {
    RIGHT: ("✓", "#009E73"),
    NOT_STARTED: ("○", "#999999"),
    WRONG: ("✗", "#D55E00"),
    REVIEW: ("?", "#E69F00"),
}
LONGEST_LINE = 1500
MOST = 0.6  # a cause is named only if it explains more than this share of what went wrong


@dataclass
class Verdict:
    """The result of one exercise. `evidence` is (label, code) pairs; `mistake` is a known one."""

    name: str
    state: str
    summary: str = ""
    evidence: list[tuple[str, str]] = field(default_factory=list)
    mistake: str = ""
    notes: list[str] = field(default_factory=list)

    @property
    def headline(self) -> str:
        return f"{LOOKS[self.state][0]} {self.name}: {self.state}."

    @property
    def advice(self) -> list[str]:
        return [f"Likely cause: {self.mistake}"] * bool(self.mistake) + self.notes

    @property
    def table(self) -> str:
        return "\n".join(f"{label:<9} {shortened(code)}" for label, code in self.evidence)

    def __repr__(self) -> str:
        lines = [f"{self.headline} {self.summary}".strip(), self.table, *self.advice]
        return "\n".join(filter(None, lines))

    def _repr_html_(self) -> str:
        parts = [f"<div><b>{escape(self.headline)}</b> {as_html(self.summary)}</div>"]
        if self.evidence:
            style = "white-space:pre-wrap;overflow-wrap:anywhere;margin:.5em 0;background:none"
            parts.append(f'<pre style="{style}">{escape(self.table)}</pre>')
        parts += [f'<div style="margin-top:.3em">{as_html(line)}</div>' for line in self.advice]
        style = f"border-left:4px solid {LOOKS[self.state][1]};padding:.3em .8em;margin:.3em 0"
        # The two classes keep MathJax away from dollar signs in a student's values.
        classes = "tex2jax_ignore mathjax_ignore"
        return f'<div class="{classes}" style="{style}">{"".join(parts)}</div>'


def as_html(text: str) -> str:
    """Text as HTML, with what stands between backticks set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_LINE else f"{text[:LONGEST_LINE]} …"


def judge(checks: Checks, trial: Trial) -> Verdict:
    """Right, not started, or the smallest failing input and the known mistake that fits."""
    if trial["shortcut"]:
        return Verdict(
            checks.name,
            WRONG,
            f"It calls {as_written(trial['shortcut'])}, a library's version of the work asked for."
            " That earns no marks: write the steps yourself.",
        )
    results = list(zip(checks.cases, trial["outcomes"], strict=True))
    failed = [(case, got) for case, got in results if not checks.passes(case, got)]
    if not failed:
        return Verdict(checks.name, RIGHT, f"It passes all {len(results)} checks.")
    if all(got.get("error") == "NotImplementedError" for _, got in results):
        unfinished = failed[0][1].get("function", checks.name)
        if unfinished == checks.name:
            summary = "Replace the line `raise NotImplementedError` with your code."
            return Verdict(checks.name, NOT_STARTED, summary)
        return Verdict(checks.name, WRONG, f"It calls {unfinished}, which is not written yet.")
    case, got = min(failed, key=lambda result: len(checks.call_as_code(result[0])))
    summary = f"It fails {len(failed)} of {len(results)} checks. The smallest:"
    evidence = [
        ("call", checks.call_as_code(case)),
        ("expected", describe(case["right"]) + ", or a ValueError" * case["may_raise"]),
        ("got", describe(got)),
    ]
    if got.get("line"):
        evidence.append(("at", f"{got['line']}    (in {got['function']})"))
    if "warning" in got:
        evidence.append(("warning", got["warning"]))
    if not _bad_input(case):  # a missing input check is a second fault, and must not hide the first
        results = [result for result in results if not _bad_input(result[0])]
    mistake = _known_mistake(checks, results, case, got) or _suspected(checks, results, case)
    notes = [] if mistake else _observations(checks, case["right"], got)
    return Verdict(checks.name, WRONG, summary, evidence, mistake, notes)


def describe(outcome: Outcome) -> str:
    """A result as code, or an error by name."""
    if "error" in outcome:
        return ": ".join(filter(None, [outcome["error"], outcome.get("message")]))
    return as_code(rounded(outcome["value"], 7))


def _bad_input(case: Case) -> bool:
    return case["may_raise"] or "error" in case["right"]


def _known_mistake(
    checks: Checks, results: list[tuple[Case, Outcome]], shown: Case, got: Outcome
) -> str:
    """The mistake that explains the failure shown, and most others where it or the answer errs."""

    def fit(number: int) -> float:
        alike = [
            case["wrong"][number] is not None and checks.agree(outcome, case["wrong"][number])
            for case, outcome in results
            if case["wrong"][number] is not None or not checks.passes(case, outcome)
        ]
        return sum(alike) / len(alike)

    fits = {
        message: fit(number)
        for number, message in enumerate(checks.mistakes)
        if shown["wrong"][number] is not None and checks.agree(got, shown["wrong"][number])
    }
    best = max(fits, key=fits.__getitem__, default="")
    return best if best and fits[best] > MOST else ""


def _suspected(checks: Checks, results: list[tuple[Case, Outcome]], shown: Case) -> str:
    """The cause that the author attached to the failure shown, if most failures carry it."""
    causes = [case.get("suspect") for case, got in results if not checks.passes(case, got)]
    cause: str = shown.get("suspect", "")
    return cause if causes.count(cause) > MOST * len(causes) else ""


def _observations(checks: Checks, right: Outcome, got: Outcome) -> list[str]:
    """What can be said about a failure that no known mistake explains."""
    if "error" in right:
        return ["For this input the contract asks for `raise ValueError(...)`."]
    if "error" in got:
        return []
    if got["value"] is None:
        return ["The function gave back nothing. Is a `return` missing, or is it only printing?"]
    ours, theirs = shape_of(got["value"]), shape_of(right["value"])
    if ours != theirs:
        return [f"The result has shape {ours}, but should have shape {theirs}."]
    if checks.agree({"value": got["value"]}, right):
        return ["The value is right, but this exercise asks you to reach it without a warning."]
    return []
