"""Call a function and note what it does. The notebook and the grader both do it this way."""

import traceback
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from .checks import Inputs, Outcome
from .plain import decode, encode
from .shortcuts import shortcut_in, variables_of

# {"outcomes": one for each of the inputs, "shortcut": the forbidden function it called, or None}
Trial = dict[str, Any]


def try_out(function: Callable[..., Any], inputs: list[Inputs], forbid: list[str]) -> Trial:
    """What the function does with each of the inputs, and whether it does the work itself."""

    def outcomes() -> list[Outcome]:
        return [outcome_of(function, one) for one in inputs]

    return {"outcomes": outcomes(), "shortcut": shortcut_in(function, forbid, outcomes)}


def outcome_of(function: Callable[..., Any], inputs: Inputs) -> Outcome:
    """One call, on its own copy of the inputs."""
    args = decode(inputs["args"])
    kwargs = {key: decode(value) for key, value in inputs["kwargs"].items()}
    with (
        np.errstate(all="warn", under="ignore"),
        warnings.catch_warnings(record=True) as caught,
    ):
        warnings.simplefilter("ignore")
        warnings.simplefilter("default", RuntimeWarning)
        try:
            outcome = {"value": encode(function(*args, **kwargs))}
        except MemoryError:
            raise  # the remaining inputs would only fill the memory again
        except (Exception, SystemExit) as error:
            return failure(error, variables_of(function))
    return outcome | ({"warning": str(caught[0].message)[:200]} if caught else {})


def failure(error: BaseException, notebook: dict[str, Any]) -> Outcome:
    """An exception, with the last line of the notebook's own code that it passed through."""
    kind = "ValueError" if isinstance(error, ValueError) else type(error).__name__
    outcome = {"error": kind, "message": str(error)[:500]}
    own = [step for step in traceback.walk_tb(error.__traceback__) if step[0].f_globals is notebook]
    for place in traceback.StackSummary.extract(iter(own[-1:])):
        outcome |= {"function": place.name, "line": (place.line or "")[:200]}
    return outcome
