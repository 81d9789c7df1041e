"""Turn a table of text, booleans, numbers and missing cells into a Table."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from melonlab.arrays import LARGEST, Vector, refuse_ragged
from melonlab.trees.table import Column, Table


def encode_table(X: Any, columns: list[Column] | None = None) -> Table:
    """Given the `columns` of a training table, a category that they lack counts as missing."""
    named = _named_columns(X)
    if columns is None:
        columns = [Column(name, _categories(cells)) for name, cells in named]
    coded = [_encode(cells, column) for (_, cells), column in zip(named, columns, strict=True)]
    return Table(np.array(coded).T, columns)


def _named_columns(X: Any) -> list[tuple[str, Any]]:
    refuse_ragged(X, "X")
    if not isinstance(X, pd.DataFrame | np.ndarray):
        X = np.array(X, dtype=object)  # any other dtype would turn the numbers into text
    if X.size == 0:
        raise ValueError("X is empty.")
    if X.ndim != 2:
        raise ValueError(f"X must be a table with one row for each sample, not shape {X.shape}.")
    if isinstance(X, pd.DataFrame):
        return [(str(name), cells) for name, cells in X.items()]
    return [(f"x{j}", cells) for j, cells in enumerate(X.T)]


def _categories(cells: Any) -> tuple[str, ...]:
    """In the order of their first appearance; none for a column of numbers."""
    if cells.dtype.kind in "iuf":
        return ()
    values = _factorise(cells)[1]
    if cells.dtype.name != "category" and all(map(_is_number, values)):
        return ()
    return tuple(dict.fromkeys(map(_word, values)))


def _encode(cells: Any, column: Column) -> Vector:
    if column.categories:
        codes, values = _factorise(cells)
        places = {word: place for place, word in enumerate(column.categories)}
        # A missing cell has the code -1, and so takes the last entry.
        return np.array([*(places.get(_word(value), np.nan) for value in values), np.nan])[codes]
    try:
        if cells.dtype.kind == "O" or not isinstance(cells.dtype, np.dtype):
            cells = np.where(pd.isna(cells), np.nan, np.asarray(cells, dtype=object))
        numbers = np.asarray(cells, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"Column {column.name!r} must hold numbers, as in fit: {error}") from None
    if (np.abs(numbers) >= LARGEST).any():
        raise ValueError(f"Column {column.name!r} contains inf, or a number that is too large.")
    return numbers


def _factorise(cells: Any) -> tuple[Any, Any]:
    try:
        return pd.factorize(np.asarray(cells, dtype=object))
    except TypeError:  # a cell that cannot be hashed, such as a list, goes by how it prints
        return pd.factorize(pd.Series(cells).map(str, na_action="ignore"))


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _word(value: Any) -> str:
    """1 and 1.0 are one category, since a single missing cell turns integers into floats."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
