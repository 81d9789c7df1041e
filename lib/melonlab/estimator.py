"""The way in for an estimator's data."""

from typing import Any

import numpy as np
from sklearn.exceptions import NotFittedError
from sklearn.utils.validation import validate_data

from melonlab.arrays import LARGEST, Matrix, as_numbers, refuse_ragged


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
