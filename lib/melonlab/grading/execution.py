"""Run cells in an nbval process, watch over it, and collect its reports."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import IO, NamedTuple

import psutil

from melonlab.grading import sandbox
from melonlab.grading.protocol import Cell, Report

NBVAL = ["-m", "melonlab.grading.plugin"]
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
ENVIRONMENT = {**ONE_THREAD, "MALLOC_ARENA_MAX": "2", "MPLBACKEND": "agg", "PYTHONHASHSEED": "0"}
INSIDE = {"HOME": "/tmp", "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}


@dataclass(frozen=True)
class Settings:
    seed: int = 1  # not check's, so that an answer keyed to the visible cases fails
    sandboxed: bool = True
    statement_seconds: float = 20
    probe_seconds: float = 60  # the probe has a shorter limit of its own; this is a backstop
    notebook_seconds: float = 600
    stop: threading.Event = field(default_factory=threading.Event)  # set it to end every run


class Run(NamedTuple):
    reports: dict[int, Report]
    cut_short: str  # why we ended it, if we did
    log: str


def run_cells(cells: list[Cell], settings: Settings) -> Run:
    with (
        tempfile.TemporaryDirectory(prefix="melonlab-", ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as source,
        tempfile.TemporaryFile() as reports,  # files, which the sandbox's size limit covers
        tempfile.TemporaryFile() as log,
    ):
        source.write(json.dumps(cells).encode())
        source.seek(0)
        if settings.sandboxed:
            command, environment = sandbox.confined(NBVAL, threading.get_native_id()), INSIDE
        else:
            command = [sys.executable, *NBVAL]
            environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
            environment["IPYTHONDIR"] = folder
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment | ENVIRONMENT,
            stdin=source,
            stdout=reports,
            stderr=log,
            start_new_session=True,  # so that Ctrl+C reaches us, and never passes for a crash
        )
        cut_short = _supervise(process, settings)
        log.seek(max(0, log.seek(0, os.SEEK_END) - 1000))
        return Run(_read_reports(reports), cut_short, log.read().decode(errors="replace"))


def _supervise(process: subprocess.Popen[bytes], settings: Settings) -> str:
    deadline = time.monotonic() + settings.notebook_seconds
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.25)
            return ""
        family, memory = [], 0
        with suppress(psutil.Error):
            family = psutil.Process(process.pid).children(recursive=True)
        for member in family:
            with suppress(psutil.Error):
                memory += member.memory_info().rss
        if memory > sandbox.MEMORY_BYTES:
            reason = f"the notebook used over {sandbox.MEMORY_BYTES // 1024**3} GB of memory"
        elif time.monotonic() > deadline or settings.stop.is_set():
            reason = f"the notebook ran for over {settings.notebook_seconds:g} seconds"
        else:
            continue
        process.kill()
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        process.wait()
        return reason


def _read_reports(file: IO[bytes]) -> dict[int, Report]:
    """Keep only what is well formed: the submission's code could have written any of it."""
    file.seek(0)
    reports: dict[int, Report] = {}
    for line in file:
        with suppress(ValueError, TypeError, AttributeError, RecursionError):
            number, report = json.loads(line)
            if all(type(value) is Report.__annotations__.get(key) for key, value in report.items()):
                reports[number] = report
    return reports
