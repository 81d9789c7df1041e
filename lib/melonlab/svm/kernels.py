"""The five kernels. Each is a function either of dot products or of squared distances."""

from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from melonlab.arrays import (
    LARGEST,
    Matrix,
    Vector,
    as_numbers,
    require_choice,
    require_count,
    require_number,
    row_blocks,
)

OF_DISTANCE = ("rbf", "laplacian")
KERNELS = ("linear", "poly", *OF_DISTANCE, "sigmoid")


@dataclass(frozen=True)
class Kernel:
    name: str = "linear"
    gamma: float = 1
    degree: int = 3
    coef0: float = 0

    def __call__(self, A: Matrix, B: Matrix) -> Matrix:
        """The kernel (a, b) between each row of A (a, d) and each row of B (b, d)."""
        return self._of(cdist(A, B, "sqeuclidean") if self.name in OF_DISTANCE else A @ B.T)

    def diagonal(self, X: Matrix) -> Vector:
        """The kernel of each row with itself."""
        return self._of(np.zeros(len(X)) if self.name in OF_DISTANCE else (X * X).sum(axis=1))

    def weighted_sums(self, A: Matrix, B: Matrix, weights: Matrix) -> Matrix:
        """`self(A, B) @ weights`, without ever holding the whole kernel matrix."""
        bands = row_blocks(len(A), max(1, len(B)))
        return np.concatenate([self(A[band], B) @ weights for band in bands])

    def _of(self, values: Matrix) -> Matrix:
        """It may overwrite the values."""
        match self.name:
            case "poly":
                base, power = self.gamma * values + self.coef0, np.ones_like(values)
                for _ in range(self.degree):  # many times faster than ** on negative numbers
                    power *= base
                return power
            case "rbf":
                return np.exp(np.multiply(values, -self.gamma, out=values), out=values)
            case "laplacian":
                return np.exp(-self.gamma * np.sqrt(values))
            case "sigmoid":
                return np.tanh(self.gamma * values + self.coef0)
        return values


def checked_kernel(name: str, gamma: float, degree: int, coef0: float) -> Kernel:
    """A Kernel from a caller's parameters, or a ValueError that names the bad one."""
    require_choice("kernel", name, KERNELS)
    require_number(gamma=gamma, allow_zero=True)
    require_count(least=0, degree=degree)
    for label, value in ("gamma", gamma), ("coef0", coef0):
        if not isinstance(value, Real) or not abs(float(value)) < LARGEST:
            raise ValueError(f"{label} must be a finite number, not {value!r}.")
    return Kernel(name, float(gamma), degree, float(coef0))


def kernel_matrix(
    A: ArrayLike,
    B: ArrayLike,
    kernel: str = "linear",
    *,
    gamma: float = 1,
    degree: int = 3,
    coef0: float = 0,
) -> Matrix:
    """The kernel between each row of A and each row of B.

    >>> kernel_matrix([[1, 2]], [[3, 1]], "poly", degree=2).tolist()
    [[25.0]]
    """
    first, second = as_numbers(A, "A", ndim=2), as_numbers(B, "B", ndim=2)
    if first.shape[1] != second.shape[1]:
        raise ValueError(f"A has {first.shape[1]} features, but B has {second.shape[1]}.")
    return checked_kernel(kernel, gamma, degree, coef0)(first, second)
