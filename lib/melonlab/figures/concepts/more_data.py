"""More data cures a noisy fit, and does nothing for a test set from somewhere else."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import BLUE, GREY, INK, ORANGE, Figure, Ladder, Marker, Scene, Slider
from melonlab.figures.drawing.shapes import curve

SIZES = [3, 5, 10, 30, 100, 300, 1000, 3000]
REPEATS = 200
YOUNGEST, OLDEST = 10, 30  # days, among the training melons
NOISE = 0.8
DRAWN = 300
LOWEST, HIGHEST = np.log10([0.3, 100])


def sugar(age: Vector) -> Vector:
    """A made-up truth: sugar rises with age, then levels off."""
    return 12 / (1 + np.exp(-(age - 20) / 6))


def sample(shape: tuple[int, ...], shift: float, seed: int) -> tuple[Matrix, Matrix]:
    ages, noise = (np.random.default_rng([seed, stream]) for stream in range(2))
    age = ages.uniform(YOUNGEST, OLDEST, shape) + shift
    return age, sugar(age) + noise.normal(0, NOISE, shape)


@cache
def fitted_lines() -> Matrix:
    """The intercept and slope (2, sizes, repeats) of the least-squares line for each sample."""
    ages, sugars = sample((REPEATS, SIZES[-1]), shift=0, seed=1)
    lines = []
    for size in SIZES:
        x, y = ages[:, :size], sugars[:, :size]
        centred = x - x.mean(axis=1, keepdims=True)
        slope = (centred * y).sum(axis=1) / (centred**2).sum(axis=1)
        lines.append((y.mean(axis=1) - slope * x.mean(axis=1), slope))
    return np.array(lines).transpose(1, 0, 2)


@cache
def typical_errors(shift: float) -> Vector:
    """For each size, the median over the repeats of the mean squared error on new melons."""
    age = np.linspace(YOUNGEST, OLDEST, 41) + shift
    intercept, slope = fitted_lines()[..., None]
    return np.median(((intercept + slope * age - sugar(age)) ** 2).mean(axis=2), axis=1) + NOISE**2


@dataclass(frozen=True)
class State:
    size: int = 30
    shift: int = 15


def draw(state: State) -> Scene:
    which = SIZES.index(state.size)
    train, test = Marker(BLUE, size=3, opacity=0.7), Marker(ORANGE, "triangle", 3)
    scene = Scene("A line fitted to young melons, beside its error as the training set grows.")
    plot = scene.panel((5, 55), (0, 22), (0, 0.52), title="One training set, and its line")
    plot.axes("age (days)", "sugar (%)")
    plot.points(curve(*sample((min(state.size, DRAWN),), shift=0, seed=1)), train)
    plot.points(curve(*sample((40,), state.shift, seed=2)), test)
    ages = np.linspace(5, 55, 51)
    intercept, slope = fitted_lines()[:, which, 0]
    plot.lines(curve(ages, sugar(ages)), INK, dashed=True)
    plot.lines(curve(ages, intercept + slope * ages), BLUE, 2.5)

    errors = scene.panel(
        (0.3, 3.65), (LOWEST, HIGHEST), (0.52, 1), title="Typical error on new melons"
    )
    errors.axes(
        "training melons (log scale)",
        "mean squared error (log scale)",
        xticks=[(np.log10(n), str(n)) for n in (3, 10, 100, 1000)],
        yticks=[(np.log10(e), str(e)) for e in (1, 3, 10, 30, 100)],
    )
    errors.lines(curve(np.log10(state.size), [LOWEST, HIGHEST]), GREY, 1)
    for shift, look in [(0, train), (state.shift, test)]:
        points = np.log10(curve(SIZES, typical_errors(shift)))
        errors.lines(points, look.colour, 2)
        errors.points(points, look)
    scene.legend(
        {
            "ages as in training": train,
            "test ages": test,
            "fitted line": Marker(BLUE, "line"),
            "the true curve": Marker(INK, "dashes"),
        }
    )
    scene.caption = (
        f"With {state.size:,} training melons, the typical error is {typical_errors(0)[which]:.2f} "
        f"on melons of the same ages, and {typical_errors(state.shift)[which]:.2f} on melons "
        f"{state.shift} days older. Noise alone gives {NOISE**2:.2f}."
    )
    if state.size > DRAWN:
        scene.caption += f" Only {DRAWN} melons are drawn."
    return scene


def more_data(size: int = 30, shift: int = 15) -> Figure[State]:
    """Grow the training set, and move the test melons away from it."""
    controls = [Ladder("size", "training melons", SIZES), Slider("shift", "shift (days)", 0, 24)]
    return Figure(State(size, shift), draw, controls)
