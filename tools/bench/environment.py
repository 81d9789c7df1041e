"""A second environment for the peers, which would add panels to the learner's JupyterLab."""

import subprocess
import sys
from pathlib import Path

from tools.sources import ROOT

FOLDER = ROOT / ".venv" / "peers"


def peer_programs() -> Path:
    """The folder of its programs. The first call installs them."""
    programs = FOLDER / "bin"
    if not (programs / "nbgrader").exists():
        subprocess.run([sys.executable, "-m", "venv", FOLDER], check=True)
        install = ["install", "nbgrader", "bqplot", "-e", str(ROOT)]
        subprocess.run([programs / "pip", *install], check=True, capture_output=True)
    return programs
