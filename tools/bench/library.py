"""The library's speed as a multiple of scikit-learn's"""

import time
import warnings
from collections import defaultdict
from statistics import fmean, geometric_mean, median

import numpy as np

from tools.bench.contests import CONTESTS, Call, Contest

COLUMNS = [(size, call) for call in ("fit", "predict") for size in ("small", "large")]


def race(ours: Call, theirs: Call) -> float:
    """Their median time over ours, taking turns for at least 0.2 s and three rounds."""
    times: tuple[list[float], list[float]] = ([], [])
    while len(times[0]) < 3 or sum(map(sum, times)) < 0.2:
        for call, record in zip((ours, theirs), times):
            start = time.perf_counter()
            call()
            record.append(time.perf_counter() - start)
    return median(times[1]) / median(times[0])


def ratios(contest: Contest) -> dict[tuple[str, str], float]:
    found = defaultdict(list)
    for size in ("small", "large"):
        for data in getattr(contest, size)():
            ours, theirs = (contest.calls(kind, *data) for kind in (contest.ours, contest.peer))
            for call in ours:
                found[size, call.replace("measure", "fit")].append(race(ours[call], theirs[call]))
    return {column: geometric_mean(values) for column, values in found.items()}


def quality(contest: Contest) -> str:
    """Our mean training score over theirs, or SSE for K-Means, on the small data."""
    scores: tuple[list[float], list[float]] = ([], [])
    for data in contest.small():
        for kind, record in zip((contest.ours, contest.peer), scores):
            fit = contest.calls(kind, *data)["fit"]
            if not hasattr(kind, "score"):
                return ""
            repeats = 100 if contest.topic == "clustering" else 1
            record.append(fmean(fit().score(*fit.args) for _ in range(repeats)))  # type: ignore[attr-defined]
    return f"{np.mean(np.divide(*scores)):.2f}"


def main() -> None:
    warnings.simplefilter("ignore")  # scikit-learn's solvers warn on unscaled data
    for estimators, head in [
        (True, "fit, small | large | predict, small | large | score"),
        (False, "small | large"),
    ]:
        print(f"| | {head} |\n{'|---' * (head.count('|') + 2)}|")
        columns, rows = COLUMNS[: 4 if estimators else 2], []
        for contest in (c for c in CONTESTS if c.peer and c.is_estimator == estimators):
            rows.append(ratios(contest))
            cells = [f"{rows[-1][column]:.2f}" if column in rows[-1] else "" for column in columns]
            cells += [quality(contest)] if estimators else []
            print(f"| `{contest.name}` | {' | '.join(cells)} |", flush=True)
        means = [f"**{geometric_mean(row[c] for row in rows if c in row):.2f}**" for c in columns]
        print(f"| **geometric mean** | {' | '.join(means)} |{' |' * estimators}\n")
