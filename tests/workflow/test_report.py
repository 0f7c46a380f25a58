import os
import re
import shutil
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from helpers import NAME

from lexiphy import read_wordlist
from lexiphy.report.cognate_page import cognate_page


def test_every_figure_and_table_is_also_a_file(built):
    folder = built.path / "results/report"
    stems = {
        kind: {p.with_suffix("") for p in folder.glob(f"studies/**/*.{kind}")}
        for kind in ("svg", "pdf", "tsv", "tex")
    }
    assert stems["svg"] == stems["pdf"] and stems["tsv"] == stems["tex"]
    page = (folder / "index.html").read_text()
    assert (page.count("<img"), page.count("<details")) == (len(stems["svg"]), len(stems["tsv"]))
    names = {kind: {stem.name for stem in found} for kind, found in stems.items()}
    assert names["svg"] >= {"ranking", "distances", "rw-heat-map", "tree-Uralic"}
    assert names["tsv"] >= {"summary", "dist", "rw", "gamma", "tests", "times", "overlap"}


def test_a_family_that_cannot_be_drawn_is_named(built):
    assert (
        "Not drawn: unknown family &#39;Uralik"
        in (built.path / "results/report/index.html").read_text()
    )


def test_a_name_stays_text_in_svg_and_latex(built):
    folder = built.path / "results/report/studies"
    assert NAME in ElementTree.parse(folder / "a/trees/tree-Uralic.svg").getroot().itertext()
    assert (
        r"\textless{}b\textgreater{}\&\_\%\$x\$" in (folder / "b/samples/overlap.tex").read_text()
    )


def test_the_pages_in_chromium(built, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the extra `dev`")
    if not (chromium := os.environ.get("LEXIPHY_CHROMIUM") or shutil.which("chromium")):
        pytest.skip("needs chromium on PATH, or LEXIPHY_CHROMIUM")
    shutil.copy(built.path / "results/report/index.html", tmp_path)
    words = read_wordlist(built.path / "my words.tsv").select(["Estonian", NAME])
    (tmp_path / "sets.html").write_text(cognate_page(words, NAME))
    with playwright.sync_playwright() as driver:
        page, events = driver.chromium.launch(executable_path=chromium).new_page(), []
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(str(error)))
        page.on("request", lambda request: events.append(request.url))
        for path in (tmp_path / "index.html", tmp_path / "sets.html"):
            page.goto(path.as_uri())
            assert [event for event in events if not event.startswith("data:")] == [path.as_uri()]
            assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
            assert NAME in page.text_content("body") and page.locator("b").count() == 0
            events.clear()


def test_snakemakes_own_report(project):
    assert project.run("--report", "snakemake.html").code == 0
    assert "tree-Uralic.svg" in (project.path / "snakemake.html").read_text()


def test_every_link_leads_to_a_file_and_every_tree_has_one(built):
    results = built.path / "results"
    links = re.findall(r'href="([^"#:]+)"', (results / "report/index.html").read_text())
    linked = {(results / "report" / unquote(link)).resolve() for link in links}
    assert [path for path in linked if not path.is_file()] == []
    trees = {path.resolve() for path in results.glob("classification/a/trees/*/*.nwk")}
    assert trees and linked >= {*trees, (results / "classification/a/excluded.tsv").resolve()}
