"""Bias and variance belong to a learner's many possible fits, and not to any one of them."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from melonlab.arrays import Matrix
from melonlab.evaluation import bias_variance
from melonlab.figures.drawing import BLUE, GREY, INK, ORANGE, Figure, Ladder, Marker, Scene, Slider
from melonlab.figures.drawing.shapes import curve, rectangles
from melonlab.figures.evaluation.wave import (
    DEGREES,
    GRID,
    SIZES,
    TRUTH,
    fit_all,
    training_sets,
    wave_panel,
)

FITS = 50
PARTS = {"noise (bottom)": GREY, "bias² (middle)": ORANGE, "variance (top)": BLUE}


@lru_cache(maxsize=16)
def simulate(size: int, noise: float) -> tuple[Matrix, Matrix]:
    """The fits (degrees, fits, points), and bias², variance, noise and error (degrees, 4)."""
    fits, _ = fit_all(*training_sets(FITS, size, noise, seed=0))
    # These two rows have exactly the mean and variance of endlessly many noisy labels.
    labels = np.array([TRUTH - noise, TRUTH + noise])
    return fits, np.array([bias_variance(same_degree, labels) for same_degree in fits])


@dataclass(frozen=True)
class State:
    degree: int = 1
    size: int = 30
    noise: float = 0.4


def draw(state: State) -> Scene:
    fits, table = simulate(state.size, state.noise)
    scene = Scene("Fifty fits and their mean, beside the three parts of each degree's error.")
    plot = wave_panel(scene, f"{FITS} fits of degree {state.degree}")
    plot.lines(curve(GRID, fits[state.degree]), BLUE, 0.8, opacity=0.35)
    plot.lines(curve(GRID, fits[state.degree].mean(axis=0)), ORANGE, 3)
    plot.lines(curve(GRID, TRUTH), INK, dashed=True)

    ceiling = 1.2
    bars = scene.panel((-0.6, 12.6), (0, ceiling), (0.52, 1), title="What the error is made of")
    bars.axes("degree", "mean squared error")
    levels = np.cumsum([np.zeros(len(table)), *table.T[[2, 0, 1]]], axis=0)
    for colour, low, high in zip(PARTS.values(), levels, levels[1:]):
        bars.areas(rectangles(DEGREES - 0.4, low, DEGREES + 0.4, high), colour, 0.8)
    bias, variance, noise, error = table[state.degree]
    bars.lines(rectangles(state.degree - 0.45, 0, state.degree + 0.45, error), INK, 2)
    scene.legend(
        {
            "one fit": Marker(BLUE, "line"),
            "mean fit": Marker(ORANGE, "line"),
            "the true curve": Marker(INK, "dashes"),
        }
    )
    scene.legend({name: Marker(colour, "square", 5) for name, colour in PARTS.items()})
    scene.caption = (
        f"Degree {state.degree}: bias² {bias:.3f}, variance {variance:.3f} and noise {noise:.3f} "
        f"make up the error of {error:.3f}. The least error is at degree {table[:, 3].argmin()}."
    )
    if table[:, 3].max() > ceiling:
        scene.caption += " The tallest bars are cut off."
    if variance / FITS > 0.02:
        scene.caption += f" The mean of {FITS} such wild fits is unsteady, which inflates bias²."
    return scene


def fifty_fits(degree: int = 1, size: int = 30, noise: float = 0.4) -> Figure[State]:
    """Refit a polynomial on fifty training sets, and split its error into three parts."""
    controls = [
        Slider("degree", "degree", 0, 12),
        Ladder("size", "training points", SIZES),
        Slider("noise", "noise σ", 0, 0.8, 0.1),
    ]
    return Figure(State(degree, size, noise), draw, controls)
