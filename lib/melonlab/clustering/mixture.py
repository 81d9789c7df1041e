"""A mixture of Gaussians, fitted by expectation–maximisation (EM)."""

from collections.abc import Iterator
from math import log, pi
from typing import Literal, NamedTuple

import numpy as np

from melonlab.arrays import CACHE_CELLS, Matrix, Vector, row_blocks


class Mixture(NamedTuple):
    weights: Vector  # (k,)
    means: Matrix  # (k, features)
    covariances: Matrix  # (k, features, features)


class Step(NamedTuple):
    kind: Literal["E", "M"]
    round: int
    mixture: Mixture
    responsibilities: Matrix  # (samples, k)
    log_likelihood: float  # the mean over the samples, as of the latest E step


def em_steps(
    X: Matrix,
    mixture: Mixture,
    max_iter: int = 100,
    tol: float = 1e-3,
    floor: float = 1e-6,
) -> Iterator[Step]:
    """Share out the samples and refit the components, until the likelihood stalls."""
    previous = -np.inf
    for number in range(1, max_iter + 1):
        responsibilities, log_densities = expectation(X, mixture)
        log_likelihood = float(log_densities.sum() / len(X))
        yield Step("E", number, mixture, responsibilities, log_likelihood)
        mixture = maximisation(X, responsibilities, floor)
        yield Step("M", number, mixture, responsibilities, log_likelihood)
        if abs(log_likelihood - previous) < tol:
            return
        previous = log_likelihood


def expectation(X: Matrix, mixture: Mixture) -> tuple[Matrix, Vector]:
    """The responsibilities (samples, k), and the log of the mixture's density at each sample."""
    joint = log_gaussians(X, mixture.means, mixture.covariances)
    joint += np.log(mixture.weights)[:, None]
    # Far from every component all the densities round to 0, so take out the largest first.
    largest = joint.max(axis=0)
    scaled = np.exp(joint - largest)
    total = scaled.sum(axis=0)
    return (scaled / total).T, largest + np.log(total)


def maximisation(X: Matrix, responsibilities: Matrix, floor: float) -> Mixture:
    """Each component's weighted share, mean and covariance. `floor` is added to each variance."""
    shares = responsibilities.T
    totals = shares.sum(axis=1) + 1e-15  # a component may have nothing left
    means = shares @ X / totals[:, None]
    spreads = sum(
        (offsets * shares[:, None, rows]) @ offsets.mT for rows, offsets in _offsets(X, means)
    )
    covariances = spreads / totals[:, None, None] + floor * np.eye(X.shape[1])
    return Mixture(totals / totals.sum(), means, covariances)


def log_gaussians(X: Matrix, means: Matrix, covariances: Matrix) -> Matrix:
    """The log density (k, samples) of each Gaussian."""
    try:
        roots = np.linalg.cholesky(covariances)
    except np.linalg.LinAlgError:
        raise ValueError(
            "A component has collapsed onto a point or a line, so its covariance is singular. "
            "Use fewer components, scale the data, or raise reg_covar."
        ) from None
    squared, whiten = np.empty((len(means), len(X))), np.linalg.inv(roots)
    for rows, offsets in _offsets(X, means):
        whitened = whiten @ offsets
        squared[:, rows] = np.einsum("kij,kij->kj", whitened, whitened)
    log_determinants = 2 * np.log(roots.diagonal(0, 1, 2)).sum(axis=1, keepdims=True)
    return -0.5 * (squared + (log_determinants + X.shape[1] * log(2 * pi)))


def _offsets(X: Matrix, means: Matrix) -> Iterator[tuple[slice, Matrix]]:
    """Each sample less each mean (components, features, samples), a band of samples at a time."""
    # Each band costs a pass over the covariances, so even a wide table gets 256 rows at a time.
    for rows in row_blocks(len(X), means.size, max(CACHE_CELLS, 256 * means.size)):
        yield rows, np.ascontiguousarray(X[rows].T) - means[:, :, None]
