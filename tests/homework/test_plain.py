"""Values survive the trip as JSON, and are compared by content."""

import json
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from lecture_lib.course.homework.plain import as_code, decode, encode, rounded, same

VALUES = [
    None,
    "it's",
    [1, (2.5, True), (1,)],
    {(1, 2): np.nan, "a": {3}},
    -np.inf,
    np.array([[1.5, np.nan]]),
    np.array([True]),
    np.array(["a", "bc"]),
    np.zeros((0, 3), dtype=int),
]


@pytest.mark.parametrize("value", VALUES, ids=repr)
def test_a_value_comes_back_from_json_and_from_the_code_shown(value):
    data = json.loads(json.dumps(encode(value)))
    assert repr(decode(data)) == repr(value) == repr(eval(as_code(data)))


@pytest.mark.parametrize(
    "got, expected, alike",
    [
        (np.True_, True, True),
        (range(2), np.array([0.0, 1.0]), True),
        (pd.DataFrame([[1, 2]]), [(1, 2)], True),
        (sparse.csr_array([[1, 0]]), np.array([[1, 0]]), True),
        (Counter("aba"), {"b": 1.0, "a": 2}, True),
        ([np.nan, np.inf], (np.nan, np.inf), True),
        (0.0, np.nan, False),
        (np.inf, 1e308, False),
        (0.0, -4.248e-18, False),
        ([[1], [2]], [1, 2], False),
        ([1], 1, False),
        ("1", 1, False),
        ({"a": 1, "b": 1}, {"a": 1}, False),
        (np.zeros(10**6), [0], False),
        (len, 1, False),
    ],
)
def test_results_are_compared_by_content(got, expected, alike):
    assert same(encode(got), encode(expected), rtol=1e-6, atol=1e-200) == alike


def test_rounding_hides_what_differs_between_processors():
    one, other = [0.1 + 0.2, 2e-17, 1e300], [0.3, -4e-17, 1e300 * (1 + 1e-15)]
    assert json.dumps(rounded(one, 8, 1e-10)) == json.dumps(rounded(other, 8, 1e-10))
