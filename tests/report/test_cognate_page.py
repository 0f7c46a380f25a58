import os
import shutil
from contextlib import closing
from random import Random

import pytest
from helpers import NAME, csv_rows, tsv, validates
from simulate import family

from lexiphy import read_wordlist
from lexiphy.report.cognate_page import cognate_page
from lexiphy.wordlists.fit import misfits

HOSTILE = "</script><img src=x onerror=alert(1)><!--"
WORDS = f"""language\tconcept\tform\tcognate_set\tconfidence\tmy notes
English\thand\thænd\t1\t0.9\t=1+1
German\thand\thant\t1\t0.95\t"say ""a""
twice"
French\thand\tmɛ̃\t2\t0.6\t
{NAME}\thand\tmano\t3\t0.2\t{HOSTILE}
English\tfoot\tfʊt\t4\t0.9\t
German\tfoot\tfus\t4\t0.9\t
French\tfoot\tpje\t4?\t0.8\t
{NAME}\tfoot\tpje\t\t\t007
English\tfish\tfɪʃ\t5\t0.9\t
German\tfish\tfɪʃ\t5\t0.9\t
French\tfish\tpwasɔ̃\t5\t0.5\t
{NAME}\tfish\t\t\t\tasked twice
"""
COMPOUNDS = """language\tconcept\tform\tcognate_set\tpartial_sets
A\tmoon\tla+mi\t1\t1 2
B\tmoon\tla\t1\t1
C\tmoon\tpu+mik\t2\t3 4
D\tmoon\tka+la\t\t
"""


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the extra `dev`")
    if not (chromium := os.environ.get("LEXIPHY_CHROMIUM") or shutil.which("chromium")):
        pytest.skip("needs chromium on PATH, or LEXIPHY_CHROMIUM")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, write):
    """Open the page of a word list, or of a file. It must load nothing, and raise no error."""
    events = []

    def open_page(source, script=""):
        if isinstance(source, str):
            source = read_wordlist(write(source))
        if not isinstance(source, os.PathLike):
            source = write(cognate_page(source, f"{NAME}.tsv"), "page.html")
        page = context.new_page()
        page.add_init_script(script)
        page.on("pageerror", lambda error: events.append(error))
        page.on("dialog", lambda dialog: events.append(dialog.message))
        page.on(
            "request",
            lambda request: (
                request.url.startswith((source.as_uri(), "data:")) or events.append(request.url)
            ),
        )
        page.goto(source.as_uri())
        return page

    with closing(browser.new_context()) as context:
        yield open_page
    assert not events


def follow(page, selector):
    """Click a link, and wait until the page has drawn where it leads."""
    page.evaluate(
        "() => { window.drawn = new Promise(done => addEventListener('hashchange', done)) }"
    )
    page.locator(selector).first.click()
    page.evaluate("drawn.then(() => true)")


def sets(page):
    return page.evaluate(
        """Object.fromEntries([...document.querySelectorAll("table.set")].map(table =>
          [table.caption.textContent, [...table.querySelectorAll("i")].map(i => i.textContent)]))"""
    )


def column(page, number):
    return page.locator(f"#main tbody td:nth-child({number})").all_text_contents()


def move(page, row, target):
    page.locator("#main tr", has_text=row).get_by_role("button", name="move").click()
    page.locator("dialog button", has_text=target).click()


def save(page, folder):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(path := folder / "saved.tsv")
    return path


def test_the_users_text_stays_text(show):
    page = show(WORDS)
    assert page.title() == f"Cognate sets of {NAME}.tsv"
    page.locator("tr", has_text="mano").get_by_role("button").click()
    assert HOSTILE in page.text_content("dialog") and NAME in page.text_content("dialog h2")
    assert page.locator("b, img").count() == 0


