"""The trees' speed as a multiple of scikit-learn's"""

import time
from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np
from sklearn.datasets import make_classification
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from melonlab import trees
from melonlab.arrays import Labels, Matrix
from tools.bench.library import race

# scikit-learn has no ID3 or C4.5, so they race its nearest setting, on numeric columns.
RIVALS = [
    (trees.CARTClassifier(), DecisionTreeClassifier()),
    (trees.CARTRegressor(), DecisionTreeRegressor()),
    (trees.ID3Classifier(), DecisionTreeClassifier(criterion="entropy")),
    (trees.C45Classifier(), DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2)),
]


def problems(rows: int) -> Iterator[tuple[Matrix, Labels]]:
    for classes in (2, 4):
        yield make_classification(rows, 10, n_informative=5, n_classes=classes, random_state=0)


def fit(ours: Any, theirs: Any, X: Matrix, labels: Labels) -> float:
    y = labels + np.sin(X[:, 0]) if isinstance(ours, trees.CARTRegressor) else labels
    return race(partial(ours.fit, X, y), partial(theirs.fit, X, y))


def main() -> None:
    print("| | 200 × 10 | 20,000 × 10 |\n|---|---|---|")
    rows = []
    for ours, theirs in RIVALS:
        rows.append(
            [
                geometric_mean(fit(ours, theirs, *data) for data in problems(n))
                for n in (200, 20_000)
            ]
        )
        print(f"| `{type(ours).__name__}` | {rows[-1][0]:.2f} | {rows[-1][1]:.2f} |", flush=True)
    means = " | ".join(f"**{geometric_mean(column):.2f}**" for column in zip(*rows))
    print(f"| **geometric mean** | {means} |")
    data, start = next(problems(100_000)), time.process_time()
    trees.CARTClassifier(max_depth=10).fit(*data)
    print(f"\nCART on 100,000 × 10, to depth 10: {time.process_time() - start:.1f} s")
