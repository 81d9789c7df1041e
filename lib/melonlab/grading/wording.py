"""Put inputs and values into words for feedback."""

import textwrap
from typing import Any

from melonlab.grading.comparing import close
from melonlab.grading.plain import plain

SHOWN_ITEMS = 10


def brief(value: Any) -> str:
    """A short, readable form of a value.

    >>> brief([1 / 3, ("a", True), list(range(30))])
    "[0.333333, ('a', True), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, … 30 in all]]"
    >>> import pandas as pd
    >>> brief(pd.DataFrame({"age": [20, None]}))
    "a DataFrame of {'age': [20.0, nan]}"
    """
    if hasattr(value, "columns") and value.size <= 2 * SHOWN_ITEMS:
        return f"a DataFrame of {brief(value.to_dict('list'))}"
    if hasattr(value, "columns"):
        return f"a DataFrame of {len(value)} rows, with columns {brief(list(value.columns))}"
    if hasattr(value, "__array__"):
        return brief(plain(value))
    if isinstance(value, float):
        return repr(float(f"{value:.6g}"))
    if isinstance(value, dict):
        return _listed([f"{brief(key)}: {brief(item)}" for key, item in value.items()], "{}")
    if isinstance(value, tuple) and len(value) == 1:
        return f"({brief(value[0])},)"
    if isinstance(value, list | tuple):
        return _listed([brief(item) for item in value], "[]" if isinstance(value, list) else "()")
    if callable(value):
        return f"the function {value.__name__}"
    return repr(value)[:200]


def _listed(items: list[str], brackets: str) -> str:
    kept = SHOWN_ITEMS
    while kept > 2 and sum(map(len, items[:kept])) > 260:
        kept -= 1
    rest = [f"… {len(items)} in all"] if len(items) > kept else []
    return brackets[0] + ", ".join(items[:kept] + rest) + brackets[1]


def difference(got: Any, expected: Any, ordered: bool) -> str:
    """Point at what is wrong, where a glance at the two values may not show it."""
    shapes = _shape(expected), _shape(got)
    if shapes[0] != shapes[1] and (ordered or not isinstance(got, list)):
        return "Expected {}, but got {}.".format(*shapes) if all(shapes) else ""
    if ordered and isinstance(expected, list) and len(expected) > 4:
        for i, (mine, theirs) in enumerate(zip(got, expected)):
            if not close(mine, theirs):
                return f"At position {i}: expected {brief(theirs)}, got {brief(mine)}."
    return ""


def _shape(value: Any) -> str:
    """Empty for a ragged value, which no few words describe."""
    if not isinstance(value, list):
        return "a dict" if isinstance(value, dict) else "a single value"
    parts = set(map(_shape, value))
    if parts <= {"a single value"}:
        return f"a list of length {len(value)}"
    if len(parts) == 1 and parts.pop().startswith("a list"):
        return f"a table of shape ({len(value)}, {len(value[0])})"
    return ""


def dressed(value: Any, model: Any) -> Any:
    """A plain value with tuples where the model has them, so that it looks as the task says."""
    if not (isinstance(value, list) and isinstance(model, list | tuple) and model):
        return value
    items = [dressed(item, model[min(i, len(model) - 1)]) for i, item in enumerate(value)]
    return tuple(items) if isinstance(model, tuple) else items


def indented(lines: list[str]) -> list[str]:
    return [
        textwrap.fill(line, 100, initial_indent="  ", subsequent_indent="    ")
        for line in lines
        if line
    ]
