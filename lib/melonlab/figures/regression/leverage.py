"""One outlier, and how far it can turn a least-squares line."""

from dataclasses import dataclass

import numpy as np

from melonlab.figures.drawing import BLUE, GREY, INK, ORANGE, Figure, Marker, Scene
from melonlab.figures.drawing.shapes import curve, segments
from melonlab.figures.regression.marks import draw_line, signed
from melonlab.regression.linear import least_squares

X = np.linspace(3, 9, 12)
Y = 2 + 0.5 * X + np.random.default_rng(1).normal(0, 0.35, len(X))
CLEAN = least_squares(X[:, None], Y)
OUTLIER = Marker(ORANGE, "star", 6)


@dataclass(frozen=True)
class State:
    outlier: tuple[float, float] = (6, 0.7)


def draw(state: State) -> Scene:
    x, y = np.vstack([curve(X, Y), state.outlier]).T
    fit = least_squares(x[:, None], y)
    fitted = fit.predict(x[:, None])
    sizes = np.abs(y - fitted)

    scene = Scene("Twelve points, an outlier to drag, and lines with and without it.", 320)
    plot = scene.panel((0, 20), (0, 13)).axes("x", "y")
    draw_line(plot, CLEAN.bias, CLEAN.weights[0], dashed=True)
    draw_line(plot, fit.bias, fit.weights[0], BLUE, width=2.5)
    plot.lines(segments(curve(x, y), curve(x, fitted)), ORANGE)
    plot.points(curve(X, Y), Marker(INK))
    plot.handle("outlier", state.outlier, OUTLIER, lambda to: State((to[0], to[1])))
    scene.legend(
        {
            "outlier": OUTLIER,
            "fit with it": Marker(BLUE, "line"),
            "fit without it": Marker(GREY, "dashes"),
            "residual": Marker(ORANGE, "line"),
        }
    )
    scene.caption = (
        f"The slope is {signed(fit.weights[0])} with the outlier, and {CLEAN.weights[0]:.2f} "
        f"without it. The outlier lies {sizes[-1]:.1f} from the fitted line; the worst of the "
        f"other points lies {sizes[:-1].max():.1f} from it."
    )
    return scene


def leverage() -> Figure[State]:
    """Drag an outlier at the centre of x, and then at its edge."""
    return Figure(State(), draw)
