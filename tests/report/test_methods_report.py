"""The methods report as its reader meets it, from made-up scores."""

import os
import shutil
import subprocess
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from lexiphy.cognates.registry import COGNATE_METHODS
from lexiphy.distances.registry import measure_names
from lexiphy.evaluation.registry import SCORES, column_of
from lexiphy.report import score_sections
from lexiphy.report.assembly import report_page
from lexiphy.report.families import family_names
from lexiphy.report.glossary import explained
from lexiphy.report.section import Section, section_in
from lexiphy.report.standings import overall
from lexiphy.report.tables import best_of_columns, best_of_rows
from lexiphy.support.files import write_table


def test_every_built_in_name_is_explained():
    scores = [column_of(name, "bionj") for name in SCORES]
    names = [*measure_names("-n5-g200"), *COGNATE_METHODS, *scores]
    assert [name for name in names if not explained(name)] == []
    assert "lower is better" in explained("gqd_nj")["gqd"]


def test_codes_get_the_names_of_their_lists(tmp_path):
    rows = [("Dra", "Dravidian,South", "")] * 2 + [("Uralic", "Ural-Altaic", "")]
    rows += [("TNG", "Trans-NewGuinea", "Big")] * 9 + [("Bos", "Trans-NewGuinea", "Bosavi")] * 2
    rows += [("Mar", "Trans-NewGuinea", own) for own in ("A", "B")] + [("X", "", "")]
    rows += [("Ain", "Languageisolate", ""), ("PN", "Australian", "Pama-Nyungan")]
    write_table(
        tmp_path / "l.tsv", pd.DataFrame(rows, columns=["family", "ethnologue", "glottolog"])
    )
    assert family_names(tmp_path / "l.tsv") == {
        "Dra": "Dravidian (Dra)",
        "TNG": "Trans-New Guinea (TNG)",
        "PN": "Pama-Nyungan (PN)",
        "Bos": "Bosavi (Bos)",
        "Mar": "Mar (in Trans-New Guinea)",
    }


@pytest.mark.parametrize(
    ("orders", "winner"),
    [(["AB", "CA"], "C"), (["AB", "BA"], "no single winner"), (["AB", "CD"], "no single winner")],
)
def test_the_winner_is_the_one_leader_that_is_never_beaten(orders, winner):
    assert overall([{"order": list(order), "score": "rw"} for order in orders])[0] == winner


def test_the_best_follows_the_direction_and_is_not_a_tie_of_all():
    table = pd.DataFrame({"name": ["x", "y", "z"], "a": [1, 2, np.nan], "b": [1, 3, 4]})
    best = best_of_columns(table, {"a": 1, "b": -1})
    assert best.to_numpy().tolist() == [[False, True], [True, False], [False, False]]
    assert best_of_rows(table).to_numpy().tolist() == [[False] * 2, [False, True], [False] * 2]


def collisions(figure, monkeypatch):
    boxes, draw = [], Text.draw
    figure.draw_without_rendering()
    figure.set_layout_engine("none")

    def record(text, renderer):
        if text.get_visible() and text.get_text():
            boxes.append((text.get_text(), text.get_window_extent(renderer).padded(-0.5)))
        draw(text, renderer)

    with monkeypatch.context() as patch:
        patch.setattr(Text, "draw", record)
        figure.draw_without_rendering()
    return [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)]


@pytest.mark.parametrize("width", [3.3, 5])
def test_no_labels_collide_in_a_narrow_figure(width, tmp_path, monkeypatch):
    measures = [f"CROSS_ENTROPY-n5-g{size}" for size in range(100, 123)]
    scores = pd.DataFrame(product(measures, ["Dra", "IE"]), columns=["measure", "family"])
    for name in ("dist", "rw", "gamma", "auc", "gqd_nj"):
        scores[name] = np.random.default_rng(1).uniform(0.425, 0.475, len(scores))
    write_table(tmp_path / "scores.tsv", scores)
    write_table(tmp_path / "rho.tsv", pd.DataFrame({"rho": []}))
    write_table(tmp_path / "l.tsv", pd.DataFrame({"family": ["IE"], "glottolog": "Indo-European"}))
    figures = []
    monkeypatch.setattr(Section, "figure", lambda *given: figures.append(given[-1]))
    with section_in(tmp_path / "section", width) as section:
        score_sections.ranking_section(
            section, tmp_path / "scores.tsv", tmp_path / "rho.tsv", 1, False
        )
        score_sections.families_section(section, tmp_path / "scores.tsv", tmp_path / "l.tsv")
    ranked = [label.get_text() for label in figures[0].axes[0].get_yticklabels()]
    assert ranked[-1] == scores.groupby("measure")["gamma"].mean().idxmax()  # at the top
    assert [collisions(figure, monkeypatch) for figure in figures[:2]] == [[], []]


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the extra `dev`")
    if not (chromium := os.environ.get("LEXIPHY_CHROMIUM") or shutil.which("chromium")):
        pytest.skip("needs chromium on PATH, or LEXIPHY_CHROMIUM")
    folder = tmp_path_factory.mktemp("report")
    small = pd.DataFrame({"data": ["b", "a", "c", "mean"], "sca": [9.0, np.nan, 10.0, 9.5]})
    large = pd.DataFrame(np.arange(100_000, 103_000).reshape(100, 30)).add_prefix("column ")
    with section_in(folder / "studies/s/tables") as section:
        section.table(
            "small", "Small", "", small, best=best_of_columns(small, {"sca": 1}), total=True
        )
        section.table("large", "Large", "", large.rename(columns={"column 3": "sca"}))
    studies = [("s", {"kind": "cognate_detection", "data": ["x", "y"]})]
    text = report_page(folder, [folder / "studies/s/tables"], [], [], "T", 1, {}, studies)
    (folder / "index.html").write_text(text, "utf-8")
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page()
        page.goto((folder / "index.html").as_uri())
        yield page


def test_a_table_sorts_by_value_and_keeps_its_mean_last(page):
    table = page.locator("table").first
    for order in (["c", "b", "a", "mean"], ["b", "c", "a", "mean"]):
        table.get_by_role("button", name="sca").click()
        assert table.locator("td:first-child").all_inner_texts() == order
    assert table.locator(".best").all_inner_texts() == ["10.000"]


def test_a_term_is_explained_once_and_the_chapters_stay_in_view(page):
    assert page.locator("dt").all_inner_texts() == ["sca"]
    page.locator("pre").scroll_into_view_if_needed()
    link = page.locator("nav a").first
    assert "Cognate detection on 2 data sets" in link.inner_text() and link.bounding_box()["y"] >= 0


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_paper_has_every_cell_of_a_wide_and_folded_table(page):
    text = subprocess.run(["pdftotext", "-", "-"], input=page.pdf(format="A4"), capture_output=True)
    assert set(text.stdout.decode().split()) >= set(map(str, range(100_000, 103_000)))
