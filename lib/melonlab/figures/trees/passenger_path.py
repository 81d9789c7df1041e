"""Make up a Titanic passenger, and follow them down a C4.5 tree."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from melonlab import datasets, trees
from melonlab.figures.drawing import INK, Choice, Figure, Marker, Scene, Slider, Switch
from melonlab.figures.trees.diagram import class_legend, draw_tree, height_for, pixel_panel
from melonlab.trees.reading import encode_table
from melonlab.trees.routing import visits
from melonlab.trees.rules import Named, name_tree

COLUMNS = ["sex", "pclass", "age", "sibsp"]


@dataclass(frozen=True)
class State:
    sex: str = "male"
    pclass: int = 2
    age: int = 8
    sibsp: int = 1
    age_unknown: bool = False


@cache
def titanic_tree() -> Named:
    passengers = datasets.load("titanic")
    fate = np.where(passengers["survived"], "survived", "died")
    return name_tree(trees.C45Classifier(min_cases=10).fit(passengers[COLUMNS], fate))


def draw(state: State) -> Scene:
    named = titanic_tree()
    tree, row = named.tree, [state.sex, state.pclass, state.age, state.sibsp]
    X = encode_table([row], named.columns).X
    if state.age_unknown:
        X[0, COLUMNS.index("age")] = np.nan
    route = {int(n): w for flow in visits(tree, X) for n, w in zip(flow.nodes, flow.weights)}
    leaves = {node: weight for node, weight in route.items() if tree.is_leaf[node]}
    chance = sum(weight * tree.value[node, 1] for node, weight in leaves.items())

    height = height_for(tree.depth[-1])
    scene = Scene("A tree of the Titanic's passengers, with one passenger's path.", height)
    draw_tree(pixel_panel(scene, (0, 1), (0, height)), named, route=route)
    class_legend(scene, named)
    scene.legend({"your passenger's path": Marker(INK, "line")})
    if len(leaves) == 1:
        story = ", ".join(named.condition(node) for node in route if node)
    else:
        shares = " and ".join(f"{weight:.0%}" for weight in leaves.values())
        story = f"with no age, {shares} of the passenger reach different leaves"
    years = "unknown age" if state.age_unknown else f"age {state.age}"
    scene.caption = (
        f"{state.sex.title()}, class {state.pclass}, {years}, sibsp {state.sibsp}. "
        f"Estimated chance of survival {chance:.0%}: {story}."
    )
    return scene


def passenger_path(sex: str = "male", pclass: int = 2, age: int = 8) -> Figure[State]:
    """Compose a passenger, and see which questions the tree asks of them."""
    controls = [
        Choice("sex", "sex", ["female", "male"]),
        Choice("pclass", "class (pclass)", [1, 2, 3]),
        Slider("age", "age", 0, 80),
        Switch("age_unknown", "age unknown"),
        Slider("sibsp", "siblings and spouses (sibsp)", 0, 8),
    ]
    return Figure(State(sex, pclass, age), draw, controls)
