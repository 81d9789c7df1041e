"""An honest score beside a baseline. The code that is shown is the code that was run."""

import textwrap
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from melonlab.arrays import require_choice
from melonlab.own_data.preparing import FOLDS, Task


class Method(NamedTuple):
    max_rows: int
    classifier: str = ""  # dotted names, with their arguments
    regressor: str = ""


METHODS = {
    "neighbours": Method(
        5_000, "sklearn.neighbors.KNeighborsClassifier()", "sklearn.neighbors.KNeighborsRegressor()"
    ),
    "linear": Method(
        20_000, "melonlab.regression.LogisticRegression()", "melonlab.regression.Ridge()"
    ),
    "tree": Method(
        20_000,
        "melonlab.trees.CARTClassifier(max_depth=4)",
        "melonlab.trees.CARTRegressor(max_depth=4)",
    ),
    "svm": Method(3_000, "melonlab.svm.SVC()"),
    "kmeans": Method(3_000),
}

READ = """\
from melonlab import datasets, own_data
{imports}

table = datasets.{reading}
X, y, task, notes = own_data.prepare({choices})
"""
PREDICT = """\
model = make_pipeline(own_data.encoder(), {model})
folds = {folds}({count}, shuffle=True, random_state=0)
scores = cross_val_score(model, X, y, cv=folds, scoring={scoring!r}, error_score="raise")
baseline = cross_val_score({dummy}(), X, y, cv=folds, scoring={scoring!r})"""
CLUSTER = """\
def cluster(rows, k):
    Z = own_data.encoder().fit_transform(rows)
    labels = clustering.KMeans(k, n_init=5, random_state=0).fit_predict(Z)
    return labels, clustering.silhouette_score(Z, labels)

rng = np.random.default_rng(0)
shuffled = X.apply(lambda column: rng.permutation(column))  # each column on its own
ks = range(2, min(7, len(X.drop_duplicates()) + 1))
scores = np.array([cluster(X, k)[1] for k in ks])
baseline = np.array([cluster(shuffled, k)[1] for k in ks])
labels, _ = cluster(X, ks[(scores - baseline).argmax()])"""


@dataclass(frozen=True, repr=False)
class Report:
    scores: np.ndarray
    baseline: np.ndarray
    findings: list[str]
    notes: list[str]
    code: str

    def __repr__(self) -> str:
        """Plain text, so that a table's words stay words."""
        blocks = [
            "\n".join(textwrap.fill(line, 100) for line in lines)
            for lines in (self.findings, self.notes)
            if lines
        ]
        return "\n\n".join([*blocks, f"To reproduce this:\n\n{self.code}"])


def report(
    file: str | PathLike[str],
    method: str,
    target: str | None = None,
    columns: list[str] | None = None,
    task: Task | None = None,
    **reading: Any,
) -> Report:
    """Try a method on a file, or on a course table given by name. `reading` goes to read_table."""
    require_choice("method", method, METHODS)
    if target is None and method != "kmeans":
        raise ValueError("Name the column to predict: target='…'.")
    is_file = Path(file).suffix or Path(file).exists()
    choices = {
        "target": target,
        "columns": None if columns is None else _names(columns),
        "task": task,
    }
    reader = "read_table" if is_file else "load"
    parts = {
        "reading": f"{reader}({_arguments(repr(fspath(file)), reading)})",
        "choices": _arguments(
            "table",
            {
                **{k: v for k, v in choices.items() if v is not None},
                "max_rows": METHODS[method].max_rows,
            },
        ),
    }
    found: dict[str, Any] = {}
    exec(READ.format(imports="", **parts), found)
    imports, body = _clustering() if method == "kmeans" else _prediction(method, found["task"])
    exec("\n".join([*imports, body]), found)
    findings = _clusters_found(found) if method == "kmeans" else _scores_found(found)
    code = READ.format(imports="\n".join(imports), **parts) + body
    return Report(found["scores"], found["baseline"], findings, found["notes"], code)


