"""Turn the jupytext Markdown sources into notebooks with no outputs.

Tags on the cells of solutions/src/ say what goes where:

    answer    in both; in the exercises, each function keeps only its signature and docstring
    solution  only in the solutions
    exercise  only in the exercises

A code cell tagged `timed` prints measured times, so nbval does not compare its output.
"""

import ast
from dataclasses import dataclass
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

ROOT = Path(__file__).parent.parent
BLANK = "    raise NotImplementedError  # replace this line with your code"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


@dataclass(frozen=True)
class Recipe:
    source: Path
    target: Path

    @property
    def is_exercise(self) -> bool:
        return self.target.parent.name == "exercises"

    @property
    def name(self) -> str:
        return (
            f"{self.target.parent.name}/{self.target.name}"
            if self.source.stem != "start"
            else self.target.name
        )

    def notebook(self) -> NotebookNode:
        cells = []
        for number, cell in enumerate(jupytext.read(self.source, fmt="md").cells):
            tags, text = cell.metadata.get("tags", []), cell.source.strip("\n")
            if ("solution" if self.is_exercise else "exercise") in tags:
                continue
            if cell.cell_type == "markdown":
                cells.append(nbformat.v4.new_markdown_cell(text, id=f"cell-{number}"))
                continue
            if self.is_exercise and "answer" in tags:
                text = blank(text)
            cells.append(nbformat.v4.new_code_cell(text, id=f"cell-{number}"))
            if not self.is_exercise and "timed" not in tags:
                cells[-1].metadata.tags = ["nbval-check-output"]
        return nbformat.v4.new_notebook(cells=cells, metadata=nbformat.from_dict(METADATA))


def recipes(root: Path = ROOT) -> list[Recipe]:
    found = []
    for source in sorted(root.glob("chapters/src/*.md")):
        folder = root if source.stem == "start" else root / "chapters"
        found.append(Recipe(source, folder / f"{source.stem}.ipynb"))
    for source in sorted(root.glob("solutions/src/*.md")):
        for folder_name in ("solutions", "exercises"):
            found.append(Recipe(source, root / folder_name / f"{source.stem}.ipynb"))
    return found


def blank(code: str) -> str:
    """Replace everything after each function's docstring."""
    lines = code.split("\n")
    for node in reversed(ast.parse(code).body):
        if isinstance(node, ast.FunctionDef):
            if ast.get_docstring(node) is None:
                raise ValueError(f"The answer {node.name} needs a docstring.")
            lines[node.body[0].end_lineno : node.end_lineno] = [BLANK]
    return "\n".join(lines)
