"""CART's binary trees, for classes and for numbers."""

from functools import partial
from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin, clone
from sklearn.utils import Bunch

from melonlab.arrays import Vector, require_choice, require_count, require_number
from melonlab.estimator import read_classes, read_samples, read_targets
from melonlab.trees.choosing import highest_gain
from melonlab.trees.estimators.base import TreeClassifier, TreeEstimator
from melonlab.trees.impurity import total_entropy, total_gini
from melonlab.trees.pruning import cost_complexity_prune, weakest_link_steps
from melonlab.trees.table import Table, numeric_table
from melonlab.trees.targets import Classes, Numbers, Target

CRITERIA = {"gini": total_gini, "entropy": total_entropy}


class CART(TreeEstimator):
    def __init__(
        self,
        *,
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        ccp_alpha: float = 0.0,
    ) -> None:
        self.max_depth, self.ccp_alpha = max_depth, ccp_alpha
        self.min_samples_split, self.min_samples_leaf = min_samples_split, min_samples_leaf

    def fit(self, X: Any, y: Any) -> Self:
        require_count(2, min_samples_split=self.min_samples_split)
        require_count(min_samples_leaf=self.min_samples_leaf)
        require_number(allow_zero=True, ccp_alpha=self.ccp_alpha)
        table = self._read(X, fitting=True)
        rule = partial(highest_gain, least=self.min_samples_leaf)
        grown = self._grow(table, self._target(table, y), rule, self.min_samples_split)
        self.tree_ = cost_complexity_prune(grown, self.ccp_alpha)
        return self

    def cost_complexity_pruning_path(self, X: Any, y: Any) -> Bunch:
        """The `ccp_alphas` at which the tree loses a subtree, and its leaves' `impurities` then."""
        full = clone(self).set_params(ccp_alpha=0.0).fit(X, y)
        alphas, impurities = np.array(list(weakest_link_steps(full.tree_))).T
        return Bunch(ccp_alphas=alphas, impurities=impurities)

    def _read(self, X: Any, *, fitting: bool) -> Table:
        try:
            samples = read_samples(self, X, fitting=fitting)
        except ValueError as error:
            if "could not convert string" not in str(error):
                raise
            raise ValueError(
                f"CART takes numbers only ({error}). Encode the text, or use C45Classifier."
            ) from None
        return numeric_table(samples, list(getattr(self, "feature_names_in_", [])))

    def _target(self, table: Table, y: Any) -> Target:
        raise NotImplementedError


class CARTClassifier(CART, TreeClassifier):
    """A binary classification tree. `criterion` is "gini" or "entropy".

    >>> CARTClassifier().fit([[1], [2], [4], [5]], [0, 0, 1, 1]).predict([[2.9], [3.1]]).tolist()
    [0, 1]
    """

    def __init__(
        self,
        *,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_samples_split: int = 2,
        min_samples_leaf: int = 1,
        ccp_alpha: float = 0.0,
    ) -> None:
        super().__init__(
            max_depth=max_depth,
            min_samples_split=min_samples_split,
            min_samples_leaf=min_samples_leaf,
            ccp_alpha=ccp_alpha,
        )
        self.criterion = criterion

    def _target(self, table: Table, y: Any) -> Target:
        require_choice("criterion", self.criterion, CRITERIA)
        self.classes_, labels = read_classes(table.X, y)
        return Classes(labels, len(self.classes_), CRITERIA[self.criterion])


class CARTRegressor(RegressorMixin, CART):
    """A binary tree that lowers the squared error, and predicts each leaf's mean.

    >>> CARTRegressor(max_depth=1).fit([[1], [2], [3], [4]], [1, 3, 8, 10]).predict([[0]]).tolist()
    [2.0]
    """

    def predict(self, X: Any) -> Vector:
        return self._values(X)[:, 0]

    def _target(self, table: Table, y: Any) -> Target:
        return Numbers(read_targets(table.X, y))
