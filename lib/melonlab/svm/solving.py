"""Run SMO to its end."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from melonlab.svm.dual import Dual
from melonlab.svm.newton import settle_free
from melonlab.svm.smo import choose_pair, smo_steps

MAX_STEPS = 1_000_000
MAX_FREE = 1000  # a Newton step holds the square of this many numbers
NARROWEST = 1e-5  # as a share of the samples' length; in a narrower margin, rounding takes over


class NotSeparableError(ValueError):
    """A hard margin was asked for, and the classes' convex hulls meet."""


class Outcome(NamedTuple):
    steps: int
    converged: bool


def solve(dual: Dual, tol: float = 1e-3, max_steps: int = MAX_STEPS) -> Outcome:
    """Improve `dual` in place by SMO, with a Newton step whenever SMO has run for a while."""
    steps, taken, since_newton = smo_steps(dual, tol), 0, 0
    while taken < max_steps:
        burst = min(max_steps - taken, 20 + len(dual.y) // 8)
        made = sum(1 for _ in islice(steps, burst))
        taken, since_newton = taken + made, since_newton + made
        if np.inf == dual.C and hulls_meet(dual):
            raise NotSeparableError(
                "No hard margin exists: the classes touch or overlap. Use a finite C."
            )
        if made < burst:
            return Outcome(taken, converged=True)
        free = len(dual.free)
        # Wait until SMO has cost about as much as the Newton step will.
        if 1 < free <= MAX_FREE and since_newton >= 3 * free + free**3 / (500 + len(dual.y) / 2):
            settle_free(dual)
            since_newton = 0
    return Outcome(taken, choose_pair(dual, tol) is None)


def hulls_meet(dual: Dual) -> bool:
    """The α-weighted means of the classes lie in their hulls, and are 2‖w‖ / Σα apart."""
    squared_limit = NARROWEST**2 * np.abs(dual.gram.diagonal).max() * dual.alpha.sum() ** 2
    return bool(dual.beta.any() and 4 * dual.squared_norm <= squared_limit)
