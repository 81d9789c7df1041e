"""Do what chapter 5 tells the reader to do, and see what it says that they will see."""

import re

import numpy as np

from melonlab import clustering, figures
from melonlab.figures.clustering.choosing_k import KS, scores
from melonlab.figures.clustering.plane import plane
from tests.helpers import read


def test_the_weights_decide_the_piles():
    figure = figures.cards()
    for suit, rank, says in [(1, 0.9, "by suit"), (0.9, 1, "by rank"), (0, 0, "one pile")]:
        figure.set("suit", suit)
        figure.set("rank", rank)
        assert says in figure.scene().caption


def test_units_matter_until_you_standardise():
    figure = figures.minkowski()
    for standardise, different in [(False, 3), (True, 1)]:
        figure.set("standardise", standardise)
        captions = set()
        for unit in ("grams", "kilograms", "tonnes"):
            figure.set("unit", unit)
            captions.add(figure.scene().caption.partition("up to")[2])
        assert len(captions) == different


def test_dragging_a_crowded_centre_escapes_the_local_optimum():
    figure = figures.kmeans_iterations(start="crowded")
    stuck = read(figure, "SSE = #")
    figure.touch("centre 1", (6, 5), frame=-1)
    assert read(figure, "SSE = #") < stuck / 4


def test_every_centre_has_a_tinted_cell():
    figure = figures.kmeans_iterations("noise", k=8)
    for frame in range(figure.frame_count):
        assert figure.scene(frame).svg().count('d="" fill="#') == 0
        assert figure.scene(frame).svg().count('fill-opacity="0.1"') == 8


def test_coincident_centres_get_a_sentence():
    figure = figures.kmeans_iterations()
    figure.touch("plane", (1, 1))
    figure.touch("plane", (1, 1))
    assert "coincide" in figure.scene().caption
    assert "empty cluster" in figure.scene(2).caption


def test_bisecting_depends_on_its_start():
    figure, errors = figures.seeding(), set()
    for _ in range(4):
        errors.add(read(figure, "SSE = #"))
        figure.press("Draw again")
    best = clustering.KMeans(5, n_init=5, random_state=0).fit(plane("five blobs").X).inertia_
    assert len(errors) > 1
    assert min(errors) > 1.05 * best


def test_t2_sets_the_number_of_canopies_and_t1_the_overlap():
    figure = figures.canopy()
    count, overlap = read(figure, "# canop"), read(figure, "lies in #")
    figure.set("t1", 5)
    assert read(figure, "# canop") == count
    assert read(figure, "lies in #") > overlap
    figure.set("t2", 1)
    assert read(figure, "# canop") > count


def test_mini_batch_is_nearly_done_before_the_first_full_round():
    figure = figures.mini_batch()
    assert read(figure, r"rounds: #", frame=7) == 0
    assert read(figure, "per point #", frame=7) < 1.05 * read(figure, "full K-Means #")


def test_a_far_stray_captures_a_mean_and_not_a_medoid():
    figure = figures.outlier()
    before = read(figure, "K-medoids, the stray's centre is #")
    assert read(figure, "K-Means, the stray's centre is #") > 2 * before
    figure.touch("stray point under K-Means", figure.scene().panels[0].high)
    assert "K-Means has given the stray a cluster" in figure.scene().caption
    assert read(figure, "K-medoids, the stray's centre is #") == before


def test_dbscan_radii():
    assert [read(figures.dbscan(eps=eps), "# cluster") for eps in (0.1, 0.5, 1.5)] == [0, 2, 1]
    assert read(figures.dbscan(eps=0.35), "# cluster") > 5


def test_only_single_linkage_cuts_out_the_moons():
    X, truth, *_ = plane("moons", 80)
    for linkage in ("single", "complete", "average", "ward"):
        labels = clustering.cut_tree(clustering.merge_tree(X, linkage), 2)
        assert (clustering.rand_score(truth, labels) == 1) == (linkage == "single")


def test_renumbering_moves_only_the_grey_bar():
    figure = figures.pair_grid()
    before = re.findall(r">(\d\.\d\d)<", figure.scene().svg())
    figure.press("Shuffle cluster numbers")
    after = re.findall(r">(\d\.\d\d)<", figure.scene().svg())
    assert [a == b for a, b in zip(before, after)] == [False, True, True, True, True]


def test_what_the_indices_prefer():
    for index, sign in [("Davies–Bouldin", -1), ("Dunn", 1), ("silhouette", 1)]:
        assert KS[np.argmax(sign * scores("five blobs", index)[0])] == 5
        by_k, (of_truth,) = scores("moons", index)
        assert set(sign * of_truth > sign * by_k) == {index == "Dunn"}
    assert np.abs(scores("noise", "silhouette")[0] - 0.4).max() < 0.05