def test_index_search_and_language_filter(show):
    page = show(WORDS)
    follow(page, "#index >> text=foot")
    assert sets(page) == {"set 4": ["fʊt", "fus", "pje"], "no set": ["pje"]}
    page.fill("#search", "PWASɔ")
    assert column(page, 3) == ["pwasɔ̃"]
    page.fill("#search", "german f")
    assert column(page, 3) == ["fus", "fɪʃ"]
    follow(page, "#main >> text=fish")
    page.click("#filter summary")
    page.get_by_label("German").uncheck()
    assert sets(page) == {"set 5": ["fɪʃ", "pwasɔ̃"]}
    assert "3 of 4 languages" in page.text_content("#summary")


def test_the_queue_starts_with_the_least_certain(show, tmp_path):
    page = show(WORDS)
    follow(page, "text=To check")
    assert column(page, 3) == ["pje", "mano", "pwasɔ̃", "mɛ̃"]
    page.get_by_role("button", name="it is right").first.click()
    assert column(page, 3) == ["mano", "pwasɔ̃", "mɛ̃"]
    page.select_option("#choose-queue", "in no set")
    assert column(page, 2) == [NAME]
    row = tsv(save(page, tmp_path), dtype=str).iloc[6]
    assert (row["cognate_set"], row["confidence"]) == ("4", "1")


def test_patterns_link_to_their_sets_and_back(show):
    page = show(WORDS)
    follow(page, "#views >> text=Patterns")
    page.locator("#sounds").press_sequentially("p f")
    assert page.locator("#main tbody td").all_text_contents()[1:] == [
        "initial consonant", "2", "6", "0", "f", "f", "p", "",
    ]  # fmt: skip
    follow(page, "#main tbody a")
    assert set(sets(page)) == {"foot: set 4", "fish: set 5"}
    follow(page, "text=fish: set 5")
    assert page.text_content("table.target caption") == "set 5"
    follow(page, "tfoot a")
    assert "initial consonant" in page.text_content("#main h2")


def test_moves_are_undone_and_outlast_a_reload(show):
    page = show(WORDS)
    before = page.inner_html("#main")
    move(page, "mano", "set 2")
    move(page, "hant", "A new set")
    page.reload()
    assert sets(page) == {"set 2": ["mɛ̃", "mano"], "set 1": ["hænd"], "set 6": ["hant"]}
    assert page.text_content("#status") == "2 edits, not saved"
    page.click("#undo")
    page.keyboard.press("Control+z")
    assert page.inner_html("#main") == before
    page.click("#redo")
    assert sets(page) == {"set 1": ["hænd", "hant"], "set 2": ["mɛ̃", "mano"]}
    assert show(WORDS.replace("hant", "hand")).text_content("#status") == ""


def test_a_browser_that_keeps_nothing_is_named(show):
    page = show(WORDS, "Storage.prototype.setItem = () => { throw new Error() }")
    page.locator("tr", has_text="hant").get_by_role("button").click()
    page.check("#together")
    page.click("dialog >> text=set 3")
    assert sets(page)["set 3"] == ["hænd", "hant", "mano"]
    assert "cannot keep" in page.text_content("#status")


def test_the_saved_table_has_every_column_and_row(show, run, write, tmp_path):
    page = show(WORDS)
    assert run("cognates", write(WORDS), "--method", "own", "-o", tmp_path / "own.tsv").code == 0
    assert save(page, tmp_path).read_text().startswith((tmp_path / "own.tsv").read_text())
    move(page, "mano", "set 2")
    saved, own = read_wordlist(save(page, tmp_path)), read_wordlist(write(WORDS))
    assert page.text_content("#status") == "1 edit, saved"
    assert saved.words["my notes"].tolist() == own.words["my notes"].tolist()
    assert saved.blanks["my notes"].tolist() == ["asked twice"]
    assert saved.judgments[2:4][["label", "alignment"]].to_numpy().tolist() == [
        ["2", "m ɛ̃ - -"],
        ["2", "m a n o"],
    ]


