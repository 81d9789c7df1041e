"""Run Weka's J48 on a table, and compare its tree with ours."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd

JAR = Path("/usr/share/java/weka.jar")
AVAILABLE = JAR.exists() and shutil.which("java")
LINE = re.compile(r"((?:\|   )*)(?:(\w+) (=|<=|>) ([^:]+))?(?:: (\w+) \(([\d.]+)(?:/([\d.]+))?\))?")


def random_table(seed, numeric=False):
    """Noisy labels that depend on a few columns, some of them many-valued or full of gaps."""
    rng = np.random.default_rng(seed)
    rows, k = int(rng.choice([12, 30, 80, 200, 500])), int(rng.integers(2, 5))
    codes = [
        rng.integers(rng.choice([2, 2, 3, 4, 5, 11]), size=rows) for _ in range(rng.integers(2, 8))
    ]
    y = (codes[0] + codes[1] * (codes[-1] % 2)) % k
    y = np.where(rng.random(rows) < rng.choice([0, 0.15, 0.4]), rng.integers(k, size=rows), y)
    y[:k] = range(k)
    X = pd.DataFrame({f"a{j}": [f"v{code}" for code in cells] for j, cells in enumerate(codes)})
    if numeric:
        X["a0"] = (codes[0] + rng.normal(0, 0.4, rows)).round(1)
        X["n"] = (y + rng.normal(0, 1.5, rows)).round(2)
    gaps = rng.random(X.shape) < rng.choice([0, 0.05, 0.25])
    gaps[0] = False
    return X.mask(gaps), np.array([f"c{label}" for label in y])


def arff(X, y):
    header = ["@relation table"]
    for name, cells in X.items():
        kind = "numeric" if cells.dtype.kind == "f" else f"{{{','.join(cells.dropna().unique())}}}"
        header.append(f"@attribute {name} {kind}")
    header += [f"@attribute label {{{','.join(np.unique(y))}}}", "@data", ""]
    return "\n".join(header) + X.assign(label=y).to_csv(header=False, index=False, na_rep="?")


def j48(X, y, options, folder):
    """A row for each line of J48's tree: depth, column, answer, and a leaf's rows and errors."""
    path = folder / "table.arff"
    path.write_text(arff(X, y))
    command = ["java", "-XX:TieredStopAtLevel=1", "-Duser.language=en", "-cp", JAR]
    command += ["weka.classifiers.trees.J48", *options.split(), "-no-cv", "-t", path]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    found = []
    for line in printed.split("------------------")[1].split("Number of")[0].strip().splitlines():
        bars, column, sign, value, label, rows, errors = LINE.fullmatch(line).groups()
        answer = value if sign == "=" else sign
        found.append((len(bars) // 4, column, answer, label, float(rows or 0), float(errors or 0)))
    return found


def assert_same_tree(model, theirs):
    """Thresholds are compared by the rows that they part: J48 moves them onto a data value."""
    tree = model.tree_
    nodes = list(tree.walk())[1:] or [0]
    assert len(nodes) == len(theirs)
    for node, (depth, name, answer, label, rows, errors) in zip(nodes, theirs):
        if node:
            column = model.columns_[tree.column[tree.parent[node]]]
            ours = (column.categories or ("<=", ">"))[tree.branch(node)]
            assert (tree.depth[node] - 1, column.name, ours) == (depth, name, answer)
        assert tree.is_leaf[node] == (label is not None)
        if label:
            shares = tree.value[node]
            assert shares[model.classes_ == label] > shares.max() - 1e-9
            counts = tree.weight[node] * np.array([1, 1 - shares.max()])
            np.testing.assert_allclose(counts, [rows, errors], atol=0.00501)
