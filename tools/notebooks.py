"""Build the notebooks from their sources, or with --check say whether they match."""

import argparse
import json
import os
import sys
import tempfile

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

from melonlab.files import digest, replace_file
from melonlab.saving import drop_widgets
from tools.sources import Recipe, recipes

CELL_SECONDS = 60


def stamp(notebook: NotebookNode) -> dict[str, str]:
    """Digests of the cells' text and of their outputs. A build stores them in the notebook."""
    parts = {
        "cells": [(cell.cell_type, cell.source) for cell in notebook.cells],
        "outputs": [cell.get("outputs") for cell in notebook.cells],
    }
    return {
        name: digest(json.dumps(part, sort_keys=True).encode())[:16] for name, part in parts.items()
    }


def changes(recipe: Recipe) -> set[str]:
    """Which of "cells" and "outputs" differ from what the last build wrote."""
    try:
        notebook = nbformat.read(recipe.target, as_version=4)
        built = notebook.metadata.get("melonlab", {})
        return {part for part, now in stamp(notebook).items() if built.get(part) != now}
    except (OSError, ValueError, AttributeError, nbformat.ValidationError):
        return {"cells", "outputs"}


def is_current(recipe: Recipe) -> bool:
    """Is the notebook just what its source builds?"""
    if changes(recipe):
        return False
    cells = [nbformat.read(recipe.target, as_version=4).cells, recipe.notebook().cells]
    stored, fresh = ([(c.id, c.source, c.metadata) for c in side] for side in cells)
    return stored == fresh


def execute(notebook: NotebookNode) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # Kernels that start side by side can take each other's ports, but not each other's files.
        sockets = {"transport": "ipc", "ip": f"{folder}/kernel"} if os.name == "posix" else {}
        NotebookClient(
            notebook,
            config=Config(KernelManager=sockets),
            timeout=CELL_SECONDS,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
        ).execute(cwd=folder)
    drop_widgets(notebook)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise RuntimeError(f"This cell warns:\n{cell.source}\n\n{output.text}")


def build(recipe: Recipe) -> bool:
    """Write the notebook, unless someone has edited its cells."""
    notebook = recipe.notebook()
    metadata = dict(notebook.metadata)
    if not recipe.is_exercise and any(cell.cell_type == "code" for cell in notebook.cells):
        execute(notebook)
    # Asked only now, because an autosave may have landed while the cells ran.
    if recipe.target.exists() and "cells" in changes(recipe):
        return False
    notebook.metadata = nbformat.from_dict({**metadata, "melonlab": stamp(notebook)})
    recipe.target.parent.mkdir(exist_ok=True)
    replace_file(recipe.target, f"{nbformat.writes(notebook)}\n".encode())
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="part of a path, such as chapters/05")
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    chosen = [recipe for recipe in recipes() if arguments.only in recipe.name]
    if not chosen:
        parser.error(f"no notebook's path contains {arguments.only!r}")
    failed = False
    for recipe in chosen:
        if arguments.check:
            fine = is_current(recipe)
            note = "matches its source" if fine else "DIFFERS from its source: run `make notebooks`"
        else:
            fine = build(recipe)
            note = (
                "built" if fine else "KEPT, because its cells were edited. Move it away to rebuild."
            )
        print(f"{recipe.name}: {note}")
        failed |= not fine
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
