"""With ten times the rows: how many times the time, and the peak memory"""

import time
import tracemalloc
from functools import partial
from math import log

from melonlab.arrays import Labels, Matrix
from tools.bench import shapes
from tools.bench.contests import ESTIMATORS, MEASURES, Contest


def plain_numpy(X: Matrix, y: Labels) -> Matrix:
    """Work that is certainly linear, to show what outgrowing the processor's cache costs."""
    return (X + 1) * X


def cost(contest: Contest, rows: int) -> tuple[float, int]:
    """The best time in a second of tries, and the peak bytes, on the overlapping clouds."""
    _, (X, y), *_ = shapes.large(rows)
    arguments, settings = contest.arguments(X, y), contest.settings(X)
    call = partial(contest.ours, *arguments, **settings)
    if contest in ESTIMATORS:
        model = contest.ours(**settings)
        if "random_state" in model.get_params():
            model.set_params(random_state=0)
        call = partial(model.fit, *arguments)
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    times: list[float] = []
    while sum(times) < 1:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times), peak


def main() -> None:
    print(f"| | complexity | which predicts | time × | peak memory × | seconds |\n{'|---' * 6}|")
    for contest in [Contest(plain_numpy), *ESTIMATORS, *MEASURES]:
        m = contest.large_rows
        (seconds, peak), (longer, higher) = cost(contest, m), cost(contest, 10 * m)
        expected = {"m": 10, "m log m": 10 * log(10 * m) / log(m), "m²": 100}[contest.growth]
        print(
            f"| `{contest.name}` | {contest.growth} | {expected:.0f} | {longer / seconds:.0f} | "
            f"{higher / peak:.1f} | {longer:.3f} |",
            flush=True,
        )
