"""Real JupyterLab in Chromium. Set SCREENSHOTS to a folder to keep a picture of each figure."""

import os
import re
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from melonlab.course import CHAPTERS
from melonlab.grading.question import questions_of
from tests.grading.submissions import graded
from tests.helpers import notebook
from tools.lab import find_chromium, jupyter_lab

pytestmark = pytest.mark.skipif(
    not find_chromium(), reason="needs Chromium: sudo apt-get install chromium (or set CHROMIUM)"
)
expect.set_options(timeout=90_000)

MISPLACED_TEXT = """svg => {
  const frame = svg.getBoundingClientRect();
  const texts = [...svg.querySelectorAll('text')].filter(text => text.textContent)
    .map(text => [text.textContent, text.getBoundingClientRect()]);
  const clipped = texts.filter(([, r]) => r.left < frame.left - 1 || r.right > frame.right + 1
    || r.top < frame.top - 1 || r.bottom > frame.bottom + 1).map(([words]) => words);
  const overlapping = texts.flatMap(([words, a], i) => texts.slice(0, i).filter(([, b]) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2).map(([other]) => [words, other]));
  return [...clipped, ...overlapping];
}"""


@pytest.fixture
def lab(tmp_path):
    with jupyter_lab(tmp_path) as running:
        yield running


def run(lab, tmp_path, book):
    nbformat.write(book, tmp_path / "book.ipynb")
    lab.open("book.ipynb")
    lab.run_all()


def changes(lab, figure, action):
    picture = figure.locator(".picture")
    before = picture.inner_html()
    action()
    lab.page.wait_for_function(
        "([node, old]) => node.innerHTML !== old", arg=[picture.element_handle(), before]
    )
    assert "could not be drawn" not in figure.locator(".notice").inner_text()


def move_everything(lab, figure):
    """Use one input of each kind that the figure has, and say how many kinds that was."""
    first, moves = figure.locator(".picture").inner_html(), []
    if (handle := figure.locator("[data-drag]").first).count():
        moves += [lambda: lab.drag(handle, 30, -25), lambda: handle.press("Shift+ArrowDown")]
    if (point := figure.locator("[data-remove]").last).count():
        moves += [point.dblclick, lambda: point.press("Delete")]
    if (tile := figure.locator("g[role=button]").first).count():
        moves += [tile.click, lambda: tile.press("Enter")]
    if (slider := figure.locator(".noUi-handle").first).count():
        at_top = slider.get_attribute("aria-valuenow") == slider.get_attribute("aria-valuemax")
        moves.append(lambda: slider.press("ArrowLeft" if at_top else "ArrowRight"))
    if (menu := figure.locator("select").first).count():
        other = (menu.evaluate("m => m.selectedIndex") + 1) % menu.locator("option").count()
        moves.append(lambda: menu.select_option(index=other))
    if (switch := figure.locator("[type=checkbox]").first).count():
        moves.append(switch.click)
    if (scrubber := figure.locator(".player input")).is_visible():
        moves.append(
            lambda: scrubber.press("ArrowRight" if scrubber.input_value() == "0" else "ArrowLeft")
        )
    for move in moves:
        changes(lab, figure, move)
        figure.get_by_role("button", name="Reset").click()
        lab.page.wait_for_function(
            "([node, old]) => node.innerHTML === old",
            arg=[figure.locator(".picture").element_handle(), first],
        )
    return len(moves)


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.topic)
def test_a_chapter_comes_alive_and_reopens_without_errors(lab, tmp_path, chapter):
    book, page = notebook("chapters", chapter), lab.page
    names = [m[1] for cell in book.cells if (m := re.match(r"figures\.(\w+)", cell.source))]
    run(lab, tmp_path, book)
    figures = page.locator(".jp-OutputArea-output:has(.melonlab-figure svg)")
    expect(figures).to_have_count(len(names))
    expect(page.locator(".melonlab-quiz")).to_have_count(len(questions_of(chapter)))

    for name, figure in zip(names, figures.all()):
        if folder := os.environ.get("SCREENSHOTS"):
            figure.screenshot(path=Path(folder, f"{name}.png"))
        assert figure.locator(".picture > svg").evaluate(MISPLACED_TEXT) == [], name
        assert move_everything(lab, figure) > 0, name

    question, quiz = questions_of(chapter)[0], page.locator(".melonlab-quiz").first
    quiz.get_by_role("radio").nth(1).check()
    expect(quiz.get_by_role("status")).to_contain_text(question.options[1].why)
    assert page.locator("mjx-container").count() > 20
    assert page.locator("mjx-merror").count() == 0
    assert "$" not in "".join(page.locator(".jp-MarkdownOutput").all_text_contents())

    lab.command("docmanager:save")
    lab.shut_down_kernels()
    lab.open("book.ipynb")
    expect(page.locator(".jp-OutputArea-output details").first).to_be_visible()
    assert page.locator(".jp-RenderedImage img").count() >= len(names)
    assert not re.search("model not found|Loading widget", page.inner_text(".jp-Notebook"))
    assert "widget-view" not in (tmp_path / "book.ipynb").read_text(encoding="utf-8")


def test_a_stepper_plays_with_the_kernel_gone_and_nothing_leaves_the_machine(lab, tmp_path):
    requests = []
    lab.page.on("request", lambda request: requests.append(request.url))
    cell = nbformat.v4.new_code_cell("from melonlab import figures\nfigures.kmeans_iterations()")
    metadata = notebook("chapters", CHAPTERS[0]).metadata
    run(lab, tmp_path, nbformat.v4.new_notebook(cells=[cell], metadata=metadata))
    figure = lab.page.locator(".melonlab-figure")
    figure.get_by_role("button", name="Step").press("Enter")
    expect(figure.locator(".spoken")).to_contain_text("Round 1, assign")
    with lab.page.expect_response(
        lambda response: response.request.method == "PUT" and "/contents/" in response.url
    ):
        figure.locator("[data-drag]").first.press("Control+s")
    lab.shut_down_kernels()
    figure.get_by_role("button", name="Play").click()
    expect(figure.locator(".spoken")).to_contain_text("converged")
    assert len(requests) > 10
    assert "Jupyter news" not in lab.page.inner_text("body")
    assert [url for url in requests if not url.startswith((lab.url, "blob:", "data:"))] == []


def test_answering_wrongly_then_rightly_earns_the_mark(lab, tmp_path):
    run(lab, tmp_path, notebook("exercises", CHAPTERS[0]))
    page = lab.page
    expect(page.get_by_text("box_accuracies: not started")).to_be_attached()
    editor = page.locator(".jp-CodeCell .cm-content", has_text="def table_rule")
    for formula, verdict in [
        ("2*x1 + 2*x2 + 0.5", "tells them apart"),
        ("2*x1 + x2**2 + 0.5", "✓ table_rule"),
    ]:
        editor.fill(f"def table_rule(x1, x2): return {formula}")
        lab.run_all()
        expect(page.get_by_text(verdict)).to_be_attached()
    lab.command("docmanager:save")
    assert [
        mark.name for mark in graded(nbformat.read(tmp_path / "book.ipynb", 4)).marks if mark.score
    ] == ["table_rule"]