def _names(columns: Any) -> list[str]:
    return [columns] if isinstance(columns, str) else [str(name) for name in columns]


def _arguments(first: str, keywords: dict[str, Any]) -> str:
    """Every value goes in by its repr, so a column's name can never become code."""
    for name, value in keywords.items():
        if not name.isidentifier() or not isinstance(value, str | int | list | None):
            raise ValueError(f"{name} cannot be {value!r}.")
    return ", ".join([first, *(f"{name}={value!r}" for name, value in keywords.items())])


def _clustering() -> tuple[list[str], str]:
    return ["from melonlab import clustering", "import numpy as np"], "\n" + CLUSTER


def _prediction(method: str, task: Task) -> tuple[list[str], str]:
    if task == "classes":
        model, folds, dummy = METHODS[method].classifier, "StratifiedKFold", "DummyClassifier"
    else:
        model, folds, dummy = METHODS[method].regressor, "KFold", "DummyRegressor"
    if not model:
        raise ValueError(f"The method {method!r} predicts classes, and this target is a quantity.")
    name, _, arguments = model.partition("(")
    module, _, kind = name.rpartition(".")
    imports = [
        f"from sklearn.dummy import {dummy}",
        f"from sklearn.model_selection import {folds}, cross_val_score",
        "from sklearn.pipeline import make_pipeline",
        f"from {module} import {kind}",
    ]
    scoring = "balanced_accuracy" if task == "classes" else "neg_root_mean_squared_error"
    body = PREDICT.format(
        model=f"{kind}({arguments}", folds=folds, count=FOLDS, scoring=scoring, dummy=dummy
    )
    return imports, body


def _scores_found(found: dict[str, Any]) -> list[str]:
    scores, baseline, (rows, columns) = found["scores"], found["baseline"], found["X"].shape
    if found["task"] == "classes":
        measure, guess = (
            "Balanced accuracy, the mean of the classes' recalls (higher is better)",
            "the commonest class",
        )
        suspicious = scores.min() > 0.999
    else:
        measure, guess = "Root mean squared error (lower is better)", "the mean"
        suspicious = scores.mean() > 0.01 * baseline.mean()
    findings = [f"{FOLDS} folds of {rows:,} rows and {columns} columns.", f"{measure}:"]
    for name, values in [("model", np.abs(scores)), (f"always {guess}", np.abs(baseline))]:
        findings.append(
            f"  {name}: {values.mean():.3g} (folds from {values.min():.3g} to {values.max():.3g})"
        )
    wins = int((scores > baseline + 1e-12).sum())
    findings.append(
        f"The model beats the baseline in {wins} of the {FOLDS} folds"
        + ("." if wins == FOLDS else ", which is no good evidence that it has learned anything.")
    )
    if suspicious:
        findings.append("That is all but perfect. Does a column give the target away?")
    return findings


def _clusters_found(found: dict[str, Any]) -> list[str]:
    scores, baseline, labels = found["scores"], found["baseline"], found["labels"]
    findings = [
        f"Silhouette of K-Means on {len(labels):,} rows, beside the same with each column shuffled:"
    ]
    findings += [
        f"  k = {k}: {a:.2f} against {b:.2f}" for k, a, b in zip(found["ks"], scores, baseline)
    ]
    sizes = sorted(np.bincount(labels).tolist(), reverse=True)
    findings.append(f"The lead is largest at k = {len(sizes)}, with clusters of sizes {sizes}.")
    findings.append(
        "A lead shows that the columns vary together; look at the clusters before you call them "
        "groups."
        if (scores - baseline).max() > 0.05
        else "That is hardly a lead, so the columns together show no more than each does alone."
    )
    if found["task"] == "classes":
        agreement = found["clustering"].adjusted_rand_score(found["y"], labels)
        findings.append(
            f"Agreement with the target, which K-Means did not see: ARI {agreement:.2f}."
        )
    return findings
