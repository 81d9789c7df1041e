"""A table as the algorithms see it: floats, with a category's number in place of its name."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from melonlab.arrays import CACHE_CELLS, Labels, Matrix, Vector, row_blocks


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
        columns, codes = self.X.T, np.empty(self.X.T.shape, dtype=np.intp)
        values = []
        for band in row_blocks(len(columns), len(self.X), CACHE_CELLS // 4):
            cells = np.array(columns[band], order="C")
            order = cells.argsort(axis=1) + np.arange(0, cells.size, len(self.X))[:, None]
            cells.sort(axis=1)
            new = np.ones(cells.shape, dtype=bool)  # is it the first cell with its value?
            new[:, 1:] = (cells[:, 1:] != cells[:, :-1]) & ~np.isnan(cells[:, :-1])
            codes[band].ravel()[order] = new.cumsum(axis=1) - 1
            values.append(cells[new])
        counts = codes.max(axis=1) + 1
        return Coding(codes, np.concatenate(values), counts.cumsum() - counts, counts)


def numeric_table(X: Matrix, names: list[str] | None = None) -> Table:
    return Table(X, [Column(name) for name in names or [f"x{j}" for j in range(X.shape[1])]])
