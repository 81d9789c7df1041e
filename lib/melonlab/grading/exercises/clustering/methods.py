"""Exercises on the heart of K-medoids, DBSCAN, agglomerative clustering and EM."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Matrix, Vector
from melonlab.clustering import euclidean_distance, kmedoids_steps, manhattan_distance, merge_tree
from melonlab.clustering.dbscan import Neighbourhoods
from melonlab.clustering.mixture import Mixture, expectation, log_gaussians
from melonlab.grading.comparing import close, is_index
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.clustering.inputs import LINE, READY_MADE, SHAPES, floats, points


def _totals(X: Matrix) -> Vector:
    return euclidean_distance(X).sum(axis=1)


MEDOID = Exercise(
    "medoid",
    "X",
    reference=lambda X: _totals(X).argmin(),
    cases=lambda rng: [
        (floats([1], [2], [3], [4], [100]),),
        (LINE,),
        (floats([5, 1], [0, 6], [0, 3], [0, 2], [3, 2]),),
        *[(rng.exponential(3, (n, d)),) for n, d, _ in SHAPES],
    ],
    hints=(
        "For each row, add up its distances to all the rows.",
        "np.sqrt(((X - x) ** 2).sum(axis=1)) holds the distances from x.",
        "Collect the totals in a list, and return np.argmin of it.",
    ),
    mistakes=(
        Mistake(
            lambda X: (euclidean_distance(X) ** 2).sum(axis=1).argmin(),
            "That is the row nearest to the mean, which squared distances also pick. "
            "An outlier pulls it away. Add up plain distances.",
        ),
        Mistake(
            lambda X: manhattan_distance(X).sum(axis=1).argmin(),
            "That is Manhattan distance. Use Euclidean.",
        ),
        Mistake(lambda X: X[_totals(X).argmin()], "Return the row's number, not the row."),
    ),
    forbids=(kmedoids_steps,),
    also_right=lambda got, X: (
        is_index(got, len(X)) and close(_totals(X)[int(got)], _totals(X).min())
    ),
)


def _point_kinds(X: Matrix, eps: float, min_samples: int) -> list[str]:
    neighbourhoods = Neighbourhoods(X, eps)
    core = neighbourhoods.sizes >= min_samples
    kinds = np.where(core, "core", "noise").tolist()
    for sample in neighbourhoods.reached_from(np.flatnonzero(core), among=~core):
        kinds[sample] = "border"
    return kinds


def _any_neighbour_is_border(X: Matrix, eps: float, min_samples: int) -> Any:
    sizes = Neighbourhoods(X, eps).sizes
    return np.where(sizes >= min_samples, "core", np.where(sizes > 1, "border", "noise"))


POINT_KINDS = Exercise(
    "point_kinds",
    "X, eps, min_samples",
    reference=_point_kinds,
    cases=lambda rng: [
        (floats([1], [2], [3], [4], [9]), 1.0, 3),
        (floats([0], [0.5], [1], [1.8], [2.6], [7], [7.5]), 0.9, 4),
        *[(points(rng, n, 2), 1.2, least) for n, least in [(15, 3), (30, 4), (50, 6)]],
    ],
    hints=(
        "Make an m × m table of booleans: is row j within eps of row i?",
        "Its row sums tell you the core points. "
        "You need all of those before you can find the border.",
        "With `near` the table and `core` the booleans, (near & core).any(axis=1) says who has a "
        "core point as a neighbour.",
    ),
    mistakes=(
        Mistake(
            lambda X, eps, least: _point_kinds(X, eps, least + 1),
            "You ask for one neighbour too many. "
            "A sample counts as its own neighbour, and exactly min_samples is enough.",
        ),
        Mistake(
            lambda X, eps, least: _point_kinds(X, eps - 1e-9, least),
            "A sample at exactly eps is a neighbour: use <=.",
        ),
        Mistake(
            _any_neighbour_is_border,
            "A border point needs a core point as a neighbour, not just any neighbour (section "
            "5.7).",
        ),
        Mistake(
            lambda X, eps, least: _point_kinds(X, np.sqrt(eps), least),
            "Squared distances are being compared with eps. Take the root, or square eps.",
        ),
    ),
    forbids=(Neighbourhoods, *READY_MADE),
)


def _linkage_gap(A: Matrix, B: Matrix, linkage: str, power: int = 1) -> float:
    distances = euclidean_distance(A, B) ** power
    return {"single": distances.min(), "complete": distances.max(), "average": distances.mean()}[
        linkage
    ]


def _linkage_cases(rng: Generator) -> list[Case]:
    pairs = [
        (LINE[:2], LINE[2:]),
        (points(rng, 3, 2), points(rng, 5, 2)),
        (points(rng, 6, 4), points(rng, 1, 4)),
    ]
    return [(*pair, linkage) for pair in pairs for linkage in ("single", "complete", "average")]


LINKAGE_GAP = Exercise(
    "linkage_gap",
    "A, B, linkage",
    reference=_linkage_gap,
    cases=_linkage_cases,
    hints=(
        "All three start from the same table of distances.",
        "It has a row for each member of A, and a column for each member of B.",
        "np.sqrt(((A[:, None] - B) ** 2).sum(axis=2)) is that table. Take its min, max or mean.",
    ),
    mistakes=(
        Mistake(
            lambda A, B, linkage: (
                euclidean_distance(A.mean(axis=0), B.mean(axis=0))
                if linkage == "average"
                else _linkage_gap(A, B, linkage)
            ),
            "Average linkage is the mean of the distances, not the distance between the means.",
        ),
        Mistake(partial(_linkage_gap, power=2), "The distances are still squared."),
        Mistake(
            lambda A, B, linkage: _linkage_gap(
                A, B, {"single": "complete", "complete": "single"}.get(linkage, "average")
            ),
            "Single and complete are swapped: single takes the smallest distance (section 5.8).",
        ),
    ),
    forbids=(merge_tree, *READY_MADE),
)


def _responsibilities(x: Vector, weights: Vector, means: Vector, variances: Vector) -> Matrix:
    return expectation(x[:, None], Mixture(weights, means[:, None], variances[:, None, None]))[0]


def _underflowing(
    x: Vector, weights: Vector, means: Vector, variances: Vector, shift: bool = False
) -> Matrix:
    logs = log_gaussians(x[:, None], means[:, None], variances[:, None, None]).T
    joint = weights * np.exp(logs - shift * logs.max())
    return joint / joint.sum(axis=1, keepdims=True)


def _winner_takes_all(x: Vector, weights: Vector, means: Vector, variances: Vector) -> Matrix:
    case = x, weights, means, variances
    direct, exact = _underflowing(*case), _responsibilities(*case)
    return np.where(np.isnan(direct), exact == exact.max(axis=1, keepdims=True), direct)


def _mixture_cases(rng: Generator) -> list[Case]:
    return [
        (floats(0, 1, 2), floats(0.9, 0.1), floats(0, 2), floats(1, 1)),
        *[
            (
                rng.uniform(0, 4, n),
                rng.dirichlet([5] * k),
                rng.uniform(0, 4, k),
                rng.uniform(0.5, 3, k),
            )
            for n, k in [(4, 2), (6, 3), (10, 4)]
        ],
        (floats(1, 100), floats(0.5, 0.5), floats(0, 2), floats(2, 1)),
        # Far from both means, and yet shared between them.
        (floats(50), floats(0.5, 0.5), floats(0, 0.02), floats(1, 1)),
    ]


RESPONSIBILITIES = Exercise(
    "responsibilities",
    "x, weights, means, variances",
    reference=_responsibilities,
    cases=_mixture_cases,
    hints=(
        "x[:, None] - means has shape (m, k). "
        "Build weight × density in that shape, and divide each row by its sum.",
        "For a distant sample all the densities round to 0. "
        "Work with the logarithm of weight × density.",
        "Subtract each row's largest logarithm before np.exp. "
        "That multiplies the row by a constant, which the division cancels.",
    ),
    mistakes=(
        Mistake(
            _underflowing,
            "The formula is right, but far from every mean the densities round to 0, and 0 / 0 "
            "is NaN. Work with logarithms.",
        ),
        Mistake(
            lambda x, weights, *rest: _responsibilities(x, np.ones_like(weights), *rest),
            "The weights are missing from Bayes' rule (section 5.9).",
        ),
        Mistake(
            lambda x, weights, means, variances: _responsibilities(x, weights, means, variances**2),
            "The variances are already squares. Do not square them again.",
        ),
        Mistake(
            lambda x, weights, means, variances: _responsibilities(
                x, weights * np.sqrt(variances), means, variances
            ),
            "The factor in front of the exponential is missing. "
            "It differs between components, so it does not cancel.",
        ),
        Mistake(
            partial(_underflowing, shift=True),
            "One largest logarithm serves the whole table, so a distant sample still gives 0 / 0. "
            "Subtract each row's own: max(axis=1, keepdims=True).",
        ),
        Mistake(
            _winner_takes_all,
            "A distant sample need not belong wholly to one component. "
            "Work with logarithms, as the end of section 5.9 says.",
        ),
    ),
    forbids=(expectation, "sklearn.mixture"),
)
