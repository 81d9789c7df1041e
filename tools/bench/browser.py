"""From a key press to the painted frame in JupyterLab, median ms"""

import tempfile
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import Locator

from tools.bench.environment import peer_programs
from tools.lab import Lab, jupyter_lab
from tools.sources import METADATA, ROOT

PRESSES = 30
TO_AND_FRO = ["ArrowRight", "ArrowLeft"]

# Each figure: what takes the keys, and the keys to press in turn.
INPUTS = {
    "svm_margins": ("[data-drag]", TO_AND_FRO),
    "kmeans_iterations": ("[data-drag]", TO_AND_FRO),
    "hypothesis_space": ("g[role=button]", ["Enter"]),
}

PICTURE = """const picture = () => cell.querySelector('img')?.src
  ?? cell.querySelector('.picture, .bqplot .svg-figure')?.innerHTML;"""
# `lap` resolves once the picture has changed, been decoded, and had a frame to be painted in.
STOPWATCH = f"""cell => {{
  {PICTURE}
  const before = picture();
  let start;
  addEventListener('keydown', () => start = performance.now(), {{once: true, capture: true}});
  window.lap = new Promise(resolve => {{
    const watcher = new MutationObserver(async () => {{
      if (!picture() || picture() === before) return;
      watcher.disconnect();
      await cell.querySelector('img')?.decode();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    }});
    watcher.observe(cell, {{subtree: true, childList: true, attributes: true}});
  }});
}}"""
WATCH_DRAG = """cell => {
  addEventListener('pointerup', () => window.released = performance.now(), true);
  new MutationObserver(() => window.drawn = performance.now())
    .observe(cell.querySelector('.picture'), {childList: true});
}"""
DELAY = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 150) };
}"""


def latency(cell: Locator, selector: str, key: str) -> float:
    cell.locator(selector).first.focus()
    cell.page.wait_for_timeout(350)  # a reader's pause, in which a stepper fetches its frames
    cell.evaluate(STOPWATCH)
    cell.page.keyboard.press(key)
    return cell.page.evaluate("window.lap")


def side_by_side(lab: Lab, folder: Path, figure: str, peer: str) -> tuple[Locator, Locator]:
    sources = [
        f"from melonlab import figures\nfigures.{figure}()",
        f"import sys; sys.path.append({str(ROOT)!r})\nfrom tools.bench import "
        f"peers\npeers.{peer}()",
    ]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata=METADATA), folder / f"{peer}.ipynb"
    )
    lab.open(f"{peer}.ipynb")
    lab.run_all()
    ours, theirs = (lab.page.locator(".jp-CodeCell").nth(i) for i in range(2))
    theirs.locator("img, .bqplot .dot").first.wait_for()
    return ours, theirs


def race(name: str, ours: Locator, theirs: Locator, selector: str, keys: list[str]) -> None:
    laps = [
        (
            latency(ours, selector, keys[i % len(keys)]),
            latency(theirs, ".noUi-handle", TO_AND_FRO[i % 2]),
        )
        for i in range(PRESSES)
    ]
    mine, peers = map(median, zip(*laps))
    print(f"| {name} | {mine:.0f} | {peers:.0f} | {peers / mine:.1f} |", flush=True)


def backlog(lab: Lab, cell: Locator) -> float:
    """How long the picture goes on changing after a quick drag of 200 moves has ended."""
    cell.evaluate(WATCH_DRAG)
    lab.drag(cell.locator("[data-drag]").first, 120, 40, steps=200)
    lab.page.wait_for_timeout(3000)
    return lab.page.evaluate("Math.max(0, drawn - released)")


def main() -> None:
    print("| | ours | peer | ratio |\n|---|---|---|---|")
    backlogs = []
    with (
        tempfile.TemporaryDirectory() as name,
        jupyter_lab(Path(name), peer_programs() / "python") as lab,
    ):
        lab.page.set_viewport_size({"width": 1280, "height": 1500})
        for figure, (selector, keys) in INPUTS.items():
            ours, theirs = side_by_side(lab, Path(name), figure, figure)
            race(f"`{figure}`, beside `interact` + matplotlib", ours, theirs, selector, keys)
            if selector == "[data-drag]":
                backlogs.append(f"`{figure}` {backlog(lab, ours):.0f} ms")
            lab.shut_down_kernels()
        cells = side_by_side(lab, Path(name), "kmeans_iterations", "kmeans_stepper")
        race("scrubbing K-Means, beside bqplot", *cells, ".player input", TO_AND_FRO)
        lab.page.evaluate(DELAY)
        race("the same, with 150 ms of delay to the kernel", *cells, ".player input", TO_AND_FRO)
    print(f"\nThe last frame after a drag: {', '.join(backlogs)}.")
