import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from melonlab import figures
from melonlab.course import CHAPTERS
from tests.helpers import notebook
from tools.notebooks import execute, is_current
from tools.sources import recipes

RUN = [r for r in recipes() if r.target.parent.name in ("chapters", "solutions")]
DECIMAL = re.compile(r"(?<![\d.])\d+\.\d+(?!\d|\.\d)")


@pytest.fixture(params=RUN, ids=lambda recipe: recipe.name)
def built(request):
    """The notebook with its outputs. If a learner has worked in it, a fresh build stands in."""
    if is_current(request.param):
        return nbformat.read(request.param.target, as_version=4)
    book = request.param.notebook()
    execute(book)
    return book


def test_nbval_reproduces_every_output(built, tmp_path):
    nbformat.write(built, tmp_path / "book.ipynb")
    options = "-q --nbval-lax --nbval-current-env --nbval-cell-timeout=60 book.ipynb"
    # A kernel can lose its port to another process as it starts. No cell has run by then.
    for _ in range(2):
        run = subprocess.run(
            [sys.executable, "-m", "pytest", *options.split()],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        if "Failure starting kernel" not in run.stdout:
            break
    assert run.returncode == 0, run.stdout
    assert f"{sum(cell.cell_type == 'code' for cell in built.cells)} passed" in run.stdout


def test_it_reads_well_unexecuted_and_quotes_only_numbers_that_it_computes(built):
    assert "widgets" not in built.metadata
    computed, prose = [], []
    for cell in built.cells:
        if cell.cell_type == "markdown":
            prose.append(
                re.sub(
                    r"(?i)(sections?|exercise|##) [\d.]+( to [\d.]+)?(, [\d.]+ to [\d.]+)?",
                    "",
                    cell.source,
                )
            )
            continue
        kinds = {kind for output in cell.outputs for kind in output.get("data", {})}
        assert not any("widget" in kind or "svg" in kind for kind in kinds)
        assert "image/png" in kinds or not cell.source.startswith("figures.")
        texts = [out.get("text") or out.data.get("text/plain", "") for out in cell.outputs]
        computed += DECIMAL.findall(" ".join([cell.source, *texts]))
    for quoted in DECIMAL.findall(" ".join(prose)):
        digits = len(quoted.partition(".")[2])
        if digits > 1 and "Solutions" not in built.cells[0].source:
            assert any(abs(float(c) - float(quoted)) <= 0.5 / 10**digits for c in computed), quoted


def test_every_figure_stands_between_a_question_and_a_comment():
    shown = set()
    for chapter in CHAPTERS:
        cells = notebook("chapters", chapter).cells
        for before, cell, after in zip(cells, cells[1:], cells[2:]):
            if match := re.match(r"figures\.(\w+)\(", cell.source):
                shown.add(match[1])
                assert re.search(r"\*\*Predict\.\*\*[^\n]*\?[^\n]*$", before.source), match[1]
                assert after.cell_type == "markdown" and not after.source.startswith("#"), match[1]
    assert shown == set(figures.__all__)


def test_links_lead_somewhere():
    root = recipes()[0].source.parents[2]
    pages = [
        (r.target, "\n".join(c.source for c in r.notebook().cells if c.cell_type == "markdown"))
        for r in recipes()
    ]
    pages += [
        (p, p.read_text(encoding="utf-8")) for p in [*root.glob("*.md"), *root.glob("docs/*.md")]
    ]
    links = [
        (page, link)
        for page, text in pages
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", text)
    ]
    assert len(links) > 15
    built = {recipe.target for recipe in recipes()}  # a learner may have moved one away
    targets = {Path(page.parent, link).resolve() for page, link in links}
    assert [target for target in targets - built if not target.exists()] == []
