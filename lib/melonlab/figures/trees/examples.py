"""The small tables that several figures share."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from melonlab import datasets
from melonlab.arrays import Labels, Vector
from melonlab.trees.choosing import highest_gain
from melonlab.trees.growing import grow
from melonlab.trees.reading import encode_table
from melonlab.trees.routing import errors_as_leaf
from melonlab.trees.rules import Named
from melonlab.trees.table import Table
from melonlab.trees.targets import Classes
from melonlab.trees.tree import Tree

TABLES = {"golf": "weather_nominal", "melons": "watermelon_2_0"}


class Example(NamedTuple):
    table: Table
    target: Classes
    classes: tuple[str, ...]

    def named(self, tree: Tree) -> Named:
        return Named(tree, self.table.columns, self.classes)

    def grown(self, max_depth: int | None = None) -> Tree:
        """The tree that the highest gain grows."""
        return grow(self.table, self.target, highest_gain, max_depth)

    def rows(self, which: Labels) -> "Example":
        table = Table(self.table.X[which], self.table.columns)
        return Example(table, self.target._replace(y=self.target.y[which]), self.classes)

    def errors(self, tree: Tree) -> Vector:
        return errors_as_leaf(tree, self.table.X, self.target.y)

    def accuracy(self, tree: Tree) -> float:
        return float(1 - self.errors(tree)[tree.is_leaf].sum() / len(self.table.X))


def example(X: pd.DataFrame, y: pd.Series) -> Example:
    classes, labels = np.unique(y, return_inverse=True)
    return Example(encode_table(X), Classes(labels, len(classes)), tuple(classes))


@cache
def textbook(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """A textbook table's features and labels."""
    frame = datasets.load(name).drop(columns="id", errors="ignore")
    return frame.iloc[:, :-1], frame.iloc[:, -1]


@cache
def textbook_example(data: str) -> Example:
    return example(*textbook(TABLES[data]))
