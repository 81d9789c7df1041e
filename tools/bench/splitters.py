"""The splitters' speed as a multiple of scikit-learn's"""

from functools import partial
from typing import Any

import numpy as np
from sklearn import model_selection

from melonlab import evaluation
from tools.bench.library import race

NAMES = [
    "KFold",
    "StratifiedKFold",
    "RepeatedKFold",
    "RepeatedStratifiedKFold",
    "ShuffleSplit",
    "StratifiedShuffleSplit",
    "LeaveOneOut",
]


def speed(name: str, rows: int) -> float:
    y = np.random.default_rng(0).integers(2, size=rows)

    def all_splits(module: Any) -> None:
        for _ in getattr(module, name)().split(y[:, None], y):
            pass

    return race(partial(all_splits, evaluation), partial(all_splits, model_selection))


def main() -> None:
    print("| | small | large |\n|---|---|---|")
    for name in NAMES:
        print(f"| `{name}` | {speed(name, 200):.2f} | {speed(name, 20_000):.2f} |", flush=True)
