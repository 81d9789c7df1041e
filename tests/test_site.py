"""The book, opened from the disk in Chromium at a phone's width."""

from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect, sync_playwright

from melonlab import figures
from melonlab.course import CHAPTERS
from melonlab.grading.exercise import exercises_of
from tools.lab import QUIET, find_chromium
from tools.site.book import build

RAW_MATHS = """() => {
  const article = document.querySelector('article').cloneNode(true);
  article.querySelectorAll('pre, code, mjx-container, svg, style').forEach(node => node.remove());
  return article.textContent.match(/.{0,30}(\\$|\\\\[(\\[a-z]).{0,30}/g) ?? [];
}"""


@pytest.mark.skipif(not find_chromium(), reason="needs Chromium: sudo apt-get install chromium")
def test_the_book(tmp_path):
    build(tmp_path)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        page = browser.new_page(viewport={"width": 375, "height": 700}, offline=True)
        faults, links, anchors, drawn = [], set(), {}, 0
        page.on("requestfailed", lambda request: faults.append(request.url))
        page.on("pageerror", lambda error: faults.append(str(error)))
        for file in sorted(tmp_path.rglob("*.html")):
            page.goto(file.as_uri())
            page.evaluate("async () => { await window.MathJax?.startup?.promise }")
            assert page.evaluate(RAW_MATHS) == [], file.name
            assert page.locator("mjx-merror, mjx-mtext[style*=red]").count() == 0, file.name
            assert page.evaluate("document.documentElement.scrollWidth") <= 375, file.name
            links |= set(page.eval_on_selector_all("a[href]", "all => all.map(a => a.href)"))
            anchors[file] = {"", *page.eval_on_selector_all("[id]", "all => all.map(a => a.id)")}
            drawn += page.locator(".picture > svg").count()
        assert faults == []
        assert drawn >= len(figures.__all__)
        for link in map(urlsplit, links):
            if link.scheme == "file":
                assert unquote(link.fragment) in anchors.get(Path(url2pathname(link.path)), ()), (
                    link
                )

        page.goto((tmp_path / "chapters/05_clustering.html").as_uri())
        assert page.locator("mjx-container").count() > 100
        stepper = page.locator(".figure-slot", has_text="click to place centre 1").element_handle()
        stepper.query_selector("[data-go=play]").click()
        stepper.wait_for_selector(".spoken:has-text('Round 2')", state="attached")

        page.goto((tmp_path / "exercises/01_learning_concepts.html").as_uri())
        assert page.locator("article details").count() == len(exercises_of(CHAPTERS[0]))
        expect(page.get_by_text("Why it works.").first).to_be_hidden()
        page.goto((tmp_path / "glossary.html").as_uri())
        expect(page.get_by_role("row", name="version space 版本空间 1.4")).to_be_visible()
        page.goto((tmp_path / "search.html").as_uri() + "?q=dendrogram")
        expect(page.locator("#search-results a", has_text="5. Clustering").first).to_be_visible()
