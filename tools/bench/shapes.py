"""The data that the library is timed on."""

from collections.abc import Iterator

from sklearn.datasets import make_blobs

from melonlab import datasets
from melonlab.arrays import Labels, Matrix

Data = tuple[Matrix, Labels]


def small() -> Iterator[Data]:
    """200 rows: four clouds in the plane, and two that overlap in ten dimensions."""
    for seed, shape in enumerate(["five blobs", "moons", "stripes", "unequal densities"]):
        yield datasets.cloud(shape, 200, seed)
    yield make_blobs(200, 10, centers=2, cluster_std=8, random_state=0)


def large(rows: int) -> Iterator[Data]:
    """Ten columns: five clouds apart, five that overlap, two that mingle, and few values."""
    for seed, (centres, spread) in enumerate([(5, 1.0), (5, 4.0), (2, 10.0)]):
        yield make_blobs(rows, 10, centers=centres, cluster_std=spread, random_state=seed)
    X, y = make_blobs(rows, 10, centers=3, cluster_std=6, random_state=3)
    yield (X / 4).round(), y
