from itertools import product

import numpy as np
import pandas as pd
import pytest

from melonlab import concepts, datasets
from melonlab.concepts import at_least_as_general, covers, version_space

DOMAINS = datasets.MELON_DOMAINS
TABLE = datasets.load("watermelon_1_0")
X, Y = TABLE[list(DOMAINS)], TABLE["ripe"] == "yes"


def test_the_books_results():
    assert len(set(concepts.hypothesis_space(DOMAINS))) == 65
    survivors = {("*", "curly", "*"), ("*", "*", "muffled"), ("*", "curly", "muffled")}
    assert set(version_space(X, Y)) == survivors
    assert len(version_space(X.iloc[[0, 3]], Y.iloc[[0, 3]])) == 7
    assert [h for h in survivors if covers(h, ("green", "curly", "dull"))] == [("*", "curly", "*")]


def test_the_chinese_table_gives_the_same_version_space():
    table = datasets.load("watermelon_1_0", language="zh")
    found = version_space(table[["色泽", "根蒂", "敲声"]], table["好瓜"] == "是")
    assert set(found) == {("*", "蜷缩", "*"), ("*", "*", "浊响"), ("*", "蜷缩", "浊响")}


def test_generality_is_inclusion_and_the_space_runs_from_general_to_specific():
    space, melons = concepts.hypothesis_space(DOMAINS), list(product(*DOMAINS.values()))
    accepted = {h: {melon for melon in melons if covers(h, melon)} for h in space}
    for (i, g), (j, h) in product(enumerate(space), repeat=2):
        assert at_least_as_general(g, h) == (accepted[g] >= accepted[h])
        assert not (accepted[g] > accepted[h] and i > j)


def test_three_methods_agree_with_brute_force():
    rng, sizes = np.random.default_rng(0), set()
    for _ in range(400):
        domains = [list(range(rng.integers(2, 4))) for _ in range(rng.integers(1, 5))]
        rows = [tuple(int(rng.choice(d)) for d in domains) for _ in range(rng.integers(1, 7))]
        labels = rng.random(len(rows)) < rng.random()
        space = concepts.hypothesis_space(domains)
        alive = [h for h in space if [covers(h, row) for row in rows] == list(labels)]
        sizes.add(len(alive))
        assert set(version_space(rows, labels, domains)) == set(alive)

        *_, (S, G) = concepts.candidate_elimination(rows, labels, domains)
        assert set(G) == {h for h in alive if sum(at_least_as_general(g, h) for g in alive) == 1}
        assert [h for h in alive if sum(at_least_as_general(h, s) for s in alive) == 1] == S
        if alive:
            assert [concepts.find_s(rows, labels)] == S
    assert {0, 1, 2} < sizes


def test_domains_are_matched_to_columns_by_name():
    backwards = dict(reversed(DOMAINS.items()))
    assert version_space(X, Y & False, backwards) == version_space(X, Y & False, DOMAINS)


def test_a_wide_table_needs_no_listing_and_a_huge_listing_is_refused():
    rows = np.random.default_rng(0).integers(3, size=(3000, 40))
    assert version_space(rows, rows[:, 0] == 1) == [(1, *"*" * 39)]
    with pytest.raises(ValueError, match="limit"):
        concepts.hypothesis_space([range(3)] * 40)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((X, TABLE["ripe"]), "True or False"),
        ((X, [True, None, False, False]), "True or False"),
        ((X, Y[:3]), "lengths do not match"),
        ((X[:0], Y[:0]), "empty"),
        (([("a", "b"), ("a",)], [True, False]), "ragged"),
        ((["a", "b"], [True, False]), "one row for each sample"),
        ((X.where(X != "dull"), Y), "'sound' has a missing value"),
        ((pd.DataFrame({"a": ["x", None]}, dtype="string"), [1, 0]), "missing value"),
        ((X.replace("dull", "*"), Y), "among its values"),
        ((X.replace("dull", "loud"), Y, DOMAINS), "'loud', not in its domain"),
        ((X[["root"]], Y, DOMAINS), "domains name"),
    ],
)
def test_bad_examples_are_refused_with_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        version_space(*arguments)


@pytest.mark.parametrize("domains", [[], [[]], ["green"], [3]])
def test_bad_domains_are_refused(domains):
    with pytest.raises(ValueError, match="empty"):
        concepts.hypothesis_space(domains)
