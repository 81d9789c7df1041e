"""A tree in words."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from melonlab.trees.table import Column
from melonlab.trees.tree import Tree


class Named(NamedTuple):
    """A tree with the names of its columns and classes. A regression tree has no classes."""

    tree: Tree
    columns: list[Column]
    classes: tuple[str, ...] = ()

    def question(self, node: int) -> str:
        return self.columns[self.tree.column[node]].name

    def answer(self, node: int, digits: int = 6) -> str:
        """The answer to its parent's question that leads to the node."""
        parent, branch = self.tree.parent[node], self.tree.branch(node)
        if categories := self.columns[self.tree.column[parent]].categories:
            return categories[branch]
        return f"{'≤>'[branch]} {in_digits(self.tree.threshold[parent], digits)}"

    def condition(self, node: int) -> str:
        parent = self.tree.parent[node]
        verb = " is " if np.isnan(self.tree.threshold[parent]) else " "
        return self.question(parent) + verb + self.answer(node)

    def verdict(self, node: int) -> str:
        value = self.tree.value[node]
        return self.classes[value.argmax()] if self.classes else in_digits(value[0], 4)

    def support(self, node: int) -> str:
        """The training rows behind a node's verdict."""
        weight = self.tree.weight[node]
        if weight == 0:
            return "no rows"
        rows = f"{in_rows(weight)} row{'' if weight == 1 else 's'}"
        return (
            f"{in_rows(weight * self.tree.value[node].max())} of {rows}" if self.classes else rows
        )

    def lines(self, top: int = 0) -> Iterator[tuple[int, str]]:
        """The if/else rules of a subtree, as a depth of indentation and the text."""
        tree = self.tree
        for node in tree.walk(top):
            words = []
            if node != top:
                if tree.branch(node) == 0:
                    words.append(f"if {self.condition(node)}:")
                elif np.isnan(tree.threshold[tree.parent[node]]):
                    words.append(f"elif {self.condition(node)}:")
                else:
                    words.append("else:")
            if tree.n_children[node] == 0:
                words.append(f"{self.verdict(node)} ({self.support(node)})")
            if words:
                yield max(0, int(tree.depth[node] - tree.depth[top]) - 1), " ".join(words)


def in_digits(number: float, digits: int) -> str:
    """Rounded to so many significant digits, but never within its whole part.

    >>> in_digits(0.38149999, 4), in_digits(20240105.5, 4)
    ('0.3815', '20240105.5')
    """
    return (
        f"{number:.{digits}g}" if abs(number) < 10 ** (digits - 1) else f"{round(number, 1):.15g}"
    )


def in_rows(weight: float) -> str:
    return f"{weight:.1f}".removesuffix(".0")


def name_tree(model: Any) -> Named:
    """The tree of a fitted estimator, or of the last step of a fitted pipeline."""
    names = None
    if hasattr(model, "steps"):
        if len(model) > 1 and all(hasattr(step, "get_feature_names_out") for step in model[:-1]):
            names = model[:-1].get_feature_names_out()
        model = model[-1]
    if not isinstance(getattr(model, "tree_", None), Tree):
        raise ValueError(
            f"This {type(model).__name__} is not a fitted tree from melonlab.trees. "
            "Pass one of those, after calling fit."
        )
    columns = model.columns_
    if names is not None:
        columns = [column._replace(name=str(name)) for column, name in zip(columns, names)]
    return Named(model.tree_, columns, tuple(map(str, getattr(model, "classes_", ()))))


def as_rules(model: Any) -> str:
    """A fitted tree as if/else rules, with the training rows that each leaf gets right."""
    return "\n".join("    " * depth + text for depth, text in name_tree(model).lines())
