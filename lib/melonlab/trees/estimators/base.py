"""What the four estimators share."""

from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from melonlab.arrays import Matrix, Vector, require_choice, require_count
from melonlab.estimator import read_classes
from melonlab.trees.choosing import Rule
from melonlab.trees.growing import grow
from melonlab.trees.pruning import post_prune, pre_prune, risks
from melonlab.trees.routing import errors_as_leaf, predict_values, sum_by
from melonlab.trees.table import Table
from melonlab.trees.targets import Target
from melonlab.trees.tree import Tree


class TreeEstimator(BaseEstimator):
    max_depth: int | None
    tree_: Tree

    def get_n_leaves(self) -> int:
        check_is_fitted(self)
        return int(self.tree_.is_leaf.sum())

    def get_depth(self) -> int:
        check_is_fitted(self)
        return int(self.tree_.depth[-1])

    @property
    def feature_importances_(self) -> Vector:
        """Each column's share of the fall in impurity on the training rows."""
        check_is_fitted(self)
        tree, risk = self.tree_, risks(self.tree_)
        fall = np.maximum(risk - sum_by(tree.parent[1:], risk[1:], len(tree)), 0)
        falls = sum_by(tree.column[~tree.is_leaf], fall[~tree.is_leaf], len(self.columns_))
        return falls / (falls.sum() or 1)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "tree_")

    def _read(self, X: Any, *, fitting: bool) -> Table:
        raise NotImplementedError

    def _grow(self, table: Table, target: Target, rule: Rule, min_rows: int = 2) -> Tree:
        if self.max_depth is not None:
            require_count(max_depth=self.max_depth)
        self.columns_ = table.columns
        return grow(table, target, rule, self.max_depth, min_rows)

    def _values(self, X: Any) -> Matrix:
        if not self.__sklearn_is_fitted__():  # scikit-learn's check is slow, so it only complains
            check_is_fitted(self)
        return predict_values(self.tree_, self._read(X, fitting=False).X)


class TreeClassifier(ClassifierMixin, TreeEstimator):
    classes_: NDArray[Any]

    def predict_proba(self, X: Any) -> Matrix:
        return self._values(X)

    def predict(self, X: Any) -> NDArray[Any]:
        """A tied vote goes to the class that comes first in `classes_`."""
        votes = self._values(X).argmax(axis=1)
        return self.classes_[votes]

    def pruned(self, X: Any, y: Any, when: str = "post") -> Self:
        """A copy, pruned on held-out rows. `when` is "pre" or "post"."""
        check_is_fitted(self)
        require_choice("when", when, ["pre", "post"])
        held_out = self._read(X, fitting=False).X
        classes, numbers = read_classes(held_out, y)
        places = {label: place for place, label in enumerate(self.classes_)}
        renumbered = np.array([places.get(label, -1) for label in classes])
        if (renumbered < 0).all():
            raise ValueError(f"y has none of the classes seen in fit: {self.classes_.tolist()}.")
        errors = errors_as_leaf(self.tree_, held_out, renumbered[numbers])
        model = copy(self)
        model.tree_ = (pre_prune if when == "pre" else post_prune)(self.tree_, errors)
        return model
