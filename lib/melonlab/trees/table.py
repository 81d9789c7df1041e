"""A table as the algorithms see it: floats, with a category's number in place of its name."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from melonlab.arrays import Labels, Matrix


class Column(NamedTuple):
    name: str
    categories: tuple[str, ...] = ()  # none if the column is numeric


@dataclass(frozen=True, eq=False)
class Table:
    X: Matrix
    """(rows, columns), with NaN for a missing cell."""
    columns: list[Column]

    @cached_property
    def n_categories(self) -> Labels:
        return np.array([len(column.categories) for column in self.columns])

    @cached_property
    def ranks(self) -> Labels:
        """(columns, rows): each cell's place in its sorted column, with the missing ones last."""
        ranks = np.empty(self.X.T.shape, dtype=np.intp)
        ranks[np.arange(len(ranks))[:, None], self.X.T.argsort(axis=1)] = np.arange(len(self.X))
        return ranks


def numeric_table(X: Matrix, names: list[str] | None = None) -> Table:
    return Table(X, [Column(name) for name in names or [f"x{j}" for j in range(X.shape[1])]])
