"""The simplest of classifiers, to have something to evaluate."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from melonlab.arrays import as_labels, as_numbers, require_same_length, row_blocks


def nearest_neighbour(X_train: ArrayLike, y_train: ArrayLike, X_test: ArrayLike) -> NDArray[Any]:
    """For each test row, the label of the nearest training row; of the first, if several tie.

    >>> nearest_neighbour([[0], [10]], ["no", "yes"], [[2], [7]]).tolist()
    ['no', 'yes']
    """
    known, asked = as_numbers(X_train, "X_train", ndim=2), as_numbers(X_test, "X_test", ndim=2)
    require_same_length(X_train=known, y_train=as_labels(y_train, "y_train"))
    if known.shape[1] != asked.shape[1]:
        raise ValueError(f"X_train has {known.shape[1]} features, but X_test has {asked.shape[1]}.")
    blocks = row_blocks(len(asked), len(known))
    nearest = [cdist(asked[rows], known, "sqeuclidean").argmin(axis=1) for rows in blocks]
    return np.asarray(y_train)[np.concatenate(nearest)]
