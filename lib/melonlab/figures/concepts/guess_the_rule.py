"""Fit a rule to a small table by hand, then meet rows that you have not seen."""

from dataclasses import dataclass

import numpy as np

from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import (
    BLUE,
    GREY,
    ORANGE,
    Choice,
    Figure,
    Marker,
    Scene,
    Slider,
    Switch,
)
from melonlab.figures.drawing.shapes import curve

SEEN = 4
RAISED = str.maketrans("0123456789.", "⁰¹²³⁴⁵⁶⁷⁸⁹˙")
SEEN_LOOK, NEW_LOOK = Marker(BLUE, size=5), Marker(ORANGE, "triangle", 5)


@dataclass(frozen=True)
class State:
    table: str = "A"
    a: float = 1
    p: float = 1
    b: float = 0
    q: float = 1
    c: float = 0
    reveal: bool = False

    def rule(self, X: Matrix) -> Vector:
        return self.a * X[:, 0] ** self.p + self.b * X[:, 1] ** self.q + self.c


# The rows of each table, and its rule. In the first four rows of B, x₁ happens to equal x₂².
TABLES = {
    "A": ([(1, 3), (2, 1), (4, 2), (7, 0), (3, 4), (6, 3), (9, 1)], State(c=1.5)),
    "B": ([(0, 0), (1, 1), (4, 2), (9, 3), (7, 1), (2, 3), (5, 4)], State(a=0, b=1, q=2, c=1.5)),
    "C": ([(0, 0), (0, 3), (4, 0), (1, 2), (4, 3), (9, 1), (2, 4)], State(p=1.5, b=1, q=2, c=1)),
}


def draw(state: State) -> Scene:
    rows, truth = TABLES[state.table]
    X = np.array(rows if state.reveal else rows[:SEEN], dtype=float)
    y, guess = truth.rule(X), state.rule(X)
    right = np.isclose(y, guess)

    scene = Scene("A table of x₁, x₂ and y, beside a plot of your rule's values against y.", 290)
    p, q = (f"{power:g}".translate(RAISED) for power in (state.p, state.q))
    formula = f"y = {state.a:g}·x₁{p} + {state.b:g}·x₂{q} + {state.c:g}"
    table = scene.panel((0, 5.6), (8.3, 0), (0, 0.52), title=f"Your rule: {formula}", bare=True)
    for column, heading in enumerate(["x₁", "x₂", "y", "your rule"]):
        table.text((1.2 + column * 1.2, 0.6), heading, anchor="end", bold=True)
    table.lines([(0, 1.05), (5.6, 1.05)], GREY, 1)
    for i, values in enumerate(np.column_stack([X, y, guess])):
        table.points((0.3, 1.6 + i), SEEN_LOOK if i < SEEN else NEW_LOOK)
        for column, value in enumerate(values):
            table.text((1.2 + column * 1.2, 1.6 + i), f"{round(value, 2):g}", anchor="end")
        table.text((5.2, 1.6 + i), "✓" if right[i] else "✗")

    top = 1.15 * max(y.max(), guess.max())
    plot = scene.panel((-0.03 * top, top), (-0.03 * top, top), (0.54, 1))
    plot.axes("y in the table", "y by your rule").lines([(0, 0), (top, top)], GREY, dashed=True)
    plot.points(curve(y, guess)[:SEEN], SEEN_LOOK)
    plot.points(curve(y, guess)[SEEN:], NEW_LOOK)
    scene.legend(
        {"row you have seen": SEEN_LOOK, "new row": NEW_LOOK, "exact": Marker(GREY, "dashes")}
    )
    scene.caption = f"Your rule gets {right[:SEEN].sum()} of the {SEEN} seen rows right"
    if state.reveal:
        scene.caption += f", and {right[SEEN:].sum()} of the {len(rows) - SEEN} new ones."
    else:
        scene.caption += ". Now reveal the new rows." if right.all() else "."
    return scene


def guess_the_rule(table: str = "A") -> Figure[State]:
    """Set y = a·x₁^p + b·x₂^q + c by hand."""
    controls = [
        Slider("a", "weight a", 0, 2, 0.5),
        Slider("p", "power p", 0.5, 2, 0.5),
        Slider("c", "constant c", 0, 3, 0.5),
        Slider("b", "weight b", 0, 2, 0.5),
        Slider("q", "power q", 0.5, 2, 0.5),
        Choice("table", "table", list(TABLES), clears=("reveal",)),
        Switch("reveal", "reveal new rows"),
    ]
    return Figure(State(table), draw, controls)
