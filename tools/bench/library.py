"""The library's speed as a multiple of scikit-learn's"""

import time
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean, geometric_mean, median
from typing import Any

import pandas as pd
from sklearn.metrics import adjusted_rand_score

from tools.bench import shapes
from tools.bench.contests import ESTIMATORS, MEASURES, Contest

Call = Callable[[], Any]
SIZES = ("small", "pandas", "large")


def race(ours: Call, theirs: Call) -> float:
    """Their median time over ours, taking turns for at least 0.2 s and three rounds."""
    times: tuple[list[float], list[float]] = ([], [])
    while len(times[0]) < 3 or sum(map(sum, times)) < 0.2:
        for call, record in zip((ours, theirs), times):
            start = time.perf_counter()
            call()
            record.append(time.perf_counter() - start)
    return median(times[1]) / median(times[0])


def inputs(contest: Contest, size: str) -> Iterator[tuple[tuple[Any, ...], dict[str, Any]]]:
    """The arguments and settings for each shape of data."""
    for X, y in shapes.large(contest.large_rows) if size == "large" else shapes.small():
        arguments = contest.arguments(X, y)
        if size == "pandas":
            arguments = tuple(
                pd.DataFrame(a).add_prefix("x") if a.ndim == 2 else pd.Series(a) for a in arguments
            )
        yield arguments, contest.settings(X)


def ratios(contest: Contest) -> dict[tuple[str, str], list[float]]:
    """For each call and size, a ratio for each shape."""
    found = defaultdict(list)
    for size in SIZES:
        for arguments, settings in inputs(contest, size):
            if contest in MEASURES:
                calls = [partial(f, *arguments, **settings) for f in (contest.ours, contest.peer)]
                found["measure", size].append(race(*calls))
                continue
            models = contest.ours(**settings), contest.peer(**settings)
            found["fit", size].append(race(*(partial(m.fit, *arguments) for m in models)))
            if hasattr(models[0], "predict"):
                calls = [partial(model.predict, arguments[0]) for model in models]
                found["predict", size].append(race(*calls))
    return found


def quality(contest: Contest, size: str) -> float:
    """Our training score over theirs; with no score, the adjusted Rand index between the two."""
    found = []
    for arguments, settings in inputs(contest, size):
        models = contest.ours(**settings), contest.peer(**settings)
        if hasattr(models[0], "score"):
            random = "random_state" in models[0].get_params()
            starts = range((100 if size == "small" else 20) if random else 1)
            ours, theirs = (
                fmean(m.fit(*arguments).score(*arguments) for _ in starts) for m in models
            )
            found.append(ours / theirs)
        else:
            found.append(adjusted_rand_score(*(m.fit_predict(arguments[0]) for m in models)))
    return fmean(found)


def print_table(contests: list[Contest], calls: list[str], judged: list[str]) -> None:
    columns = [(call, size) for call in calls for size in SIZES]
    head = [f"{call}, {size}" if size == SIZES[0] else size for call, size in columns]
    head += ["worst large", *(f"score, {size}" for size in judged)]
    print(f"| | {' | '.join(head)} |\n{'|---' * (len(head) + 1)}|")
    rows = []
    for contest in (contest for contest in contests if contest.peer):
        found = ratios(contest)
        rows.append({column: geometric_mean(values) for column, values in found.items()})
        cells = [f"{rows[-1][column]:.2f}" if column in found else "" for column in columns]
        worst = min(min(values) for (_, size), values in found.items() if size == "large")
        cells += [f"{value:.2f}" for value in [worst, *(quality(contest, s) for s in judged)]]
        print(f"| `{contest.name}` | {' | '.join(cells)} |", flush=True)
    means = [f"**{geometric_mean(row[c] for row in rows if c in row):.2f}**" for c in columns]
    print(f"| **geometric mean** | {' | '.join(means)} |{' |' * (1 + len(judged))}\n")


def main() -> None:
    warnings.simplefilter("ignore")  # scikit-learn's solvers warn on unscaled data
    print_table(ESTIMATORS, ["fit", "predict"], judged=["small", "large"])
    print_table(MEASURES, ["measure"], judged=[])
