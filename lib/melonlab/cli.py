"""The `melonlab` command."""

import argparse
import io
import os
import sys
import sysconfig
from pathlib import Path

from melonlab.workspace import START_PAGE, lay_out

NEW_FOLDER = "melonlab-course"

LAB_OPTIONS = [
    "--LabApp.extension_manager=readonly",  # the default one goes online
    "--allow-root",  # in a container, root is often the only user
]


def start(folder: Path | None) -> int:
    folder = folder or (Path() if Path(START_PAGE).is_file() else Path(NEW_FOLDER))
    try:
        for update in lay_out(folder):
            print(f"You have changed a notebook, so its new version is in {update}")
    except (OSError, ValueError) as error:
        sys.exit(f"The course cannot be laid out in {folder}: {error}")
    print(f"The course is in {folder.resolve()}", flush=True)
    # So that JupyterLab's terminal knows this command.
    os.environ["PATH"] = os.pathsep.join(
        [sysconfig.get_path("scripts"), os.environ.get("PATH", "")]
    )
    from jupyterlab.labapp import main as launch

    # As the default address, so that the printed link leads there too.
    page = f"--LabApp.default_url=/lab/tree/{START_PAGE}"
    launch(argv=[str(folder.resolve()), page, *LAB_OPTIONS])
    return 0


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"it must be a whole number of at least 1, not {text!r}")
    return int(text)


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="melonlab")
    commands = parser.add_subparsers(dest="command", required=True)
    option = commands.add_parser(
        "start", help="lay the course out, and open JupyterLab"
    ).add_argument
    option(
        "folder",
        type=Path,
        nargs="?",
        metavar="DIR",
        help=f"by default this folder if the course is in it, else {NEW_FOLDER}",
    )
    option = commands.add_parser("grade", help="mark exercise notebooks").add_argument
    option("paths", type=Path, nargs="+", metavar="PATH", help="a notebook, folder or zip")
    option(
        "--out", type=Path, metavar="DIR", help="write the reports here; without it, print tables"
    )
    option("--seed", type=positive, help="draws the inputs; the same seed gives the same marks")
    option("--jobs", type=positive, help="notebooks at a time (default: the cores plus 1, up to 8)")
    option(
        "--no-sandbox", action="store_true", help="run the notebooks' code with your permissions"
    )
    given = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Windows pipes have no ✓
    if given.command == "start":
        return start(given.folder)
    from joblib import cpu_count  # unlike os.cpu_count, it knows a container's share

    from melonlab.grading.classroom.command import grade

    # A starting kernel spends part of its time waiting, which an extra job fills.
    jobs = given.jobs or min(8, cpu_count() + 1)
    return grade(given.paths, given.out, given.seed, jobs, sandboxed=not given.no_sandbox)
