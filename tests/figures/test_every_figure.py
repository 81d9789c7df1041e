import re
from functools import partial
from xml.etree import ElementTree

import pytest
from matplotlib.ft2font import FT2Font

from melonlab.figures.drawing.figure import MAX_FRAMES
from melonlab.figures.drawing.lettering import FONTS
from tools import exploring

FIGURES = exploring.all_figures()
GLYPHS = {chr(code) for code in FT2Font(str(FONTS / "DejaVuSans.ttf")).get_charmap()}


@pytest.fixture(params=FIGURES)
def figure(request):
    return FIGURES[request.param]()


def assert_sound(figure):
    assert 1 <= figure.frame_count <= MAX_FRAMES
    for frame in {0, figure.frame_count // 2, figure.frame_count - 1}:
        scene = figure.scene(frame)
        svg = scene.svg()
        assert scene.description and scene.caption
        assert not re.search(r"(?<![a-z])(nan|inf)(?![a-z])", svg)
        assert set("".join(ElementTree.fromstring(svg).itertext())) <= GLYPHS


@pytest.mark.parametrize(
    "moves",
    [
        exploring.control_moves,
        exploring.corner_moves,
        exploring.pile_up_moves,
        partial(exploring.random_moves, count=60),
    ],
    ids=["ranges", "corners", "piled up", "random"],
)
def test_no_input_breaks_it_and_reset_undoes_it_all(figure, moves):
    first = figure.scene().svg()
    for move in moves(figure):
        move()
        assert_sound(figure)
    figure.press("Reset")
    assert figure.scene().svg() == first


def test_every_control_changes_the_picture(figure):
    for control in figure.controls:
        figure.press("Reset")
        pictures = set()
        for value in (control.settings()[0], control.settings()[-1]):
            figure.set(control.field, value)
            pictures.add(figure.scene().svg())
        assert len(pictures) == 2, control.label


def test_the_output_holds_a_widget_a_picture_and_words(figure):
    data, metadata = figure._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert figure.png().startswith(b"\x89PNG")
    assert metadata["image/png"]["alt"] == data["text/plain"]


def test_it_fits_a_laptop_screen(figure):
    *_, height = ElementTree.fromstring(figure.scene().svg()).get("viewBox").split()
    assert float(height) <= 580
