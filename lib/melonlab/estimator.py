"""The way in for an estimator's data."""

from collections.abc import Sized
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.exceptions import NotFittedError
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d, validate_data

from melonlab.arrays import (
    Labels,
    Matrix,
    Vector,
    as_numbers,
    classes_and_labels,
    in_range,
    refuse_ragged,
    require_same_length,
)


def read_samples(estimator: Any, X: Any, *, fitting: bool) -> Matrix:
    """X as a float table, checked, and at prediction held against what `fit` saw."""
    if not fitting and not hasattr(estimator, "n_features_in_"):
        raise NotFittedError(f"This {type(estimator).__name__} is not fitted yet. Call fit first.")
    cells = _unwrapped(X)
    if is_plain(cells, ndim=2, kinds="fiub"):
        samples = cells.astype(float, copy=False)
        if in_range(samples):
            check_columns(estimator, X, fitting=fitting)
            return samples
    refuse_ragged(X, "X")
    return as_numbers(validate_data(estimator, X, dtype=np.float64, reset=fitting), "X", ndim=2)


def is_plain(values: Any, ndim: int, kinds: str) -> bool:
    """scikit-learn's checks can take longer than a small fit, and such an array needs none."""
    if type(values) is not np.ndarray:
        return False
    return values.ndim == ndim and values.size > 0 and values.dtype.kind in kinds


def check_columns(estimator: Any, X: Any, *, fitting: bool) -> None:
    """Note a table's width and names in `fit`. Afterwards, scikit-learn objects to any others."""
    names = X.columns.tolist() if isinstance(X, pd.DataFrame) else []
    if fitting:
        estimator.n_features_in_ = X.shape[1]
        vars(estimator).pop("feature_names_in_", None)
        if set(map(type, names)) == {str} and len(set(names)) == len(names):
            estimator.feature_names_in_ = np.array(names, dtype=object)
    seen = list(getattr(estimator, "feature_names_in_", []))
    if names != seen or X.shape[1] != estimator.n_features_in_:
        validate_data(estimator, X, reset=fitting, skip_check_array=True)


def read_targets(X: Sized, y: Any) -> Vector:
    """A regressor's y: one finite number for each row of X."""
    targets = as_numbers(_as_column(y), "y", ndim=1)
    require_same_length(X=X, y=targets)
    return targets


def read_classes(X: Sized, y: Any) -> tuple[NDArray[Any], Labels]:
    """A classifier's y, as its sorted classes and each row's number among them."""
    column = _as_column(y)
    classes, numbers = classes_and_labels(column, "y")
    require_same_length(X=X, y=numbers)
    if classes.dtype.kind not in "iub" and not isinstance(classes[0], str):
        with np.errstate(invalid="ignore"):  # it casts an infinite label before refusing it
            check_classification_targets(column)
    return classes, numbers


def _unwrapped(values: Any) -> Any:
    return values.to_numpy() if isinstance(values, pd.DataFrame | pd.Series) else values


def _as_column(y: Any) -> NDArray[Any]:
    if y is None:
        raise ValueError("This estimator requires y to be passed, but the target y is None.")
    refuse_ragged(y, "y")
    if isinstance(y, list | tuple) and any(
        label != label for label in y if isinstance(label, float)
    ):
        raise ValueError("y contains NaN (a missing value).")
    column = _unwrapped(y)
    return column if is_plain(column, ndim=1, kinds="fiubUO") else column_or_1d(y, warn=True)
