"""The iris flowers, and how a nearest-neighbour classifier fares on a split of them."""

from functools import cache

import numpy as np

from melonlab import datasets
from melonlab.arrays import Labels, Mask, Matrix
from melonlab.evaluation import nearest_neighbour
from melonlab.evaluation.splitting import Split
from melonlab.figures.drawing import Marker, group

SPECIES: dict[str, Marker] = {
    name: group(number) for number, name in enumerate(["setosa", "versicolor", "virginica"])
}


@cache
def flowers() -> tuple[Matrix, Labels]:
    """Measurements in whole millimetres, so that ties in distance are exact, and the species."""
    iris = datasets.load("iris")
    species = np.unique(iris.pop("species"), return_inverse=True)[1]
    return (10 * iris.to_numpy()).round(), species


def strata(stratified: bool) -> Labels:
    _, species = flowers()
    return species if stratified else np.zeros_like(species)


def is_right(split: Split, n_features: int) -> Mask:
    """For each test flower: do its first `n_features` measurements lead to its own species?"""
    (X, y), (train, test) = flowers(), split
    return nearest_neighbour(X[train, :n_features], y[train], X[test, :n_features]) == y[test]
