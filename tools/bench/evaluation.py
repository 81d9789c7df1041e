"""The speed of chapter 2's measures and splitters, as a multiple of scikit-learn's"""

from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np
from sklearn import metrics, model_selection

from melonlab import evaluation
from tools.bench.contests import Call
from tools.bench.library import race

ROWS = (200, 20_000)


def all_splits(splitter: Any, X: Any, y: Any) -> None:
    for _ in splitter.split(X, y):
        pass


def contests(rows: int) -> Iterator[tuple[str, list[Call]]]:
    rng = np.random.default_rng(0)
    X, (y, guess) = rng.normal(size=(rows, 10)), rng.integers(2, size=(2, rows))
    text = np.array(["green", "ripe"])
    for name, note, arguments in [
        ("confusion_matrix", "", (y, guess)),
        ("confusion_matrix", ", text labels", (text[y], text[guess])),
        ("f1_score", "", (y, guess)),
        ("mean_squared_error", "", (X[:, 0], X[:, 1])),
        ("roc_auc_score", "", (y, X[:, 0])),
        ("average_precision_score", "", (y, X[:, 0])),
    ]:
        yield (
            f"`{name}`{note}",
            [partial(getattr(m, name), *arguments) for m in (evaluation, metrics)],
        )
    for name in [
        "KFold",
        "StratifiedKFold",
        "RepeatedStratifiedKFold",
        "ShuffleSplit",
        "StratifiedShuffleSplit",
    ]:
        splitters = (getattr(module, name)() for module in (evaluation, model_selection))
        yield f"`{name}`", [partial(all_splits, splitter, X, y) for splitter in splitters]


def main() -> None:
    print("| | small | large |\n|---|---|---|")
    table = []
    for (name, small), (_, large) in zip(*map(contests, ROWS)):
        table.append((race(*small), race(*large)))
        print(f"| {name} | {table[-1][0]:.2f} | {table[-1][1]:.2f} |", flush=True)
    means = " | ".join(f"**{geometric_mean(column):.2f}**" for column in zip(*table))
    print(f"| **geometric mean** | {means} |")
