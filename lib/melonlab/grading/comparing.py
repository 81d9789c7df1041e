"""When do two plain values count as the same answer?"""

import math
from typing import Any


def close(got: Any, expected: Any) -> bool:
    """Equal in structure, with numbers equal to about five digits."""
    if isinstance(expected, list):
        return (
            isinstance(got, list) and len(got) == len(expected) and all(map(close, got, expected))
        )
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and got.keys() == expected.keys()
            and all(close(got[key], expected[key]) for key in expected)
        )
    if isinstance(expected, int | float) and isinstance(got, int | float):
        if got != got and expected != expected:  # a known mistake may give NaN
            return True
        # A count must be exact, however large it is.
        relative = 0 if isinstance(expected, int) else 1e-5
        return math.isclose(got, expected, rel_tol=relative, abs_tol=1e-6)
    return got == expected


def any_order(got: Any, expected: Any) -> bool:
    """The same items, each as often, in any order."""
    if not (isinstance(got, list) and isinstance(expected, list)):
        return False
    unmatched = list(expected)
    for item in got:
        partner = next((i for i, other in enumerate(unmatched) if close(item, other)), None)
        if partner is None:
            return False
        del unmatched[partner]
    return not unmatched


def same_grouping(got: Any, expected: Any) -> bool:
    """The same clusters, however they are numbered."""
    if not all(is_flat(labels) for labels in (got, expected)) or len(got) != len(expected):
        return False
    return len(set(zip(got, expected))) == len(set(got)) == len(set(expected))


def is_flat(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, int | float | str) for item in value)


def is_index(value: Any, length: int) -> bool:
    """A whole number from 0 to length − 1; 2.0 will do for 2."""
    return type(value) in (int, float) and value in range(length)
