"""Boston's prices from columns that the reader picks, judged on districts that were held out."""

from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from melonlab import datasets
from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import BLUE, GREY, ORANGE, Figure, Marker, Scene, Slider, counted
from melonlab.figures.drawing.shapes import curve
from melonlab.figures.regression.marks import draw_line, signed
from melonlab.regression.linear import least_squares

COLUMNS = (
    "RM", "LSTAT", "PTRATIO", "CRIM", "NOX", "DIS", "CHAS", "TAX", "RAD", "AGE", "INDUS", "ZN",
)  # fmt: skip
MOST_NOISE = 200
HALVES = {
    "training": (slice(0, 253), Marker(BLUE, size=2.2, opacity=0.6)),
    "held out": (slice(253, None), Marker(ORANGE, "triangle", 2.2, opacity=0.7)),
}


@dataclass(frozen=True)
class State:
    chosen: frozenset[str] = frozenset({"RM"})
    noise: int = 0


@cache
def districts() -> tuple[Matrix, Vector]:
    """In shuffled order: the real columns followed by the random ones, and the prices."""
    rng = np.random.default_rng(0)
    table = datasets.load("boston_housing")
    table = table.iloc[rng.permutation(len(table))]
    noise = rng.normal(size=(len(table), MOST_NOISE))
    return np.hstack([table[list(COLUMNS)], noise]), table["MEDV"].to_numpy()


def predictions(state: State) -> Vector:
    table, price = districts()
    wanted = [name in state.chosen for name in COLUMNS] + list(np.arange(MOST_NOISE) < state.noise)
    X, (train, _) = table[:, wanted], HALVES["training"]
    return least_squares(X[train], price[train]).predict(X)


def draw(state: State) -> Scene:
    price, predicted = districts()[1], predictions(state)
    residuals = price - predicted
    scene = Scene("Columns to choose from, the fit to Boston's prices, and its residuals.", 360)
    menu = scene.panel((-0.5, len(COLUMNS) - 0.5), (-1, 1), down=(0, 0.1), bare=True)
    for i, name in enumerate(COLUMNS):
        on = name in state.chosen
        toggle = partial(replace, state, chosen=state.chosen ^ {name})
        menu.tile(name, (i, 0), (58, 24), name, toggle, BLUE if on else None, ringed=on)

    span, label = (min(-5, predicted.min() - 2), max(55, predicted.max() + 2)), "predicted price"
    reach = max(30, np.abs(residuals).max() + 2)
    fit = scene.panel(span, (0, 55), (0, 0.5), (0.1, 1)).axes(label, "price (thousands of dollars)")
    misses = scene.panel(span, (-reach, reach), (0.5, 1), (0.1, 1)).axes(label, "residual")
    draw_line(fit, 0, 1, dashed=True)
    draw_line(misses, 0, 0, dashed=True)
    scene.caption = (
        f"{counted(len(state.chosen), 'real column')} and {state.noise} of noise."
        if state.chosen or state.noise
        else "With no columns, the model predicts the training mean."
    )
    for name, (rows, look) in HALVES.items():
        fit.points(curve(predicted[rows], price[rows]), look)
        misses.points(curve(predicted[rows], residuals[rows]), look)
        error = np.mean(residuals[rows] ** 2)
        score = signed(1 - error / price[rows].var())
        scene.caption += f" {name.capitalize()}: R² {score}, RMSE {np.sqrt(error):.1f}."
        scene.legend({name: replace(look, size=4)})
    scene.legend({"perfect prediction": Marker(GREY, "dashes")})
    return scene


def housing_columns(noise: int = 0) -> Figure[State]:
    """Click columns in and out of a model of Boston's prices, and add columns of noise."""
    return Figure(State(noise=noise), draw, [Slider("noise", "noise columns", 0, MOST_NOISE, 10)])
