"""Real JupyterLab in headless Chromium, for the browser tests and the benchmark."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

from melonlab.cli import LAB_OPTIONS

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Keep every cell in the page, so that those out of view can be found.
SETTINGS = '{"windowingMode": "none"}'


def find_chromium() -> str | None:
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


@dataclass
class Lab:
    page: Page
    url: str
    token: str

    def open(self, notebook: str) -> None:
        """Open the notebook alone, and wait for its kernel."""
        self.page.goto(f"{self.url}/lab/tree/{notebook}?reset&token={self.token}")
        self.page.wait_for_function(
            """() => window.jupyterapp?.shell.currentWidget?.sessionContext
                ?.session?.kernel?.status === 'idle'"""
        )

    def command(self, name: str, **arguments: object) -> None:
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")

    def shut_down_kernels(self) -> None:
        self.page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")

    def drag(self, target: Locator, dx: float, dy: float, steps: int = 5) -> None:
        target.evaluate("node => node.scrollIntoView({block: 'center'})")
        box = target.bounding_box()
        assert box is not None
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + dx, y + dy, steps=steps)
        self.page.mouse.up()


@contextmanager
def jupyter_lab(folder: Path, python: Path | str = sys.executable) -> Iterator[Lab]:
    """Serve the folder on the loopback address, with none of this user's Jupyter settings."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    token = secrets.token_hex()
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        settings = Path(home, "lab/user-settings/@jupyterlab/notebook-extension")
        settings.mkdir(parents=True)
        (settings / "tracker.jupyterlab-settings").write_text(SETTINGS)
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
        options = f"--no-browser --ip=127.0.0.1 --port={port} --expose-app-in-browser".split()
        server = subprocess.Popen(
            [python, "-m", "jupyterlab", *LAB_OPTIONS, *options],
            cwd=folder,
            env=os.environ | dict.fromkeys(folders, home) | {"JUPYTER_TOKEN": token},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            _wait_for(port)
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
            page = browser.new_page(viewport={"width": 1280, "height": 1000})
            page.set_default_timeout(90_000)
            yield Lab(page, f"http://127.0.0.1:{port}", token)
        finally:
            server.terminate()
            server.wait()


def _wait_for(port: int) -> None:
    for _ in range(600):
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start within a minute.")
