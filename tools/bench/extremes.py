"""The speed of `fit` as a multiple of scikit-learn's, on data unlike the course's"""

import warnings
from functools import partial

from sklearn.datasets import make_blobs

from tools.bench.contests import ESTIMATORS, Contest
from tools.bench.library import race


def speed(contest: Contest, rows: int, columns: int, classes: int) -> float:
    X, y = make_blobs(rows, columns, centers=classes, cluster_std=4, random_state=9)
    arguments, settings = contest.arguments(X, y), contest.settings(X)
    if "n_clusters" in settings:
        settings = {"n_clusters": classes}
    return race(
        *(partial(kind(**settings).fit, *arguments) for kind in (contest.ours, contest.peer))
    )


def main() -> None:
    warnings.simplefilter("ignore")
    print("| | large, 2 columns | 1,000 × 200 | 3,000 × 20, 30 classes |\n|---|---|---|---|")
    for contest in (contest for contest in ESTIMATORS if contest.peer):
        shapes = (contest.large_rows, 2, 5), (1000, 200, 3), (3000, 20, 30)
        cells = (f"{speed(contest, *shape):.2f}" for shape in shapes)
        print(f"| `{contest.name}` | {' | '.join(cells)} |", flush=True)
