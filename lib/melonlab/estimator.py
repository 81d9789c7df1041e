"""The way in for an estimator's data."""

from collections.abc import Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import NotFittedError
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d, validate_data

from melonlab.arrays import (
    LARGEST,
    Labels,
    Matrix,
    Vector,
    as_labels,
    as_numbers,
    refuse_ragged,
    require_same_length,
)


def read_samples(estimator: Any, X: Any, *, fitting: bool) -> Matrix:
    """X as a float table, checked, and at prediction held against what `fit` saw."""
    if not fitting and not hasattr(estimator, "n_features_in_"):
        raise NotFittedError(f"This {type(estimator).__name__} is not fitted yet. Call fit first.")
    # scikit-learn's check can take longer than a small fit, and a clean array has no need of it.
    clean = type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2 and X.size > 0
    if clean and np.abs(X).max() < LARGEST and not hasattr(estimator, "feature_names_in_"):
        if fitting:
            estimator.n_features_in_ = X.shape[1]
        if estimator.n_features_in_ == X.shape[1]:
            return X
    refuse_ragged(X, "X")
    return as_numbers(validate_data(estimator, X, dtype=np.float64, reset=fitting), "X", ndim=2)


def read_targets(X: Sized, y: Any) -> Vector:
    """A regressor's y: one finite number for each row of X."""
    targets = as_numbers(_as_column(y), "y", ndim=1)
    require_same_length(X=X, y=targets)
    return targets


def read_classes(X: Sized, y: Any) -> tuple[NDArray[Any], Labels]:
    """A classifier's y, as its sorted classes and each row's number among them."""
    column = _as_column(y)
    numbers = as_labels(column, "y")
    require_same_length(X=X, y=numbers)
    if column.dtype.kind not in "iubU":
        with np.errstate(invalid="ignore"):  # it casts an infinite label before refusing it
            check_classification_targets(column)
    classes = np.empty(numbers.max() + 1, dtype=column.dtype)
    classes[numbers] = column
    return classes, numbers


def _as_column(y: Any) -> NDArray[Any]:
    if y is None:
        raise ValueError("This estimator requires y to be passed, but the target y is None.")
    refuse_ragged(y, "y")
    if isinstance(y, list | tuple) and any(
        label != label for label in y if isinstance(label, float)
    ):
        raise ValueError("y contains NaN (a missing value).")
    flat = type(y) is np.ndarray and y.ndim == 1 and y.dtype.kind != "c"
    return y if flat else column_or_1d(y, warn=True)
