"""A column that names each row wins under every criterion, and predicts nothing."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from melonlab.figures.drawing import GREEN, GREY, Choice, Figure, Marker, Scene, Switch
from melonlab.figures.drawing.shapes import rectangles
from melonlab.figures.trees.diagram import class_legend, draw_tree, height_for, pixel_panel
from melonlab.figures.trees.examples import TABLES, example, textbook
from melonlab.trees import gini, score_columns
from melonlab.trees.choosing import Splits, best_of
from melonlab.trees.grouping import Level
from melonlab.trees.growing import grow
from melonlab.trees.impurity import TINY, total_gini
from melonlab.trees.reading import encode_table
from melonlab.trees.routing import predict_values
from melonlab.trees.rules import Named
from melonlab.trees.searching import score_splits

CRITERIA = ("gain", "gain ratio", "fall in Gini")
RANKING_HEIGHT = 160


@dataclass(frozen=True)
class State:
    date: bool = True
    criterion: str = "gain"
    outlook: str = "sunny"


@cache
def learn(date: bool, criterion: str) -> tuple[pd.Series, Named]:
    """The columns' scores at the root, best first, and the tree that the criterion alone grows."""
    X, y = textbook(TABLES["golf"])
    if date:
        X = X.assign(date=[f"day {i + 1}" for i in range(len(X))])
    scores, data = score_columns(X, y), example(X, y)
    scores["fall in Gini"] = gini(y) - scores["Gini index"]

    def rule(level: Level) -> Splits:
        found = score_splits(level)
        divisor = np.maximum(found.split_information, TINY) if criterion == "gain ratio" else 1
        return best_of(found.gain / divisor, found)

    target = data.target._replace(total=total_gini) if "Gini" in criterion else data.target
    return scores[criterion].sort_values(ascending=False), data.named(
        grow(data.table, target, rule)
    )


def draw(state: State) -> Scene:
    scores, named = learn(state.date, state.criterion)
    height = RANKING_HEIGHT + height_for(named.tree.depth[-1])
    scene = Scene("The golf columns ranked by a criterion, above the tree that it grows.", height)
    ranking = scene.panel(
        (0, 1.15 * scores.max()),
        (len(scores) - 0.4, -0.6),
        (0.1, 0.9),
        (0, RANKING_HEIGHT / height),
    )
    ranking.axes(f"{state.criterion} at the root", "", yticks=list(enumerate(scores.index)))
    for i, score in enumerate(scores):
        ranking.areas(rectangles(0, i - 0.35, score, i + 0.35), GREY if i else GREEN, 0.8)
        ranking.text((score, i), f"{score:.3f}", 10.5, "start", offset=(5, 0))
    draw_tree(pixel_panel(scene, (0, 1), (RANKING_HEIGHT, height)), named)
    class_legend(scene, named)
    scene.legend({"the first question": Marker(GREEN, "square", 5)})

    day = [state.outlook, "cool", "high", True, "day 15"][: len(named.columns)]
    shares = predict_values(named.tree, encode_table([day], named.columns).X)[0]
    scene.caption = f"Day 15 is {state.outlook}, cool, humid and windy. " + (
        f"No branch has its date, so the tree can only repeat the overall {shares[1]:.0%} for yes."
        if named.question(0) == "date"
        else f"The tree follows the weather, and says {named.classes[shares.argmax()]}."
    )
    return scene


def date_column(date: bool = True, criterion: str = "gain") -> Figure[State]:
    """Add the date to the golf table, rank the columns, and predict a new day."""
    controls = [
        Choice("criterion", "rank by", CRITERIA),
        Choice("outlook", "outlook on day 15", ["sunny", "overcast", "rainy"]),
        Switch("date", "include the date"),
    ]
    return Figure(State(date, criterion), draw, controls)
