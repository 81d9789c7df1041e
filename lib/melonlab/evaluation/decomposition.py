"""Split a learner's squared error into bias², variance and noise."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from melonlab.arrays import as_numbers


class Decomposition(NamedTuple):
    bias_squared: float
    variance: float
    noise: float
    error: float  # measured directly, and not by adding the three parts


def bias_variance(predictions: ArrayLike, targets: ArrayLike) -> Decomposition:
    """Decompose the mean squared error of every fit against every draw of the labels.

    `predictions` (fits, points) come from refitting on fresh training sets, and `targets`
    (draws, points) are repeated measurements at the same test points. Their mean stands for the
    true curve, so with a single draw the noise is counted as bias.

    >>> bias_variance([[1], [3]], [[4], [6]])
    Decomposition(bias_squared=9.0, variance=1.0, noise=1.0, error=11.0)
    """
    fits, labels = as_numbers(predictions, "predictions", 2), as_numbers(targets, "targets", 2)
    if fits.shape[1] != labels.shape[1]:
        raise ValueError(
            f"The test points do not match: predictions has {fits.shape[1]} columns, "
            f"and targets has {labels.shape[1]}."
        )
    few, many = sorted([fits, labels], key=len)
    return Decomposition(
        bias_squared=float(np.mean((fits.mean(axis=0) - labels.mean(axis=0)) ** 2)),
        variance=float(fits.var(axis=0).mean()),
        noise=float(labels.var(axis=0).mean()),
        error=float(np.mean([np.mean((many - row) ** 2) for row in few])),
    )
