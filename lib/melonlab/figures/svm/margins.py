"""The widest street between two classes, following points that are dragged, added and deleted."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import (
    GREEN,
    Choice,
    Figure,
    Ladder,
    Marker,
    Panel,
    Scene,
    Switch,
    counted,
)
from melonlab.figures.svm.street import (
    CLASSES,
    LOOKS,
    RING,
    STREET,
    draw_street,
    linear_values,
    plane,
)
from melonlab.svm.dual import Dual
from melonlab.svm.gram import Gram
from melonlab.svm.solving import NotSeparableError, solve

NEGATIVE = [(3.9, 2.9), (2.2, 4.4), (0.9, 3.1), (2.3, 2.4), (3.6, 1.2), (1.4, 1.3), (0.2, 4.6)]
NEGATIVE += [(2.5, 0.6), (-0.3, 1.9), (4.6, 0.5)]
POSITIVE = [(5.6, 5.0), (7.2, 2.4), (7.3, 4.3), (6.3, 6.2), (8.8, 3.2), (8.2, 5.7), (9.5, 4.7)]
POSITIVE += [(9.7, 1.9), (10.2, 6.1), (7.3, 6.5)]
POINTS, LABELS = np.array(NEGATIVE + POSITIVE), np.repeat([-1.0, 1.0], 10)
ADDS = {"class +1": 1.0, "class −1": -1.0}
MOST = 80


@dataclass(frozen=True)
class State:
    X: Matrix
    y: Vector
    beta: Vector  # the last solution, from which SMO starts
    adds: str = "class +1"
    hulls: bool = False
    C: float = np.inf


def fit(state: State) -> Dual | None:
    """The solution, or None if there is none."""
    if len(set(state.y)) < 2:
        return None
    dual = Dual(Gram(state.X), state.y, state.C, start=state.beta)
    try:
        solve(dual, tol=1e-6, max_steps=3000)
    except NotSeparableError:
        return None
    return dual


def moved(state: State, row: int, place: Vector) -> State:
    X = state.X.copy()
    X[row] = place
    return replace(state, X=X)


def removed(state: State, row: int) -> State:
    X, y, beta = (np.delete(column, row, axis=0) for column in (state.X, state.y, state.beta))
    return replace(state, X=X, y=y, beta=beta)


def added(state: State, place: Vector) -> State:
    if len(state.y) >= MOST:
        return state
    y, beta = np.append(state.y, ADDS[state.adds]), np.append(state.beta, 0)
    return replace(state, X=np.vstack([state.X, place]), y=y, beta=beta)


def hull(points: Matrix) -> Matrix:
    """The closed outline of the convex hull."""
    try:
        corners = ConvexHull(points).vertices
    except QhullError:  # the points lie on one line, which is then its own outline
        return points
    return points[np.append(corners, corners[0])]


def draw_hulls(panel: Panel, state: State) -> None:
    for label in np.unique(state.y):
        outline, colour = hull(state.X[state.y == label]), LOOKS[int(label)].colour
        panel.areas(outline, colour, 0.2)
        panel.lines(outline, colour, 1.2)


def draw_solution(scene: Scene, panel: Panel, state: State, dual: Dual) -> None:
    w = dual.beta @ state.X
    length = np.linalg.norm(w)
    if length < 1e-4:
        scene.caption = "The classes are so mixed that no direction helps: the best w is zero."
        return
    draw_street(panel, linear_values(panel, w, dual.intercept))
    support = dual.alpha > 1e-7 * dual.alpha.max()
    panel.points(state.X[support], replace(RING, size=10))
    scene.caption = (
        f"The street is {2 / length:.2f} wide. It rests on "
        f"{counted(int(support.sum()), 'support vector')}, out of {len(state.y)} points."
    )
    if np.inf > state.C:
        inside = (state.y * (state.X @ w + dual.intercept) < 1 - 1e-4).sum()
        scene.caption += f" Soft margin: {counted(inside, 'point')} in the street or beyond it."
    elif state.hulls:
        ends = [np.average(state.X, 0, dual.alpha * (state.y == label)) for label in LOOKS]
        panel.lines(np.array(ends), GREEN, 3)
        scene.legend({"shortest bridge": Marker(GREEN, "line")})


def draw(state: State) -> Scene:
    scene = Scene("Two classes of movable points, and the widest street between them.", 420)
    scene.legend({**CLASSES, "support vector": replace(RING, size=7), **STREET})
    panel, dual = plane(scene), fit(state)
    if dual:
        draw_solution(scene, panel, state, dual)
    elif len(set(state.y)) < 2:
        scene.caption = "A boundary needs points of both classes."
    else:
        scene.caption = (
            "No hard margin exists: the classes' convex hulls meet, so no line separates them. "
            "Move a point back, or lower C."
        )
    if state.hulls or not dual:
        draw_hulls(panel, state)
    scene.caption += (
        f" Click to add a point of {state.adds}; double-click a point to delete it."
        if len(state.y) < MOST
        else f" The figure is full at {MOST} points; double-click a point to delete it."
    )

    solved = replace(state, beta=dual.beta if dual else np.zeros(len(state.y)))
    panel.on_click("add a point", partial(added, solved))
    for row, (place, label) in enumerate(zip(state.X, state.y)):
        move, remove = partial(moved, solved, row), partial(removed, solved, row)
        look = replace(LOOKS[int(label)], size=5.5)
        panel.handle(f"point {row + 1}", place, look, move, remove, small=True)
    return scene


def svm_margins(C: float = np.inf, hulls: bool = False) -> Figure[State]:
    """Drag, add and delete points, and see which of them the boundary depends on."""
    controls = [
        Choice("adds", "a click adds", list(ADDS)),
        Switch("hulls", "show convex hulls"),
        Ladder("C", "C (∞ is a hard margin)", [0.01, 0.03, 0.1, 0.3, 1, 10, np.inf]),
    ]
    return Figure(State(POINTS, LABELS, np.zeros(len(LABELS)), hulls=hulls, C=C), draw, controls)
