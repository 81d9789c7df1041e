"""Gather the pages, and have Sphinx bind them."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from melonlab.figures.drawing.live import View
from tools.site import pages
from tools.sources import ROOT, recipes

HERE = Path(__file__).parent
CONFIGURATION = {
    "project": "melonlab",
    "html_title": "Machine Learning, from Theory to Practice",
    "extensions": ["myst_parser", "sphinx.ext.autodoc", "sphinx-mathjax-offline"],
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 3,
    "autodoc_typehints": "none",
    "autodoc_default_options": {"exclude-members": "set_score_request"},
    "autodoc_inherit_docstrings": False,
    "default_role": "code",
    "html_theme": "furo",
    "html_static_path": ["static"],
    "html_css_files": ["view.css", "book.css"],
    "html_js_files": ["figures.js"],
    "html_copy_source": False,
    "html_show_copyright": False,
}
NOTE = (
    "On this site the steppers play. To move the figures and answer the exercises, run the course."
)


def build(target: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        source = Path(name, "source")
        for path, text in _pages(source).items():
            (source / path).parent.mkdir(parents=True, exist_ok=True)
            (source / path).write_text(text, encoding="utf-8")
        shutil.copy(ROOT / "docs/kmeans.png", source / "docs")
        sphinx = [sys.executable, "-m", "sphinx", "-q", "-W", "-d", f"{name}/cache"]
        subprocess.run([*sphinx, source, f"{name}/html"], check=True)
        shutil.copytree(f"{name}/html", target, dirs_exist_ok=True)


def _pages(source: Path) -> dict[str, str]:
    chapters = [recipe for recipe in recipes() if recipe.target.parent.name == "chapters"]
    (source / "chapters").mkdir(parents=True)
    found = {
        f"chapters/{r.target.stem}.md": pages.chapter_page(r, source / "chapters") for r in chapters
    }
    found |= {
        f"exercises/{r.target.stem}.md": pages.exercise_page(r) for r in recipes() if r.is_exercise
    }
    for file in [*ROOT.glob("docs/**/*.md"), ROOT / "data/README.md"]:
        text = file.read_text(encoding="utf-8")
        if file.parent.name == "library" and file.stem != "README":
            text += "\n## Reference\n\n" + pages.fenced(
                "{eval-rst}", f".. automodule:: melonlab.{file.stem}\n   :members:"
            )
        found[file.relative_to(ROOT).as_posix()] = text
    readme = (ROOT / "README.md").read_text(encoding="utf-8").partition("## Documentation")[0]
    # A page opened from a disk may not load modules, so the view goes in as a plain script.
    view = View._esm.replace("export default { render };", "")
    return found | {
        "index.md": "\n\n".join(
            [pages.prose(readme).partition("<!-- binder")[0], NOTE, *_contents()]
        ),
        "glossary.md": pages.glossary(chapters),
        "conf.py": "\n".join(f"{key} = {value!r}" for key, value in CONFIGURATION.items()),
        "static/figures.js": view + (HERE / "figures.js").read_text(encoding="utf-8"),
        "static/view.css": View._css,
        "static/book.css": (HERE / "book.css").read_text(encoding="utf-8"),
    }


def _contents() -> list[str]:
    parts = {
        "Chapters": "chapters/*",
        "Exercises": "exercises/*",
        "Look up": "glossary\ndocs/library/README\ndocs/library/[a-z]*\ndata/README\ndocs/*",
    }
    options = ":maxdepth: 1\n:glob:\n:caption:"
    return [
        pages.fenced("{toctree}", f"{options} {name}\n\n{paths}") for name, paths in parts.items()
    ]
