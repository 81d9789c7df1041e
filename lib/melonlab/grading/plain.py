"""Reduce whatever an answer returns to lists, dicts, numbers and text."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

MAX_ITEMS = 200_000


def plain(value: Any) -> Any:
    """So that an array, a tuple, a Series and a generator can all stand for a list.

    >>> plain((np.arange(2), {np.float32(0.5)}, None))
    [[0, 1], [0.5], None]
    """
    budget = MAX_ITEMS

    def reduce(value: Any) -> Any:
        nonlocal budget
        budget -= 1 + (len(value) // 100 if isinstance(value, str) else 0)
        if budget < 0:
            raise ValueError(f"the result has more than {MAX_ITEMS:,} items")
        if isinstance(value, np.generic):
            value = value.item()
        if value is None or isinstance(value, bool | str):
            return value
        if isinstance(value, Real):
            number = float(value)
            return int(value) if isinstance(value, Integral) else number
        if isinstance(value, Mapping):
            return {str(reduce(key)): reduce(item) for key, item in value.items()}
        if hasattr(value, "__array__"):
            value = np.asarray(value)
            if value.ndim == 0:
                return reduce(value.item())
        if isinstance(value, Iterable):
            return [reduce(item) for item in value]
        return f"<a {type(value).__name__}>"

    return reduce(value)
