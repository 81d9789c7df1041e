"""A table as the algorithms see it: floats, with a category's number in place of its name."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from melonlab.arrays import Labels, Matrix, Vector


class Column(NamedTuple):
    name: str
    categories: tuple[str, ...] = ()  # none if the column is numeric


class Coding(NamedTuple):
    """Cell (i, j) of a table is `values[firsts[j] + codes[j, i]]`."""

    codes: Labels
    values: Vector
    """Each column's distinct values in turn, from low to high and then NaN."""
    firsts: Labels
    counts: Labels


@dataclass(frozen=True, eq=False)
class Table:
    X: Matrix
    """(rows, columns), with NaN for a missing cell."""
    columns: list[Column]

    @cached_property
    def n_categories(self) -> Labels:
        return np.array([len(column.categories) for column in self.columns])

    @cached_property
    def n_branches(self) -> Labels:
        return np.array([len(column.categories) or 2 for column in self.columns])

    @cached_property
    def kinds(self) -> list[Labels]:
        """The numeric columns, and the columns of categories, if there are any."""
        kinds = (self.n_categories == 0).nonzero()[0], self.n_categories.nonzero()[0]
        return [kind for kind in kinds if len(kind)]

    @cached_property
    def has_gaps(self) -> bool:
        return bool(np.isnan(self.X).any())

    @cached_property
    def coding(self) -> Coding:
        order, each = self.X.T.argsort(axis=1), np.arange(self.X.shape[1])[:, None]
        cells = self.X.T[each, order]
        new = np.ones(cells.shape, dtype=bool)  # is it the first cell with its value?
        new[:, 1:] = (cells[:, 1:] != cells[:, :-1]) & ~np.isnan(cells[:, :-1])
        codes, places = np.empty(cells.shape, dtype=np.intp), new.cumsum(axis=1)
        codes[each, order], counts = places - 1, places[:, -1].copy()
        return Coding(codes, cells[new], counts.cumsum() - counts, counts)


def numeric_table(X: Matrix, names: list[str] | None = None) -> Table:
    return Table(X, [Column(name) for name in names or [f"x{j}" for j in range(X.shape[1])]])
