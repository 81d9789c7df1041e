"""A linear model on powers of x or of its logarithm, with a ridge penalty."""

from dataclasses import dataclass

import numpy as np

from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import (
    BLUE,
    INK,
    ORANGE,
    Choice,
    Figure,
    Ladder,
    Marker,
    Scene,
    Slider,
)
from melonlab.figures.drawing.shapes import curve, rectangles
from melonlab.figures.regression.marks import draw_line
from melonlab.regression.linear import least_squares

LOW, HIGH = 0.5, 10
GRID = np.linspace(LOW, HIGH, 160)
BASES = {"x": np.positive, "ln x": np.log}
ALPHAS = (0, 0.0001, 0.001, 0.01, 0.1, 1, 10, 100, 1000)


def sample(count: int, seed: int) -> tuple[Vector, Vector]:
    rng = np.random.default_rng(seed)
    x = np.concatenate([[LOW, HIGH], rng.uniform(LOW, HIGH, count - 2)])
    return x, 3 + 2 * np.log(x) + rng.normal(0, 0.5, count)


TRAIN, FRESH = sample(14, 7), sample(80, 1)


@dataclass(frozen=True)
class State:
    base: str = "x"
    degree: int = 9
    alpha: float = 0


def powers(state: State, x: Vector) -> Matrix:
    """Powers of the base, after it has been rescaled to run from −1 to 1."""
    base = BASES[state.base]
    scaled = 2 * (base(x) - base(LOW)) / (base(HIGH) - base(LOW)) - 1
    return scaled[:, None] ** np.arange(1, state.degree + 1)


def draw(state: State) -> Scene:
    fit = least_squares(powers(state, TRAIN[0]), TRAIN[1], state.alpha)
    seen, unseen = (np.mean((fit.predict(powers(state, x)) - y) ** 2) for x, y in (TRAIN, FRESH))

    scene = Scene("A curve fitted to 14 points by a linear model, beside its weights.", 320)
    plot = scene.panel((0, 10.5), (-3, 11), (0, 0.62)).axes("x", "y")
    looks = {
        "fresh point": Marker(ORANGE, "triangle", 2.5, opacity=0.7),
        "training point": Marker(BLUE, size=4),
    }
    plot.lines(curve(GRID, fit.predict(powers(state, GRID))), BLUE, 2.5)
    for points, look in zip((FRESH, TRAIN), looks.values()):
        plot.points(curve(*points), look)

    largest, places = np.abs(fit.weights).max(), np.arange(1, state.degree + 1)
    reach = max(3, 1.1 * largest)
    bars = scene.panel((0.3, 9.7), (-reach, reach), (0.64, 1))
    bars.axes(f"power of {state.base}", "weight", [(k, str(k)) for k in range(1, 10)])
    bars.areas(rectangles(places - 0.35, 0, places + 0.35, fit.weights), BLUE, 0.9)
    draw_line(bars, 0, 0, INK, width=1)
    scene.legend({**looks, "fit": Marker(BLUE, "line")})
    scene.caption = (
        f"Mean squared error: {seen:.2f} on the training points, and {unseen:,.2f} on fresh ones. "
        f"The largest weight, ignoring its sign, is {largest:.3g}."
    )
    return scene


def curved_features(base: str = "x", degree: int = 9, alpha: float = 0) -> Figure[State]:
    """Bend a linear model with features, and calm it with a penalty. `base` is "x" or "ln x"."""
    controls = [
        Choice("base", "powers of", list(BASES)),
        Slider("degree", "degree", 1, 9),
        Ladder("alpha", "penalty α", ALPHAS),
    ]
    return Figure(State(base, degree, alpha), draw, controls)