def test_morphemes_move_alone(show, tmp_path):
    page = show(COMPOUNDS)
    move(page, "pu+mik 2/2", "set 2")
    move(page, "ka+la 2/2", "set 1")
    page.select_option("#tier", label="whole words")
    page.wait_for_selector("#summary >> text=whole words")
    move(page, "ka+la", "set 1")
    table = tsv(save(page, tmp_path), dtype=str)
    assert table["partial_sets"].tolist() == ["1 2", "1", "3 2", "0 1"]
    assert table["cognate_set"].tolist() == ["1", "1", "2", "1"]
    assert table["partial_alignment"][0] == "l a + m i -"


def test_a_list_without_sets_gets_them_on_the_page(show, tmp_path):
    page = show("language\tconcept\tform\nA\tx\tpata\nB\tx\tfat\n")
    move(page, "pata", "A new set")
    move(page, "fat", "set 1")
    assert read_wordlist(save(page, tmp_path)).words["cognate_set"].tolist() == ["1", "1"]


@pytest.mark.parametrize("name", ["liusinitic", "wichmannmixezoquean"])
def test_random_moves_are_read_back_as_shown(show, data, tmp_path, name):
    words = read_wordlist(data / "cldf" / name)
    page, generator = show(words.select(concepts=words.concepts[:40])), Random(1)
    shown = page.evaluate(
        """draws => {
            const pick = (items, draw) => items[Math.floor(draw * items.length)];
            for (const [a, b] of draws) {
                const member = pick(tier().members, a);
                const to = pick([NO_SET, NEW_SET, ...alternatives(member).map(x => x.set.id)], b);
                work.add({tier: state.tier, members: [member.id], to});
            }
            return tier().sets.map(set => set.members.map(m => [m.word.id, m.morpheme, m.row]));
        }""",
        [[generator.random(), generator.random()] for _ in range(300)],
    )
    saved = read_wordlist(save(page, tmp_path))
    judged = saved.judgments.query("cognate_set != ''").groupby("cognate_set")
    read = [sorted(own[["word", "morpheme", "alignment"]].to_numpy().tolist()) for _, own in judged]
    assert sorted(read) == sorted(sorted(members) for members in shown if members)
    assert not misfits(saved, saved.judgments).any()


def test_a_large_list_shows_one_concept_and_prints_all(show):
    page = show(family(60, 10))
    assert page.locator("#main tbody tr").count() == 60
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert page.locator("#main tbody tr").count() == 60 * 10
    assert page.is_visible("text=liquids") and not page.is_visible("#save")


def test_a_correction_survives_saving_new_words_and_export(show, run, write, tmp_path):
    rows = ["A hand hant", "B hand hand", "C hand mano", "D hand hant", "A two tu", "B two to"]
    path = write("\n".join(["language concept form", *rows]).replace(" ", "\t"))
    assert run("cognates", path, "-o", tmp_path / "sets.html").code == 0
    page = show(tmp_path / "sets.html")
    assert sets(page) == {"set 1": ["hant", "hand", "hant"], "set 2": ["mano"]}
    move(page, "mano", "set 1")  # what no detector would do
    page.locator("tr:has(th:text-is('D')) button").click()
    page.click("text=A new set")
    saved = save(page, tmp_path)
    saved.write_text(saved.read_text() + "E\thand\tmanu\nE\ttwo\ttu\n")
    kept = tmp_path / "kept.xlsx"
    assert run("cognates", saved, "--keep", "-o", kept).code == 0
    for target in ("cldf", "words.qlc"):
        assert run("convert", kept, "-o", tmp_path / target).code == 0
        labels = read_wordlist(tmp_path / target).judgments["label"].tolist()
        assert labels == ["1", "1", "1", "4", "3", "3", "1", "3"]
    assert validates(tmp_path / "cldf/cldf-metadata.json")
    assert all(row["Alignment"] for row in csv_rows(tmp_path / "cldf/cognates.csv"))
