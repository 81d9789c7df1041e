import nbformat
import pytest

from melonlab.saving import WIDGET, before_save
from tools.notebooks import build, is_current
from tools.sources import Recipe

SOURCE = '''# Title

```python tags=["answer"]
def double(x):
    """Twice x."""
    secret = 2
    return secret * x
```

```python tags=["solution"]
double(21)
```
'''


@pytest.fixture
def recipe(tmp_path):
    (tmp_path / "source.md").write_text(SOURCE)
    return lambda folder: Recipe(tmp_path / "source.md", tmp_path / folder / "book.ipynb")


def test_a_rebuild_changes_nothing_and_a_changed_source_is_noticed(recipe):
    solution = recipe("solutions")
    assert build(solution) and is_current(solution)
    first = solution.target.read_text()
    assert '"42"' in first
    assert build(solution) and solution.target.read_text() == first
    solution.source.write_text(SOURCE.replace("21", "22"))
    assert not is_current(solution)


def test_the_blank_keeps_no_trace_of_the_answer(recipe):
    build(recipe("exercises"))
    text = recipe("exercises").target.read_text()
    assert "Twice x." in text and "NotImplementedError" in text
    assert "secret" not in text and "double(21)" not in text


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("raise NotImplementedError", "return 2 * x"),
        lambda text: text.replace("# Title", "# My notes"),
        lambda text: text.replace('"melonlab"', '"lost"'),
        lambda text: text[:200],
    ],
)
def test_a_learners_work_is_never_overwritten(recipe, edit):
    exercise = recipe("exercises")
    build(exercise)
    work = edit(exercise.target.read_text())
    exercise.target.write_text(work)
    assert not build(exercise)
    assert exercise.target.read_text() == work


def test_a_cell_that_warns_fails_the_build(recipe):
    solution = recipe("solutions")
    solution.source.write_text(SOURCE.replace("double(21)", "import warnings; warnings.warn('hm')"))
    with pytest.raises(RuntimeError, match="This cell warns"):
        build(solution)


def test_saving_drops_our_widgets_and_leaves_the_learners():
    outputs = [
        nbformat.v4.new_output("display_data", {WIDGET: {}, "image/png": "AA=="}, metadata=metadata)
        for metadata in ({"melonlab": "figure"}, {})
    ]
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=outputs)])
    before_save(model={"type": "notebook", "content": book}, path="a.ipynb")
    before_save(model={"type": "file", "content": "text"}, path="a.txt")
    assert [set(out.data) for out in book.cells[0].outputs] == [
        {"image/png"},
        {WIDGET, "image/png"},
    ]
