"""From a key press to the painted frame in JupyterLab, median ms"""

import tempfile
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import Locator

from tools.lab import jupyter_lab
from tools.sources import METADATA, ROOT

PRESSES = 30

# Each figure: what takes the keys, and two keys that undo each other.
INPUTS = {
    "kmeans_iterations": ("[data-drag]", ["ArrowRight", "ArrowLeft"]),
    "hypothesis_space": ("g[role=button]", ["Enter", "Enter"]),
}

# Resolves once the cell's picture has changed, been decoded, and had a frame to be painted in.
STOPWATCH = """cell => {
  const picture = () => cell.querySelector('img')?.src ?? cell.querySelector('.picture')?.innerHTML;
  const before = picture();
  window.lap = new Promise(resolve => {
    let start;
    addEventListener('keydown', () => start = performance.now(), {once: true, capture: true});
    const watcher = new MutationObserver(async () => {
      if (!picture() || picture() === before) return;
      watcher.disconnect();
      await cell.querySelector('img')?.decode();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    watcher.observe(cell, {subtree: true, childList: true, attributes: true});
  });
}"""


def latency(cell: Locator, selector: str, key: str) -> float:
    cell.locator(selector).first.focus()
    cell.page.wait_for_timeout(350)  # a reader's pause, in which a stepper fetches its frames
    cell.evaluate(STOPWATCH)
    cell.page.keyboard.press(key)
    return cell.page.evaluate("window.lap")


def main() -> None:
    print("| figure | ours | `interact` + matplotlib | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, jupyter_lab(Path(folder)) as lab:
        lab.page.set_viewport_size({"width": 1280, "height": 1500})
        for name, (selector, keys) in INPUTS.items():
            sources = [
                f"from melonlab import figures\nfigures.{name}()",
                f"import sys; sys.path.append({str(ROOT)!r})\n"
                f"from tools.bench import peers\npeers.{name}()",
            ]
            cells = [nbformat.v4.new_code_cell(source) for source in sources]
            notebook = nbformat.v4.new_notebook(cells=cells, metadata=METADATA)
            nbformat.write(notebook, Path(folder, f"{name}.ipynb"))
            lab.open(f"{name}.ipynb")
            lab.run_all()
            mine, peer = (lab.page.locator(".jp-CodeCell").nth(i) for i in range(2))
            peer.locator("img").wait_for()
            laps = [
                (latency(mine, selector, keys[i % 2]), latency(peer, ".noUi-handle", "ArrowRight"))
                for i in range(PRESSES)
            ]
            ours, theirs = map(median, zip(*laps))
            print(f"| `{name}` | {ours:.0f} | {theirs:.0f} | {theirs / ours:.1f} |", flush=True)
            lab.shut_down_kernels()
