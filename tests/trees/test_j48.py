import pytest

from melonlab import trees
from tests.trees import j48

pytestmark = pytest.mark.skipif(not j48.AVAILABLE, reason="needs Weka: sudo apt-get install weka")

SETTINGS = {
    "-S": {},
    "-U": {"confidence": None},
    "-S -C 0.1 -M 3": {"confidence": 0.1, "min_cases": 3},
}


@pytest.mark.parametrize("seed", range(12))
def test_c45_grows_the_tree_that_j48_does(seed, tmp_path):
    options = list(SETTINGS)[seed % 3]
    X, y = j48.random_table(seed, numeric=seed % 4 == 3)
    model = trees.C45Classifier(**SETTINGS[options]).fit(X, y)
    j48.assert_same_tree(model, j48.j48(X, y, options, tmp_path))
