"""The nbval process: `python -m melonlab.grading.plugin` runs the cells that come in on stdin.

nbval waits on a dead or stuck kernel and then gives up on the notebook. The plugin notices at
once, restarts the kernel, and replays the cells that had finished. It writes a line of JSON for
each cell as it goes, so whatever ends this process, the results so far are kept.
"""

import gc
import json
import os
import sys
import tempfile
import time
from collections.abc import Generator
from functools import partial
from pathlib import Path
from queue import Empty
from typing import Any, TextIO

import pytest
from nbval.kernel import RunningKernel

from melonlab.grading.protocol import MIME, Cell, Report


class KernelLostError(Exception):
    def __init__(self, seconds: float | None = None) -> None:
        stuck = f"was still running after {seconds or 0:g} seconds"
        self.report = (
            Report(lost=stuck, slow=True) if seconds else Report(lost="crashed the kernel")
        )


def _await_reply(kernel: RunningKernel, msg_id: str, timeout: float) -> None:
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        try:
            return RunningKernel.await_reply(kernel, msg_id, timeout=0.1)
        except Empty:
            if not kernel.is_alive():
                raise KernelLostError from None
    raise KernelLostError(timeout)


class Plugin:
    def __init__(self, cells: list[Cell], reports: TextIO) -> None:
        self.cells, self.reports = cells, reports
        self.finished: list[Cell] = []
        self.errors: dict[int, str] = {}

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self, item: Any) -> Generator[None, None, None]:
        """A second try at a statement runs only if the first one came before a name it needs."""
        first = self.cells[item.cell_num].get("second_try_of")
        if first is not None and not self.errors.get(first, "").startswith("NameError"):
            item.options["skip"] = True
        yield

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self, item: Any) -> Generator[None, None, None]:
        notebook, cell, report = item.parent, self.cells[item.cell_num], Report()
        if not notebook.kernel.is_alive():
            self.revive(notebook)
        item.config.option.nbval_cell_timeout = item.output_timeout = cell["seconds"]
        notebook.kernel.await_reply = partial(_await_reply, notebook.kernel)
        try:
            yield
        except KernelLostError as lost:
            self.send(item.cell_num, lost.report)
            self.revive(notebook)
            return
        for output in item.test_outputs:
            if output.output_type == "error":
                report["error"] = self.errors[item.cell_num] = (
                    f"{output.ename}: {output.evalue[:200]}"
                )
            elif MIME in output.get("data", {}):
                report["outcomes"] = output.data[MIME]
        self.send(item.cell_num, report)
        if cell["replay"]:
            self.finished.append(cell)

    def send(self, number: int, report: Report) -> None:
        print(json.dumps([number, report]), file=self.reports, flush=True)

    def revive(self, notebook: Any) -> None:
        """Start a new kernel and replay. A cell that fails this time round is left out."""
        while True:
            if hasattr(notebook.kernel, "km"):  # nbval may have stopped it already
                notebook.kernel.stop()
            notebook.setup()
            for cell in self.finished:
                try:
                    msg_id = notebook.kernel.execute_cell_input(cell["code"], allow_stdin=False)
                    _await_reply(notebook.kernel, msg_id, cell["seconds"])
                except KernelLostError as lost:
                    self.send(self.cells.index(cell), lost.report)
                    self.finished.remove(cell)
                    break
            else:
                return


def main() -> None:
    gc.disable()  # this process is short-lived, and collecting slows its start and its end
    cells: list[Cell] = json.load(sys.stdin)
    reports = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    # The tag makes nbval record an exception and carry on.
    empty: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
    book = [
        {**empty, "metadata": {"tags": ["raises-exception"]}, "source": c["code"]} for c in cells
    ]
    os.chdir(tempfile.mkdtemp(dir="."))  # the sandbox's /tmp may hold the course itself
    Path("work").mkdir()
    Path("pytest.ini").touch()
    Path("work/answers.ipynb").write_text(
        json.dumps({"cells": book, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})
    )
    # nbformat would load this address checker through jsonschema, at half the cost of a whole run.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    options = "-q --noconftest --assert=plain --capture=no --tb=line -p no:cacheprovider"
    options += " -p nbval.plugin --nbval-lax --nbval-current-env work/answers.ipynb"
    pytest.main(options.split(), plugins=[Plugin(cells, reports)])
    gc.freeze()


if __name__ == "__main__":
    main()
