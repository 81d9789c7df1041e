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

BLOCK_CELLS = 1 << 19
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
    usable = np.abs(array) < LARGEST
    if not usable.all():
        where = np.argwhere(~usable)[0]
        value = array[tuple(where)]
        cause = "NaN (a missing value)" if np.isnan(value) else f"{value}, which is too large,"
        raise ValueError(f"{name} contains {cause} at position {where.tolist()}.")
    return array


def as_labels(values: ArrayLike, name: str) -> Labels:
    """Labels of any one kind, renumbered 0, 1, 2 … in their sorted order."""
    refuse_ragged(values, name)
    array = np.asarray(values)
    if array.size == 0:
        raise ValueError(f"{name} is empty.")
    if array.ndim != 1:
        raise ValueError(f"{name} must be a flat list of labels, but it has shape {array.shape}.")
    # NumPy turns a NaN among strings into the text "nan", so look at what the caller gave.
    if array.dtype.kind not in "iub" and any(map(is_missing, np.asarray(values, dtype=object))):
        raise ValueError(f"{name} contains a missing value (NaN or None).")
    try:
        return np.unique(array, return_inverse=True)[1]
    except TypeError:
        raise ValueError(f"{name} mixes labels of different kinds, such as 1 and 'a'.") from None


def is_missing(value: Any) -> bool:
    """None, NaN or pandas' NA."""
    equal = value == value
    return value is None or not isinstance(equal, bool | np.bool_) or not equal


def refuse_ragged(rows: object, name: str) -> None:
    if isinstance(rows, list | tuple):
        lengths = {len(r) if isinstance(r, list | tuple | np.ndarray) else -1 for r in rows}
        if len(lengths) > 1:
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


def row_blocks(rows: int, columns: int) -> list[slice]:
    """Cut a rows × columns table into bands small enough to compute one at a time."""
    height = max(1, BLOCK_CELLS // columns)
    if 0 < rows <= height:
        return [slice(0, height)]
    return [slice(top, top + height) for top in range(0, rows, height)]
