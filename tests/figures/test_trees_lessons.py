"""Do what chapter 4 tells the reader to do, and see what it says that they will see."""

import re
from xml.etree import ElementTree

import pandas as pd
import pytest

from melonlab import datasets, figures, trees
from melonlab.datasets.tumours import tumours
from melonlab.figures.trees.depth_and_pruning import pruned
from melonlab.figures.trees.growing_tree import PATTERNS
from melonlab.figures.trees.resampled_trees import regrown


def says(figure, **settings):
    for field, value in settings.items():
        figure.set(field, value)
    return figure.scene().caption


def test_entropy_peaks_at_equal_shares():
    figure = figures.impurity_curves()
    assert "Entropy 1.000" in says(figure, share=0.5)
    assert "Entropy 2.000" in says(figure, share=0.25, classes=4)
    assert "pure" in says(figure, share=1)


def test_outlook_first_finishes_in_three_questions_and_temperature_cannot():
    figure = figures.build_a_tree()
    figure.touch("ask temperature")
    assert sum(name.startswith("select temperature") for name in figure.scene().targets) == 3
    for name in [
        "ask outlook",
        "select outlook is sunny",
        "ask humidity",
        "select outlook is rainy",
        "ask windy",
    ]:
        figure.touch(name)
    assert "3 questions and 0 errors. Every leaf is pure" in says(figure)


def test_the_date_wins_under_every_criterion():
    figure = figures.date_column()
    for criterion in ("gain ratio", "fall in Gini", "gain"):
        assert "No branch has its date" in says(figure, criterion=criterion)
    assert "says no" in says(figure, date=False)
    assert "says yes" in says(figure, outlook="overcast")


def test_the_best_density_cuts_off_four_unripe_melons():
    figure = figures.threshold_gain()
    figure.touch("threshold", (0.38, 0))
    assert "4 no, 0 yes" in says(figure) and "Gain 0.262; the best is 0.262" in says(figure)


def test_the_staircase_is_flat_beyond_the_data():
    figure = figures.staircase(depth=8)
    heights = set()
    for x in (7, 8, 10):
        figure.touch("query", (x, 0))
        heights.add(says(figure).split("the tree says ")[1].split(",")[0])
    assert len(heights) == 1


def test_greed_and_rotation_cost_leaves():
    figure = figures.growing_tree()
    assert says(figure).startswith("7 leaves")
    assert "is x₁ ≤ 0.4?" in figure.scene(1).caption
    assert says(figure, pattern="two halves").startswith("2 leaves")
    assert says(figure, angle=45).startswith("14 leaves")


def test_a_price_beats_every_limit_on_depth():
    training, validation = pruned(0)[1]
    assert training[-1] == 1 and validation.argmax() + 1 in (5, 6)
    assert pruned(0.01)[1][1, -1] > validation.max() > validation[-1] + 0.04
    assert says(figures.depth_and_pruning(), alpha=0.01).startswith("7 leaves")


@pytest.mark.parametrize(
    ("change", "words"),
    [({}, "93%"), ({"pclass": 3}, "30%"), ({"age": 10}, "13%"), ({"age_unknown": True}, "no age")],
)
def test_the_boys_chances(change, words):
    assert words in says(figures.passenger_path(), **change)


def test_resamples_change_the_root_but_hardly_the_accuracy():
    assert len({named.question(0) for named, _ in regrown()}) == 5
    assert [named.question(0) for named, _ in regrown()[1:]].count("worst perimeter") == 13
    assert min(accuracy for _, accuracy in regrown()) > 0.89


@pytest.mark.parametrize("model", [trees.CARTRegressor(), trees.CARTClassifier()])
def test_a_large_tree_opens_a_part_at_a_time(model):
    titanic = datasets.load("titanic").dropna()
    figure = figures.tree(model.fit(titanic[["age", "fare"]], titanic["survived"]))
    figure.touch(next(iter(figure.scene().targets)))
    assert "the part where" in says(figure) and "the part where" in says(figure, view="rules")
    for _ in range(6):
        figure.press("Up")
    assert "first 40 lines" in says(figure) and "the part where" not in says(figure)


def test_an_unfitted_model_cannot_be_drawn():
    with pytest.raises(ValueError, match="not a fitted tree"):
        figures.tree(trees.ID3Classifier())


def words_in(scene):
    return list(ElementTree.fromstring(scene.svg()).itertext())


def test_the_menu_names_each_branch_with_its_counts():
    words = words_in(figures.build_a_tree().scene())
    assert {"sunny (3 : 2)", "overcast (0 : 4)", "rainy (2 : 3)"} <= set(words)


def test_id3s_tree_stands_beside_yours():
    *_, yours, theirs = figures.build_a_tree("melons", compare=True).scene().panels
    assert yours.box.top == theirs.box.top


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_growing_tree_shows_every_question(pattern):
    for angle in range(0, 50, 5):
        figure = figures.growing_tree(pattern, angle)
        questions = [w for w in words_in(figure.scene()) if re.fullmatch(r"x[₁₂] ≤ −?[\d.]+", w)]
        assert len(questions) == figure.frame_count - 1


def test_a_tree_folds_rather_than_cut_a_name():
    figure = figures.tree(trees.CARTClassifier().fit(*tumours()))
    whole = figure.scene()
    assert whole.targets
    for scene in [whole, *(figure.draw(part.act(None)) for part in whole.targets.values())]:
        assert {words for words in words_in(scene) if "…" in words} <= {"more…"}


@pytest.mark.parametrize(
    "column",
    [
        {"How satisfied were you with the service that you received today": range(13)},
        {"kind": [f"category {i}" for i in range(13)]},
    ],
)
def test_long_questions_and_crowded_answers_stay_whole(column):
    model = trees.ID3Classifier().fit(pd.DataFrame(column), [i % 2 for i in range(13)])
    assert {words for words in words_in(figures.tree(model).scene()) if "…" in words} <= {"more…"}
