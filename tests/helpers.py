import ast
import re
import tracemalloc
import warnings
from functools import cache

from sklearn.exceptions import SkipTestWarning
from sklearn.utils.estimator_checks import check_estimator

from tools.sources import recipes


def notebook(folder, chapter):
    """Built from its source, because the copy on disk may hold a learner's work."""
    prefix = f"{folder}/{chapter.number:02}_"
    (recipe,) = (recipe for recipe in recipes() if recipe.name.startswith(prefix))
    return recipe.notebook()


def peak_megabytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def assert_is_a_good_estimator(estimator):
    with warnings.catch_warnings(action="ignore", category=SkipTestWarning):
        results = check_estimator(estimator, on_fail=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []
    assert sum(result["status"] == "passed" for result in results) > 30


def read(figure, pattern, frame=-1):
    """The number that stands in the figure's caption where the pattern has #."""
    found = re.search(pattern.replace("#", r"(\d+(?:\.\d+)?)"), figure.scene(frame).caption)
    return float(found[1])


@cache
def answers(folder, chapter):
    """What the notebook defines, without its checks and print-outs."""
    namespace = {"__name__": "learner"}
    for cell in notebook(folder, chapter).cells:
        if cell.cell_type == "code":
            tree = ast.parse(cell.source)
            tree.body = [node for node in tree.body if not isinstance(node, ast.Expr | ast.For)]
            exec(compile(tree, folder, "exec"), namespace)
    return namespace
