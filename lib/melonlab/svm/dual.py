"""A feasible point of the dual problem, in the signed multipliers β = y α."""

import numpy as np
from scipy.linalg.blas import daxpy

from melonlab.arrays import Labels, Vector
from melonlab.svm.gram import Gram


class Dual:
    """`beta` stays between `low` and `high` and adds up to 0. `residuals` is y − Kβ.

    y (m,) holds −1 and +1, and both must occur. `start` is any guess at β, such as the solution
    of a similar problem.
    """

    def __init__(self, gram: Gram, y: Vector, C: float, start: Vector | None = None) -> None:
        self.gram, self.y, self.C = gram, y, C
        self.low, self.high = limits(y, C)
        self.beta, self.residuals = np.zeros(len(y)), y.astype(float)
        # Adding one of these hides the samples that cannot move that way. A mask is slower.
        self.unless_at_top = np.where(self.high, 0.0, -np.inf)
        self.unless_at_bottom = np.where(self.low, 0.0, np.inf)
        if start is not None:
            start = balanced(start.clip(self.low, self.high))
            for k in np.flatnonzero(start).tolist():
                self.move(k, start[k])

    def move(self, k: int, change: float) -> None:
        """Add to one multiplier, landing exactly on a limit if it gets there.

        The caller must keep the sum at 0, by moving others.
        """
        old, low, high = self.beta.item(k), self.low.item(k), self.high.item(k)
        new = high if change >= high - old else low if change <= low - old else old + change
        self.beta[k] = new
        # In place, and so much faster than: residuals -= (new - old) * row
        self.residuals = daxpy(self.gram.row(k), self.residuals, len(self.y), old - new)
        self.unless_at_top[k] = 0.0 if new < high else -np.inf
        self.unless_at_bottom[k] = 0.0 if new > low else np.inf

    @property
    def alpha(self) -> Vector:
        return np.abs(self.beta)

    @property
    def support(self) -> Labels:
        return self.beta.nonzero()[0]

    @property
    def free(self) -> Labels:
        """The samples with 0 < α < C."""
        return ((self.low < self.beta) & (self.beta < self.high)).nonzero()[0]

    @property
    def intercept_limits(self) -> tuple[float, float]:
        """The KKT conditions ask for an intercept of at least the first and at most the second."""
        return (
            float((self.residuals + self.unless_at_top).max()),
            float((self.residuals + self.unless_at_bottom).min()),
        )

    @property
    def intercept(self) -> float:
        return sum(self.intercept_limits) / 2

    @property
    def squared_norm(self) -> float:
        """‖w‖², in the kernel's feature space."""
        return float(self.beta @ (self.y - self.residuals))

    @property
    def value(self) -> float:
        """The dual objective, which training maximises."""
        return float(self.beta @ self.y) - self.squared_norm / 2


def limits(y: Vector, C: float) -> tuple[Vector, Vector]:
    """The box: β lies in [0, C] for a positive sample, and in [−C, 0] for a negative one."""
    ends = np.copysign(C, y)
    return np.minimum(ends, 0.0), np.maximum(ends, 0.0)


def balanced(beta: Vector) -> Vector:
    """Shrink the heavier class's multipliers, so that all of them add up to 0."""
    excess = beta.sum()
    if abs(excess) <= 1e-14 * np.abs(beta).sum():
        return beta
    heavier = beta * excess > 0
    return np.where(heavier, beta * -beta[~heavier].sum() / beta[heavier].sum(), beta)
