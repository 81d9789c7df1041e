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
        found = [np.unique(cells, return_inverse=True) for cells in self.X.T]
        counts = np.array([len(distinct) for distinct, _ in found])
        values = np.concatenate([distinct for distinct, _ in found])
        return Coding(
            np.array([codes for _, codes in found]), values, counts.cumsum() - counts, counts
        )


def numeric_table(X: Matrix, names: list[str] | None = None) -> Table:
    return Table(X, [Column(name) for name in names or [f"x{j}" for j in range(X.shape[1])]])
