"""The library's speed as a multiple of scikit-learn's"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean, median
from typing import Any

import numpy as np
from sklearn import cluster, metrics, mixture
from sklearn.datasets import make_blobs

from melonlab import clustering, datasets
from melonlab.arrays import Labels, Matrix

QUADRATIC = {"AgglomerativeClustering", "DBSCAN", "silhouette_score"}
Call = Callable[[], Any]


def small(name: str) -> Iterator[tuple[Matrix, Labels]]:
    for seed, shape in enumerate(["five blobs", "moons", "stripes", "unequal densities"]):
        yield datasets.cloud(shape, 200, seed)


def large(name: str) -> Iterator[tuple[Matrix, Labels]]:
    for seed, spread in enumerate([1.0, 4.0]):
        rows = 4_000 if name in QUADRATIC else 20_000
        yield make_blobs(rows, 10, centers=5, cluster_std=spread, random_state=seed)


def race(ours: Call, theirs: Call) -> float:
    """Their median time over ours, taking turns for half a second or five rounds."""
    times: tuple[list[float], list[float]] = ([], [])
    while len(times[0]) < 5 or sum(map(sum, times)) < 0.5:
        for call, record in zip((ours, theirs), times):
            start = time.perf_counter()
            call()
            record.append(time.perf_counter() - start)
    return median(times[1]) / median(times[0])


def estimators(name: str, X: Matrix) -> list[Any]:
    ours = getattr(clustering, name)
    theirs = getattr(mixture if name == "GaussianMixture" else cluster, name)
    if name == "DBSCAN":  # a radius at which about half of the samples are core points
        eps = np.median(np.sort(clustering.euclidean_distance(X[::10], X))[:, 4])
        return [ours(eps), theirs(eps)]
    return [ours(5), theirs(5)]


def fit(name: str, X: Matrix, y: Labels) -> float:
    """Random starts are left random, so that neither side keeps a lucky one."""
    ours, theirs = estimators(name, X)
    return race(partial(ours.fit, X), partial(theirs.fit, X))


def measure(name: str, X: Matrix, y: Labels) -> float:
    internal = name in ("silhouette_score", "davies_bouldin_score")
    arguments = (X if internal else np.roll(y, 7), y)
    return race(*(partial(getattr(module, name), *arguments) for module in (clustering, metrics)))


def error_ratio(name: str, X: Matrix) -> float:
    """Our mean SSE over theirs, to show that speed was not bought with quality."""
    ours, theirs = (
        np.mean([model.set_params(random_state=seed).fit(X).inertia_ for seed in range(20)])
        for model in estimators(name, X)
    )
    return float(ours / theirs)


def main() -> None:
    fits = "KMeans MiniBatchKMeans BisectingKMeans DBSCAN AgglomerativeClustering GaussianMixture"
    measures = "rand_score adjusted_rand_score fowlkes_mallows_score silhouette_score"
    print("| | small | large | SSE, ours over theirs |\n|---|---|---|---|")
    for timed, names in [(fit, fits), (measure, f"{measures} davies_bouldin_score")]:
        rows = []
        for name in names.split():
            rows.append(
                [
                    geometric_mean(timed(name, *data) for data in size(name))
                    for size in (small, large)
                ]
            )
            quality = ""
            if "KMeans" in name:
                ratios = ([error_ratio(name, X) for X, _ in size(name)] for size in (small, large))
                quality = ", ".join(f"{geometric_mean(ratio):.2f}" for ratio in ratios)
            print(f"| `{name}` | {rows[-1][0]:.2f} | {rows[-1][1]:.2f} | {quality} |", flush=True)
        means = " | ".join(f"**{geometric_mean(column):.2f}**" for column in zip(*rows))
        print(f"| **geometric mean** | {means} | |")
