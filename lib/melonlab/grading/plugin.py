"""A pytest plugin for the runner's nbval process.

nbval waits on a dead or stuck kernel and then gives up on the notebook. This notices at once,
restarts the kernel, replays the cells that had finished, and records what each cell did.
"""

import json
import time
from collections.abc import Generator
from functools import partial
from queue import Empty
from typing import Any

import pytest
from nbval.kernel import RunningKernel

from melonlab.grading.probe import MIME

RESULTS = "results.json"

_finished: list[Any] = []
_results: dict[int, dict[str, str]] = {}


class KernelLostError(Exception):
    pass


def _await_reply(kernel: RunningKernel, msg_id: str, timeout: float) -> None:
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        try:
            return RunningKernel.await_reply(kernel, msg_id, timeout=0.1)
        except Empty:
            if not kernel.is_alive():
                raise KernelLostError("crashed the kernel") from None
    raise KernelLostError(f"was still running after {timeout:g} seconds")


def _revive(notebook: Any) -> None:
    """Start a new kernel and replay. A cell that fails this time round is left out."""
    while True:
        if hasattr(notebook.kernel, "km"):  # nbval may have stopped it already
            notebook.kernel.stop()
        notebook.setup()
        for item in _finished:
            try:
                msg_id = notebook.kernel.execute_cell_input(item.cell.source, allow_stdin=False)
                _await_reply(notebook.kernel, msg_id, item.cell.metadata.seconds)
            except KernelLostError:
                _finished.remove(item)
                break
        else:
            return


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: Any) -> Generator[None, None, None]:
    notebook, settings = item.parent, item.cell.metadata
    if not notebook.kernel.is_alive():
        _revive(notebook)
    item.config.option.nbval_cell_timeout = item.output_timeout = settings.seconds
    notebook.kernel.await_reply = partial(_await_reply, notebook.kernel)
    result = _results[item.cell_num] = {}
    try:
        yield
    except KernelLostError as lost:
        result["lost"] = str(lost)
        _revive(notebook)
        return
    for output in item.test_outputs:
        if output.output_type == "error":
            result["error"] = f"{output.ename}: {output.evalue[:200]}"
        elif MIME in output.get("data", {}):
            result["outcomes"] = output.data[MIME]
    if settings.replay:
        _finished.append(item)


def pytest_sessionfinish(session: pytest.Session) -> None:
    (session.config.rootpath / RESULTS).write_text(json.dumps(_results), encoding="utf-8")
