import re
from dataclasses import dataclass, replace
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose

from melonlab import figures
from melonlab.figures.drawing import Figure, Marker, Scene, Slider, Steps
from melonlab.figures.drawing.figure import MAX_FRAMES
from melonlab.figures.drawing.live import LiveFigure


@dataclass(frozen=True)
class State:
    divisor: int = 1
    place: tuple = (5, 5)


def draw(state):
    scene = Scene("A dot.")
    scene.caption = f"{6 / state.divisor:g}"
    panel = scene.panel((0, 10), (0, 10))
    panel.handle("dot", state.place, Marker(), lambda to: replace(state, place=tuple(to)))
    return scene


@pytest.fixture
def live():
    return LiveFigure(Figure(State(), draw, [Slider("divisor", "divisor", 0, 3)]))


def send(live, **message):
    live.receive({"kind": "drag", "id": "x", "frame": 0, "version": live.version, **message})


def test_an_error_shows_in_the_figure_and_the_next_input_recovers(live):
    live.inputs["divisor"].value = 0
    assert "ZeroDivisionError" in live.view.shown["error"]
    assert live.inputs["divisor"].value == 1
    live.inputs["divisor"].value = 3
    assert (live.view.shown["error"], live.view.shown["frame"]["caption"]) == ("", "2")


def test_a_drag_arrives_in_data_coordinates_and_stays_in_the_panel(live):
    panel = live.figure.scene().panels[0]
    send(live, key="dot", at=panel.to_pixels((2, 7)).tolist())
    assert_allclose(live.figure.state.place, (2, 7))
    send(live, key="dot", by=[-9999, 0])
    assert_allclose(live.figure.state.place, (0, 7))


def test_an_input_for_a_vanished_target_is_still_answered(live):
    send(live, key="gone", at=[0, 0])
    assert (live.view.shown["reply_to"], live.view.shown["error"]) == ("x", "")


def test_a_long_stepper_is_thinned_and_keeps_both_ends():
    figure = Figure(State(), lambda _: Steps(5000, lambda i: Scene(str(i))))
    assert figure.frame_count == MAX_FRAMES
    assert (figure.scene(0).description, figure.scene(-1).description) == ("0", "4999")


def test_text_stays_text():
    nasty = '"><script>&'
    scene = Scene(nasty)
    scene.caption = nasty
    scene.legend({nasty: Marker()})
    panel = scene.panel((0, 1), (0, 1), title=nasty).axes(nasty, nasty)
    panel.tile(nasty, (0, 0), (9, 9), nasty, list)
    panel.on_click(nasty, list)
    assert list(ElementTree.fromstring(scene.svg()).itertext()).count(nasty) == 6


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [({"k": 0}, "from 1 to 8"), ({"k": 2.5}, "whole number"), ({"data": "x"}, "one of 'blobs'")],
)
def test_a_bad_argument_names_the_choices(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        figures.kmeans_iterations(**arguments)


def test_contours_and_regions_lie_where_the_function_says():
    panel = Scene("Rings.").panel((-3, 3), (-2, 2))
    radius = np.linalg.norm(panel.lattice(80), axis=-1)
    panel.contour(radius, 1.5)
    panel.contour(radius, 99)
    panel.region(radius, 0.5, 1, "red")
    line, nothing, ring = (
        np.array(re.findall(r"-?[\d.]+", path), dtype=float).reshape(-1, 2)
        for path in re.findall(r' d="([^"]*)"', panel.svg())
    )
    assert_allclose(np.linalg.norm(panel.to_data(line), axis=1), 1.5, atol=0.01)
    assert set(np.linalg.norm(panel.to_data(ring), axis=1).round(1)) == {0.5, 1}
    assert len(nothing) == 0
