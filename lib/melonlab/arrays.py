"""Array types, and the checks that turn a caller's input into them."""

from collections.abc import Collection, Sized
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Labels = NDArray[np.intp]
Mask = NDArray[np.bool_]

BLOCK_CELLS = 1 << 19  # 4 MB of floats, which bounds the memory
CACHE_CELLS = 1 << 17  # 1 MB, which stays in the processor's cache and so is faster
LARGEST = 1e150  # its square is still a float


def as_numbers(values: ArrayLike, name: str, ndim: int) -> NDArray[np.float64]:
    """A finite, non-empty float array with `ndim` axes, or a ValueError that says why not."""
    refuse_ragged(values, name)
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers only: {error}") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty.")
    if array.ndim != ndim:
        wanted = "a flat list of numbers" if ndim == 1 else "a table with one row for each sample"
        raise ValueError(f"{name} must be {wanted}, but it has shape {array.shape}.")
    if not in_range(array):
        where = np.argwhere(~(np.abs(array) < LARGEST))[0]
        value = array[tuple(where)]
        cause = "NaN (a missing value)" if np.isnan(value) else f"{value}, which is too large,"
        raise ValueError(f"{name} contains {cause} at position {where.tolist()}.")
    return array


def in_range(array: NDArray[np.float64]) -> bool:
    """Is there no NaN, and nothing too large to square?"""
    return bool(np.abs(array).max() < LARGEST)


def as_labels(values: ArrayLike, name: str) -> Labels:
    """Labels of any one kind, renumbered 0, 1, 2 … in their sorted order."""
    return classes_and_labels(values, name)[1]


def classes_and_labels(values: ArrayLike, name: str) -> tuple[NDArray[Any], Labels]:
    """The distinct labels in sorted order, and each label's number among them."""
    refuse_ragged(values, name)
    array = np.asarray(values)
    if array.size == 0:
        raise ValueError(f"{name} is empty.")
    if array.ndim != 1:
        raise ValueError(f"{name} must be a flat list of labels, but it has shape {array.shape}.")
    if np.can_cast(array.dtype, np.intp) and array.min() >= 0:
        classes, numbers = renumber(array.astype(np.intp, copy=False), int(array.max()) + 1)
        return classes.astype(array.dtype), numbers
    labels = array.tolist()  # to hash them is faster than to sort them
    try:
        distinct = set(labels)
    except TypeError:
        raise ValueError(f"{name} must hold one label for each sample, and not a list.") from None
    # NumPy turns a NaN among strings into the text "nan", so look at what the caller gave.
    given: Any = distinct if hasattr(values, "dtype") else values
    if any(map(is_missing, set(given))):
        raise ValueError(f"{name} contains a missing value (NaN or None).")
    try:
        place = {label: number for number, label in enumerate(sorted(distinct))}
    except TypeError:
        raise ValueError(f"{name} mixes labels of different kinds, such as 1 and 'a'.") from None
    numbers = np.fromiter(map(place.__getitem__, labels), np.intp, len(labels))
    return np.fromiter(place, array.dtype, len(place)), numbers


def renumber(keys: Labels, limit: int) -> tuple[Labels, Labels]:
    """For keys in range(limit): the distinct ones in order, and each key's place among them.

    >>> [part.tolist() for part in renumber(np.array([7, 2, 7]), 10)]
    [[2, 7], [1, 0, 1]]
    """
    if limit > 16 * keys.size + 100_000:
        return np.unique(keys, return_inverse=True)
    # With so few possible keys, to tick them off is faster than to sort them.
    occurs, places = np.zeros(limit, dtype=bool), np.empty(limit, dtype=np.intp)
    occurs[keys] = True
    distinct = occurs.nonzero()[0]
    places[distinct] = np.arange(len(distinct))
    return distinct, places.take(keys)


def is_missing(value: Any) -> bool:
    """None, NaN or pandas' NA."""
    equal = value == value
    return value is None or not isinstance(equal, bool | np.bool_) or not equal


def refuse_ragged(rows: object, name: str) -> None:
    if isinstance(rows, list | tuple):
        nested = {issubclass(kind, list | tuple | np.ndarray) for kind in set(map(type, rows))}
        if any(nested) and (not all(nested) or len(set(map(len, rows))) > 1):
            raise ValueError(f"{name} is ragged: its rows do not all have the same length.")


def require_same_length(**sequences: Sized) -> None:
    if len({len(sequence) for sequence in sequences.values()}) > 1:
        lengths = ", ".join(f"{name} has {len(s)}" for name, s in sequences.items())
        raise ValueError(f"The lengths do not match: {lengths}.")


def require_count(least: int = 1, **counts: Any) -> None:
    for name, value in counts.items():
        if not isinstance(value, Integral) or int(value) < least:
            raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}.")


def require_number(*, allow_zero: bool = False, **numbers: Any) -> None:
    for name, value in numbers.items():
        if not isinstance(value, Real) or not (float(value) > 0 or (allow_zero and value == 0)):
            bound = "0 or more" if allow_zero else "above 0"
            raise ValueError(f"{name} must be a number {bound}, not {value!r}.")


def require_choice(name: str, value: object, options: Collection[object]) -> None:
    if value not in list(options):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.")


def row_blocks(rows: int, columns: int, cells: int = BLOCK_CELLS) -> list[slice]:
    """Cut a rows × columns table into bands small enough to compute one at a time."""
    height = cells // columns or 1
    if 0 < rows <= height:
        return [slice(0, height)]
    return [slice(top, top + height) for top in range(0, rows, height)]


def ratio(part: ArrayLike, whole: ArrayLike) -> Vector:
    """part / whole, where 0 / 0 counts as 0."""
    return np.divide(part, np.where(np.asarray(whole) == 0, 1, whole))


def first_highest(table: Matrix) -> NDArray[Any]:
    """`table.argmax(axis=0)`, which is slow when the columns are many and short."""
    k, columns = table.shape
    if k == 2:
        return table[1] > table[0]
    if columns < 1000:
        return table.argmax(axis=0)
    # Score the rows k, k − 1 … 1, and 0 where they are beaten. The first highest scores most.
    scores = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))[:, None]
    return k - (~(table < table.max(axis=0)) * scores).max(axis=0)
