"""Notebooks as MyST Markdown pages."""

import json
import re
from base64 import b64decode
from html import escape
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

from tools.notebooks import execute
from tools.sources import Recipe, blank

FRAMES = "application/x-melonlab-frames+json"
# Run before a chapter, so that each figure's output holds its frames and not a widget.
KEEP_FRAMES = f"""
from melonlab.figures.drawing import Figure
from melonlab.figures.drawing.live import frames_of
Figure._repr_mimebundle_ = lambda figure, **_: {{{FRAMES!r}: frames_of(figure)}}
"""
TERM = re.compile(r"\*\*([^*]+)\*\* \(([^()]*[\u4e00-\u9fff][^()]*)\)")


def prose(text: str) -> str:
    """Point links at pages, and leave the solutions' links to the exercises that now hold them."""
    text = text.replace("solutions/", "exercises/").replace("start.ipynb", "index.md")
    return re.sub(r"\.ipynb(?=[)#])", ".md", text)


def fenced(language: str, text: str) -> str:
    return f"````{language}\n{text.rstrip()}\n````"


def chapter_page(recipe: Recipe, folder: Path) -> str:
    notebook = recipe.notebook()
    notebook.cells.insert(0, nbformat.v4.new_code_cell(KEEP_FRAMES))
    execute(notebook)
    parts = []
    for cell in notebook.cells[1:]:
        if cell.cell_type == "markdown":
            parts.append(prose(cell.source))
            continue
        if not cell.source.startswith(("figures.", "quiz(", "show_source(")):
            parts.append(fenced("python", cell.source))
        for i, output in enumerate(cell.outputs):
            parts.append(_output(output, folder / f"{recipe.target.stem}-{cell.id}-{i}.png"))
    return "\n\n".join(parts)


def _output(output: NotebookNode, picture: Path) -> str:
    data = output.get("data", {})
    if FRAMES in data:
        shown = escape(json.dumps(data[FRAMES], separators=(",", ":")), quote=False)
        return fenced("{raw} html", f'<div class="figure-slot"><template>{shown}</template></div>')
    if "image/png" in data:
        picture.write_bytes(b64decode(data["image/png"]))
        return f"![The plot that the code above draws]({picture.name})"
    if "text/markdown" in data:
        return data["text/markdown"]
    if "text/html" in data:
        return fenced("{raw} html", f'<div class="table-wrapper">{data["text/html"]}</div>')
    return fenced("text", output.get("text") or data["text/plain"])


def exercise_page(recipe: Recipe) -> str:
    """The tasks, each with its solution folded away below it."""
    parts, folded = [], list[str]()

    def unfold() -> None:
        if folded:
            parts.extend(["<details><summary>Solution</summary>", *folded, "</details>"])
            folded.clear()

    for cell in jupytext.read(recipe.source, fmt="md").cells:
        tags, text = cell.metadata.get("tags", []), cell.source
        shown = prose(text) if cell.cell_type == "markdown" else fenced("python", text)
        if text.startswith("## "):
            unfold()
        if "answer" in tags:
            parts.append(fenced("python", blank(text)))
            folded.append(shown)
        elif "solution" in tags:
            folded += [] if text.startswith("# Solutions") else [shown]
        elif text.startswith("# Exercises"):
            parts += [
                text.partition("\n")[0],
                "To have your answers checked, [run the course](../index.md).",
            ]
        elif not text.startswith("check("):
            parts.append(shown)
    unfold()
    return "\n\n".join(parts)


def glossary(chapters: list[Recipe]) -> str:
    """Each term that a chapter sets in bold with its Chinese name, and the section that does."""
    rows: dict[str, str] = {}
    for recipe in chapters:
        section = ""
        for cell in recipe.notebook().cells:
            for line in cell.source.splitlines() if cell.cell_type == "markdown" else []:
                section = line[3:] if line.startswith("## ") else section
                slug = re.sub(r"[^\w\- ]", "", section.lower()).replace(" ", "-")
                page = f"chapters/{recipe.target.stem}.md#{slug}".removesuffix("#")
                link = f"[{section.partition(' ')[0] or 'opening'}]({page})"
                for term, chinese in TERM.findall(line):
                    rows.setdefault(term.lower(), f"| {term} | {chinese} | {link} |")
    head = "# Glossary (术语表)\n\n| English | 中文 | Section |\n|---|---|---|"
    return "\n".join([head, *(rows[term] for term in sorted(rows))])
