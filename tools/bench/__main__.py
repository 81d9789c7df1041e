"""Run the benchmarks, or the one named."""

import argparse
from importlib import import_module

PARTS = ["library", "extremes", "splitters", "scaling", "updates", "browser", "chapters", "grading"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("only", nargs="?", choices=PARTS)
only = parser.parse_args().only
for part in [only] if only else PARTS:
    module = import_module(f"tools.bench.{part}")
    print(f"\n## {module.__doc__}\n")
    module.main()
