"""Trees grown on resamples of one table tell different stories, and predict about as well."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from melonlab.datasets.tumours import tumours
from melonlab.figures.drawing import GREEN, GREY, Figure, Marker, Scene, Slider
from melonlab.figures.drawing.shapes import rectangles
from melonlab.figures.trees.diagram import class_legend, draw_tree, height_for, pixel_panel
from melonlab.figures.trees.examples import example
from melonlab.trees.impurity import total_gini
from melonlab.trees.rules import Named

RESAMPLES, TRAINING_ROWS = 20, 400
TREE_HEIGHT = 16 + height_for(2)


@dataclass(frozen=True)
class State:
    resample: int = 2


@cache
def regrown() -> list[tuple[Named, float]]:
    """The tree of the training rows, then one for each resample, each with its test accuracy."""
    data, rng = example(*tumours()), np.random.default_rng(0)
    data = data._replace(target=data.target._replace(total=total_gini))
    training, test = np.split(rng.permutation(len(data.table.X)), [TRAINING_ROWS])
    draws = [training, *rng.choice(training, (RESAMPLES, TRAINING_ROWS))]
    trees = [data.rows(rows).grown(max_depth=2) for rows in draws]
    return [(data.named(tree), data.rows(test).accuracy(tree)) for tree in trees]


def draw(state: State) -> Scene:
    (first, before), (second, after) = regrown()[0], regrown()[state.resample]
    roots = Counter(named.question(0) for named, _ in regrown()[1:]).most_common()
    scene = Scene(
        "Two trees from the same tumours, and a count of the trees' first questions.", 390
    )
    draw_tree(pixel_panel(scene, (0, 0.5), (0, TREE_HEIGHT), "All the training rows"), first)
    draw_tree(pixel_panel(scene, (0.5, 1), (0, TREE_HEIGHT), f"Resample {state.resample}"), second)
    tally = scene.panel(
        (0, roots[0][1] + 1), (len(roots) - 0.4, -0.6), (0.2, 0.85), (TREE_HEIGHT / scene.height, 1)
    )
    tally.axes(
        f"how many of the {RESAMPLES} resamples ask about it first",
        "",
        xticks=[(count, str(count)) for count in range(roots[0][1] + 2)],
        yticks=list(enumerate(name for name, _ in roots)),
    )
    for i, (name, count) in enumerate(roots):
        colour = GREEN if name == second.question(0) else GREY
        tally.areas(rectangles(0, i - 0.35, count, i + 0.35), colour, 0.8)
    class_legend(scene, first)
    scene.legend({"this resample's first question": Marker(GREEN, "square", 5)})
    scene.caption = (
        f"The first question is about {first.question(0)} on the left, and {second.question(0)} "
        f"on the right. Test accuracy: {before:.0%} and {after:.0%}."
    )
    return scene


def resampled_trees(resample: int = 2) -> Figure[State]:
    """Draw the training rows again, and grow the tree again."""
    return Figure(State(resample), draw, [Slider("resample", "resample", 1, RESAMPLES)])
