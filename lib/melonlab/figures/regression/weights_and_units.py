"""The weights fitted to many samples of melons, as the units and the collinearity change."""

from dataclasses import dataclass

import numpy as np

from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import BLUE, ORANGE, Choice, Figure, Ladder, Marker, Scene, Switch
from melonlab.figures.drawing.shapes import curve, rectangles
from melonlab.figures.regression.marks import draw_line, signed
from melonlab.regression.linear import least_squares

SAMPLES, MELONS = 20, 30
NAMES = ("mass", "girth", "sugar")
UNITS = {"grams": 1000, "kilograms": 1, "standard deviations": 1 / 0.8}  # in one kilogram
DRAWS = np.random.default_rng(0).normal(size=(4, SAMPLES + 1, MELONS))


@dataclass(frozen=True)
class State:
    unit: str = "grams"
    correlation: float = 0
    ridge: bool = False


def melons(state: State) -> tuple[Matrix, Vector]:
    """Features (samples, melons, 3), standardised but for the mass, and prices."""
    mass, shape, sugar, luck = DRAWS
    girth = state.correlation * mass + np.sqrt(1 - state.correlation**2) * shape
    price = 20 + 3 * mass + girth + 0.6 * sugar + luck
    return np.stack([(4 + 0.8 * mass) * UNITS[state.unit], girth, sugar], axis=-1), price


def draw(state: State) -> Scene:
    X, price = melons(state)
    fits = [least_squares(*sample, alpha=float(state.ridge)) for sample in zip(X[1:], price[1:])]
    weights = np.array([fit.weights for fit in fits])
    error = np.mean([(fit.predict(X[0]) - price[0]) ** 2 for fit in fits])

    scene = Scene("The weights of mass, girth and sugar, fitted to 20 samples of melons.", 320)
    low, high = min(-1, weights.min() - 0.5), max(5, weights.max() + 0.5)
    places, dot = np.arange(3), Marker(BLUE, size=2.8, opacity=0.8)
    bars = scene.panel((-0.6, 2.6), (low, high), (0, 0.55))
    bars.axes("feature", "weight", list(enumerate(NAMES)))
    bars.areas(rectangles(places - 0.35, 0, places + 0.35, weights.mean(axis=0)), ORANGE, 0.5)
    draw_line(bars, 0, 0)
    spread = places + np.linspace(-0.25, 0.25, SAMPLES)[:, None]
    bars.points(curve(spread.ravel(), weights.ravel()), dot)

    pairs = scene.panel((low, high), (low, high), (0.55, 1))
    pairs.axes("weight of mass", "weight of girth").points(weights[:, :2], dot)
    scene.legend({"fit to one sample": dot, "mean": Marker(ORANGE, "square", 6, opacity=0.5)})
    mass = weights[:, 0]
    scene.caption = (
        f"With mass in {state.unit}, its weight averages {mass.mean():.3g}, and runs from "
        f"{signed(mass.min(), '.3g')} to {mass.max():.3g}. "
        f"Mean squared error on fresh melons: {error:.2f}."
    )
    return scene


def weights_and_units(
    unit: str = "grams", correlation: float = 0, ridge: bool = False
) -> Figure[State]:
    """See what the size of a weight depends on."""
    controls = [
        Choice("unit", "mass in", list(UNITS)),
        Ladder("correlation", "correlation", (0, 0.5, 0.9, 0.99, 0.999)),
        Switch("ridge", "ridge, α = 1"),
    ]
    return Figure(State(unit, correlation, ridge), draw, controls)
