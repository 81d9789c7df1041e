"""The six chapters read as one course."""

import inspect
import re
from collections import Counter
from pydoc import locate

from melonlab.course import CHAPTERS
from tools.sources import ROOT, recipes

CHAPTER_TEXTS = [p.read_text(encoding="utf-8") for p in sorted(ROOT.glob("chapters/src/0*.md"))]
NUMBER = r"\d\.\d+"


def test_each_chinese_name_is_given_once():
    names = Counter(
        re.findall(
            r"\(([^()]*[一-鿿][^()]*)\)", re.sub("(?m)^- Zhou.*", "", "\n".join(CHAPTER_TEXTS))
        )
    )
    assert len(names) > 200
    assert [name for name, count in names.items() if count > 1] == []


def test_sections_are_numbered_in_order():
    for chapter, text in zip(CHAPTERS, CHAPTER_TEXTS, strict=True):
        found = re.findall(rf"(?m)^## ({NUMBER})", text)
        assert found == [f"{chapter.number}.{n + 1}" for n in range(max(1, len(found)))]


def test_every_section_that_is_named_exists():
    sections = set(re.findall(rf"(?m)^## ({NUMBER})", "\n".join(CHAPTER_TEXTS)))
    files = {*(r.source for r in recipes()), *ROOT.glob("lib/**/*.py"), *ROOT.glob("docs/**/*.md")}
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    named = re.findall(rf"[Ss]ections? ((?:{NUMBER}(?: to | and |, )?)+)", text)
    assert len(named) > 100
    assert set(re.findall(NUMBER, " ".join(named))) - sections == set()
    for chapter, target in re.findall(r"\[(?:section|chapter) (\d)[.\d]*\]\([./a-z]*0(\d)", text):
        assert chapter == target


def test_listings_fit_a_laptop_screen():
    names = ", ".join(re.findall(r"show_source\((.*)\)", "\n".join(CHAPTER_TEXTS))).split(", ")
    lines = "".join(inspect.getsource(locate(f"melonlab.{name}")) for name in names).splitlines()
    assert len(lines) > 80
    assert [line for line in lines if len(line) > 88] == []
