"""ID3 and C4.5, which take a table as it is."""

from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_array

from melonlab.arrays import refuse_ragged, require_count, require_number
from melonlab.estimator import check_columns, is_plain, read_classes
from melonlab.trees.choosing import best_ratio_above_average, highest_gain
from melonlab.trees.estimators.base import TreeClassifier
from melonlab.trees.pruning import error_based_prune
from melonlab.trees.reading import encode_table
from melonlab.trees.table import Table
from melonlab.trees.targets import Classes


class MixedTableClassifier(TreeClassifier):
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.categorical = True
        return tags

    def _read(self, X: Any, *, fitting: bool) -> Table:
        refuse_ragged(X, "X")
        if not isinstance(X, pd.DataFrame) and not is_plain(X, ndim=2, kinds="fiubUO"):
            dtype = object if isinstance(X, list | tuple) else None
            X = check_array(X, dtype=dtype, ensure_all_finite=False, input_name="X")
        check_columns(self, X, fitting=fitting)
        table = encode_table(X, None if fitting else self.columns_)
        # A category that fit never saw is a gap in the table too, so ask X itself.
        refuses_gaps = table.has_gaps and not self.__sklearn_tags__().input_tags.allow_nan
        if refuses_gaps and len(gaps := np.argwhere(pd.isna(X))):
            row, column = gaps[0]
            raise ValueError(
                f"X contains NaN (a missing value) in column {table.columns[column].name!r}, "
                f"at position {row}. ID3 has no rule for that: fill it in, or use C45Classifier."
            )
        return table

    def _begin(self, X: Any, y: Any) -> tuple[Table, Classes]:
        table = self._read(X, fitting=True)
        self.classes_, labels = read_classes(table.X, y)
        return table, Classes(labels, len(self.classes_))


class ID3Classifier(MixedTableClassifier):
    """Splits by information gain: a branch for each category, or two at a number's threshold.

    >>> ID3Classifier().fit([["dull"], ["crisp"]], ["ripe", "unripe"]).predict([["dull"]]).tolist()
    ['ripe']
    """

    def __init__(self, *, max_depth: int | None = None) -> None:
        self.max_depth = max_depth

    def fit(self, X: Any, y: Any) -> Self:
        self.tree_ = self._grow(*self._begin(X, y), highest_gain)
        return self


class C45Classifier(MixedTableClassifier):
    """Quinlan's C4.5, without subtree raising. `confidence=None` switches the pruning off."""

    def __init__(
        self, *, confidence: float | None = 0.25, min_cases: int = 2, max_depth: int | None = None
    ) -> None:
        self.confidence, self.min_cases, self.max_depth = confidence, min_cases, max_depth

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def fit(self, X: Any, y: Any) -> Self:
        require_count(min_cases=self.min_cases)
        if self.confidence is not None:
            require_number(confidence=self.confidence)
            if self.confidence > 0.5:
                raise ValueError(f"confidence must be at most 0.5, not {self.confidence!r}.")
        rule = partial(best_ratio_above_average, least=self.min_cases)
        grown = self._grow(*self._begin(X, y), rule, 2 * self.min_cases)
        self.tree_ = error_based_prune(grown, self.confidence)
        return self
