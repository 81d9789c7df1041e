"""The `melonlab` command."""

import argparse
import io
import sys
from pathlib import Path

START_PAGE = "start.ipynb"

# The first three keep JupyterLab off the network.
LAB_OPTIONS = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--allow-root",  # in a container, root is often the only user
]


def start(folder: Path) -> int:
    page = folder / START_PAGE
    if not page.is_file():
        sys.exit(f"{folder.resolve()} has no {START_PAGE}. Name the folder that holds the course.")
    from jupyterlab.labapp import main as launch

    launch(argv=[str(page.resolve()), *LAB_OPTIONS])
    return 0


def grade(paths: list[Path], no_sandbox: bool) -> int:
    if not no_sandbox:
        sys.exit(
            "Marking runs a notebook's code with your permissions, and there is no sandbox. "
            "For work that you trust, such as your own, add --no-sandbox."
        )
    from melonlab.grading import report, runner
    from melonlab.grading.submission import UnreadableError

    files = [
        f for path in paths for f in (sorted(path.glob("*.ipynb")) if path.is_dir() else [path])
    ]
    if not files:
        sys.exit(f"There is no .ipynb file in {', '.join(map(str, paths))}.")
    scores = []
    unreadable = 0
    for file in files:
        try:
            result = runner.grade(file)
        except UnreadableError as error:
            unreadable += 1
            print(report.printable(f"{file} was not marked: {error}."), end="\n\n", flush=True)
        else:
            scores += [mark.score for mark in result.marks]
            print(report.table(file, result), end="\n\n", flush=True)
    print(f"Total: {sum(scores)}/{len(scores)}")
    return 1 if unreadable else 0


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="melonlab")
    commands = parser.add_subparsers(dest="command", required=True)
    starting = commands.add_parser("start", help="open the course in JupyterLab")
    starting.add_argument("folder", type=Path, nargs="?", default=Path(), metavar="DIR")
    grading = commands.add_parser("grade", help="mark exercise notebooks")
    grading.add_argument("paths", type=Path, nargs="+", metavar="PATH", help="notebook or folder")
    grading.add_argument(
        "--no-sandbox", action="store_true", help="run the notebooks' code with your permissions"
    )
    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Windows pipes have no ✓
    if arguments.command == "start":
        return start(arguments.folder)
    return grade(arguments.paths, arguments.no_sandbox)
