"""Sequential minimal optimisation: climb the dual two multipliers at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from melonlab.svm.dual import Dual


class Step(NamedTuple):
    i: int  # the sample whose β rose
    j: int  # the sample whose β fell
    t: float  # by how much


def smo_steps(dual: Dual, tol: float = 1e-3) -> Iterator[Step]:
    """Improve `dual` in place, until no pair's violation exceeds tol."""
    while pair := choose_pair(dual, tol):
        i, j = pair
        t = step_length(dual, i, j)
        dual.move(i, t)
        dual.move(j, -t)
        yield Step(i, j, t)


def choose_pair(dual: Dual, tol: float) -> tuple[int, int] | None:
    """The largest residual that can rise, and the partner that promises the greatest gain."""
    rising = dual.residuals + dual.unless_at_top
    i = int(rising.argmax())
    violations = rising.item(i) - (dual.residuals + dual.unless_at_bottom)
    # An unclipped step gains half the square of this ratio.
    j = int((violations / dual.gram.distances(i)).argmax())
    return (i, j) if violations.item(j) > tol or violations.max() > tol else None


def step_length(dual: Dual, i: int, j: int) -> float:
    """The top of the parabola, or the edge of the box if that comes first."""
    r, beta = dual.residuals.item, dual.beta.item  # plain floats are faster than NumPy's
    best = (r(i) - r(j)) / dual.gram.distances(i).item(j) ** 2
    return min(best, dual.high.item(i) - beta(i), beta(j) - dual.low.item(j))
