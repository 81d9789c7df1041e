"""Python's time to answer one input, in ms"""

import time
from itertools import chain
from statistics import median

from tools import exploring


def main() -> None:
    print("| figure | median | worst |\n|---|---|---|")
    for name, make in exploring.all_figures().items():
        figure, times = make(), []
        for move in chain(exploring.control_moves(figure), exploring.random_moves(figure, 60)):
            start = time.perf_counter()
            move()
            figure.scene().svg()
            times.append(1000 * (time.perf_counter() - start))
        print(f"| `{name}` | {median(times):.1f} | {max(times):.0f} |", flush=True)
