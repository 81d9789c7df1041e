"""With ten times the rows: how many times the time, and the peak memory"""

import time
import tracemalloc

from tools.bench.contests import CONTESTS, QUADRATIC, Contest


def cost(contest: Contest, times: int) -> tuple[float, int]:
    """On the overlapping clouds, and from the same random start at both sizes."""
    _, data, _ = contest.large(times)
    call, *_ = contest.calls(contest.ours, *data).values()
    model = getattr(getattr(call, "func", None), "__self__", None)
    if model is not None and "random_state" in model.get_params():
        model.set_params(random_state=0)
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    start = time.perf_counter()
    call()
    return time.perf_counter() - start, peak


def main() -> None:
    print("| | rows | seconds | time × | peak memory × |\n|---|---|---|---|---|")
    for contest in CONTESTS:
        (seconds, peak), (longer, higher) = cost(contest, 1), cost(contest, 10)
        rows = "40,000" if contest.name in QUADRATIC else "200,000"
        print(
            f"| `{contest.name}` | {rows} | {longer:.3f} | {longer / seconds:.0f} | "
            f"{higher / peak:.1f} |",
            flush=True,
        )
