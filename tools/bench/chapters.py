"""Each chapter from top to bottom, kernel start included, on one core (Linux only)"""

import os
import time

import nbformat

from tools.notebooks import execute
from tools.sources import recipes

# getrusage would count this process's own peak, which a kernel inherits when it starts.
PEAK = "print(int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) // 1024)"


def main() -> None:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    print("| chapter | seconds | peak MB |\n|---|---|---|")
    for recipe in recipes():
        if recipe.target.parent.name == "chapters":
            notebook = recipe.notebook()
            notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
            start = time.perf_counter()
            execute(notebook)
            seconds, peak = time.perf_counter() - start, notebook.cells[-1].outputs[0].text.strip()
            print(f"| {recipe.target.stem} | {seconds:.1f} | {peak} |", flush=True)
    os.sched_setaffinity(0, cores)
