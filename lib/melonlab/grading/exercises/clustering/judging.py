"""Exercises on judging a clustering, and on the wholesale customers."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab import datasets
from melonlab.arrays import Labels, Matrix, Vector
from melonlab.clustering import (
    euclidean_distance,
    nearest_centre,
    pair_counts,
    rand_score,
    silhouette_samples,
)
from melonlab.grading.comparing import any_order
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.clustering.inputs import LINE, SHAPES, floats, points
from melonlab.grading.exercises.clustering.kmeans import settled


def _with_self_pairs(truth: Any, found: Any) -> float:
    ss, sd, ds, dd = pair_counts(truth, found)
    return (ss + dd + len(truth)) / (ss + sd + ds + dd + len(truth))


RAND_INDEX = Exercise(
    "rand_index",
    "truth, found",
    reference=rand_score,
    cases=lambda rng: [
        ([0, 0, 1, 1], [1, 1, 0, 0]),
        ([0, 0, 1, 1], [1, 0, 0, 0]),
        *[tuple(rng.integers(k, size=(2, n)).tolist()) for n, _, k in SHAPES],
    ],
    hints=(
        "The first case is a perfect clustering with its numbers swapped. Why does it score 0?",
        "The code visits pairs, but still compares a class number with a cluster number.",
        "A pair agrees when (truth[i] == truth[j]) equals (found[i] == found[j]).",
    ),
    mistakes=(
        Mistake(
            lambda truth, found: (
                (right := np.equal(truth, found).sum())
                * (right - 1)
                / (len(truth) * (len(truth) - 1))
            ),
            planted=True,
        ),
        Mistake(
            lambda truth, found: pair_counts(truth, found).ss / sum(pair_counts(truth, found)),
            "A pair that is apart in both is an agreement too (section 5.10).",
        ),
        Mistake(_with_self_pairs, "A sample is being paired with itself."),
    ),
    forbids=(pair_counts, "sklearn.metrics"),
)


def _flawed_silhouettes(X: Matrix, labels: Labels, flaw: str) -> Vector:
    values = []
    for distances, label in zip(euclidean_distance(X), labels):
        own = labels == label
        a = distances[own].sum() / max(1, own.sum() - (flaw != "self"))
        means = [distances[labels == other].mean() for other in set(labels) - {label}]
        b = distances[~own].mean() if flaw == "pooled" else min(means)
        scale = b if flaw == "over b" else max(a, b)
        values.append((b - a) / scale if own.sum() > 1 or flaw == "alone" else 0)
    return np.array(values)


SILHOUETTES = Exercise(
    "silhouettes",
    "X, labels",
    reference=silhouette_samples,
    cases=lambda rng: [
        (LINE, np.array([0, 0, 1, 1])),
        (floats([0], [1], [4], [6], [20]), np.array([0, 0, 1, 1, 2])),
        *[(points(rng, n, d, k), np.arange(n) % k) for n, d, k in SHAPES],
    ],
    hints=(
        "Take one sample at a time, and start from its distances to all the samples.",
        "Its distance to itself is 0, so for a, sum over its own cluster and divide by the size "
        "minus 1.",
        "For b, take distances[labels == j].mean() for each other cluster j, and keep the least.",
    ),
    mistakes=(
        Mistake(
            partial(_flawed_silhouettes, flaw="self"),
            "The mean a includes the sample's distance to itself. "
            "Divide by the cluster's size minus 1.",
        ),
        Mistake(
            partial(_flawed_silhouettes, flaw="pooled"),
            "All the other clusters are pooled. "
            "b is the mean distance to the nearest one (section 5.11).",
        ),
        Mistake(
            partial(_flawed_silhouettes, flaw="alone"),
            "A sample that is alone in its cluster gets 0.",
        ),
        Mistake(
            lambda X, labels: silhouette_samples(X, labels).mean(),
            "Return each sample's silhouette, not their mean.",
        ),
        Mistake(
            partial(_flawed_silhouettes, flaw="over b"),
            "Divide by the larger of a and b, which is not always b.",
        ),
    ),
    forbids=(silhouette_samples, "sklearn.metrics.cluster"),
)


def _segments(customers: Any, log: bool = True, scale: bool = True) -> Labels:
    Z = customers.drop(columns=["Channel", "Region"]).to_numpy(dtype=float)
    Z = np.log(Z) if log else Z
    Z = (Z - Z.mean(axis=0)) / Z.std(axis=0) if scale else Z
    return nearest_centre(Z, settled(Z, Z[:2]))


def _where_retailers_go(customers: Any) -> list[float]:
    labels = _segments(customers)[customers["Channel"] == 2]
    return [(labels == j).mean() for j in range(2)]


def _retail_shares(customers: Any, log: bool = True, scale: bool = True) -> list[float]:
    labels = _segments(customers, log, scale)
    return [(customers["Channel"].to_numpy()[labels == j] == 2).mean() for j in range(2)]


def _customer_cases(rng: Generator) -> list[Case]:
    customers = datasets.load("wholesale_customers")
    drawn = [customers.iloc[rng.permutation(len(customers))[:n]] for n in (150, 250, 350)]
    renumbered = [table.reset_index(drop=True) for table in drawn]
    return [(table,) for table in (customers, *renumbered, customers[customers["Region"] == 1])]


RETAIL_SHARES = Exercise(
    "retail_shares",
    "customers",
    reference=_retail_shares,
    cases=_customer_cases,
    hints=(
        "You have written all the parts: standardise, kmeans and nearest_centre.",
        "Z = standardise(np.log(customers[GOODS].to_numpy())), and the start is Z[:2].",
        'With retail = customers["Channel"].to_numpy() == 2, the share in cluster j is '
        "retail[labels == j].mean().",
    ),
    mistakes=(
        Mistake(
            partial(_retail_shares, log=False),
            "The logarithm is missing, so the big spenders decide the clusters.",
        ),
        Mistake(partial(_retail_shares, scale=False), "The logarithms have not been standardised."),
        Mistake(
            lambda customers: [1 + share for share in _retail_shares(customers)],
            "That is the mean of the codes 1 and 2. Take the share of rows where Channel == 2.",
        ),
        Mistake(
            _where_retailers_go,
            "Those are shares of all the retailers. Divide by the size of each cluster instead.",
        ),
        Mistake(
            lambda customers: _retail_shares(customers.loc[range(len(customers))]),
            "column[i] looks for the row labelled i. Use to_numpy() to go by position.",
        ),
    ),
    forbids=(),
    same=any_order,
)
