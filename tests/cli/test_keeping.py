"""What a word list was given comes back, and no other file is harmed."""

import shutil
import stat
import subprocess
import sys

import pandas as pd
import pytest
from commonnexus import Nexus
from helpers import contents, csv_rows, tsv, validates

from lexiphy import read_wordlist

FORMATS = ["a.tsv", "a.csv", "a.xlsx", "a.qlc", "a/cldf-metadata.json"]


def own_distances(run, path, *options):
    return run("distances", path, "--cognates", "own", *options).table(index_col=0)


def characters(result):
    matrix = Nexus(result.out).characters.get_matrix()
    return {name: "".join(x or "?" for x in row.values()) for name, row in matrix.items()}


def test_cldf_to_cldf(run, cases, tmp_path):
    assert run("convert", cases / "cldf-keep", "-o", tmp_path).err == ""
    for name in ("forms.csv", "languages.csv", "parameters.csv", "cognates.csv", "sources.bib"):
        assert (tmp_path / name).read_bytes() == (cases / "cldf-keep" / name).read_bytes()
    assert validates(tmp_path / "cldf-metadata.json")


@pytest.mark.parametrize("name", FORMATS[:4])
def test_ids_codes_sources_and_alignments_come_back_to_cldf(run, cases, tmp_path, name):
    result = run("convert", cases / "cldf-keep", "-o", tmp_path / name)
    assert result.err.endswith("file cannot hold the CLDF metadata, sources.bib.\n")
    assert run("convert", tmp_path / name, "-o", tmp_path / "back").err == ""
    assert validates(tmp_path / "back/cldf-metadata.json")
    for table in ("forms.csv", "languages.csv", "parameters.csv", "cognates.csv"):
        before, after = (csv_rows(f / table) for f in (cases / "cldf-keep", tmp_path / "back"))
        for old, new in zip(before, after, strict=True):
            assert {key: cell for key, cell in old.items() if cell}.items() <= new.items()


def test_cognates_adds_to_a_cldf_dataset(run, cases, tmp_path):
    assert (
        run("cognates", cases / "cldf-keep", "--method", "sca", "-o", tmp_path / "m.json").code == 0
    )
    assert validates(tmp_path / "m.json")
    forms = pd.DataFrame(csv_rows(tmp_path / "forms.csv"))
    assert list(forms["own_cognate_set"]) == ["HAND-1", "HAND-1", "", ""]
    assert list(forms["Source"]) == ["k[1]"] * 4 and list(forms["ID"]) == ["a1", "b1", "a2", "b2"]
    assert len({row["Cognateset_ID"] for row in csv_rows(tmp_path / "cognates.csv")}) == 3


def test_a_borrowing_table(cases):
    words = read_wordlist(cases / "cldf-borrowing").words
    assert list(words["id"][words["loan"]]) == ["a2"]


def test_a_form_without_segments_is_a_spelling(run, cases, write):
    path = cases / "cldf-mixed"
    result = run("distances", path, "-m", "LDN", "--sounds", "written")
    assert result.table(index_col=0)["A"]["B"] == 1 and "xeir" in run("check", path).out
    assert "note" in result.err
    found = run("cognates", path).table()
    assert list(found["cognate_set"].isna()) == [False, True, False, False]
    assert found["form"][1] == "xeir"
    profile = write("Grapheme\tIPA\nx\tkʰ\ne\te\ni\ti\nr\tr\n", "profile.tsv")
    words = read_wordlist(path, orthography=profile).words
    assert list(words["segments"][:2]) == ["h æ n d", "kʰ e i r"] and not words["spelling"].any()


def test_a_language_of_spellings_is_set_aside_but_its_sets_count(run, write):
    rows = "A,x,pa,p a,1\nB,x,ba,b a,1\nC,x,pah,,1\nD,x,ku,k u,2\n"
    path = write(f"language,concept,form,segments,cognate_set\n{rows}")
    result = run("tree", path, "-m", "LDN")
    assert result.tree().count_terminals() == 3 and "no word to compare: C." in result.err
    assert list(own_distances(run, path)["C"]) == [0, 0, 0, 1]


@pytest.mark.parametrize("name", [None, *FORMATS])
def test_sets_of_morphemes(run, cases, tmp_path, name):
    path = cases / "cldf-partial"
    if name:
        assert run("convert", path, "-o", path := tmp_path / name).code == 0
    assert own_distances(run, path).to_numpy().tolist() == [[0, 0, 1], [0, 0, 0], [1, 0, 0]]
    rows = characters(run("convert", path, "--format", "nexus"))
    assert rows == {"A": "100", "B": "110", "C": "011"}


def test_our_slices_count_segments_as_cldf_defines(run, cases, tmp_path):
    from pycldf import Dataset

    run("convert", cases / "cldf-partial", "-o", tmp_path / "a.tsv")
    run("convert", tmp_path / "a.tsv", "-o", tmp_path / "m.json")
    dataset = Dataset.from_metadata(tmp_path / "m.json")
    parts = ["".join(dataset.get_subsequence(row)) for row in dataset["CognateTable"]]
    assert parts == ["se", "ko", "se", "ko", "mi"]


def test_evaluate_uses_all_of_a_words_sets(run, cases):
    # With each word alone, A finds 1 of its 2 cognates, B 1 of 3, and C 1 of 2.
    result = run(
        "cognates", cases / "cldf-partial", "--method", "ned", "--threshold", 0, "--evaluate"
    )
    assert "precision 1.0000, recall 0.4444" in result.err
    result = run(
        "cognates", cases / "cldf-partial", "--method", "ned", "--threshold", 1, "--evaluate"
    )
    assert "precision 0.7778, recall 1.0000" in result.err


@pytest.mark.parametrize("name", ["aln.tsv", "cogids.tsv"])
def test_edictor_files_come_back(run, cases, name):
    path = cases / "edictor" / name
    assert run("convert", path, "--format", "lingpy").out == path.read_text()


def test_a_row_that_lingpy_comments_out_is_no_word(write):
    path = write("ID\tDOCULECT\tCONCEPT\tIPA\n1\tA\tx\tpa\n#2\tB\tx\tba\n3\tB\tx\tfa\n")
    assert list(read_wordlist(path).words["id"]) == ["1", "3"]


def test_an_edit_in_edictor_wins_over_the_labels(run, cases, tmp_path):
    run("convert", cases / "several-labels/words.tsv", "-o", path := tmp_path / "a.qlc")
    table = tsv(path)
    table.loc[3, "COGID"] = table["COGID"][2]
    table.to_csv(path, sep="\t", index=False)
    sets = read_wordlist(path).words["cognate_set"]
    assert list(sets[:4]) == ["sun:1", "sun:1, sun:2", "sun:2", "sun:2"]


@pytest.mark.parametrize("name", FORMATS)
def test_the_correction_loop(run, cases, tmp_path, name):
    folder, out = cases / "correction-loop", tmp_path / name
    assert run("cognates", folder / "loans.csv", "-o", out).code == 0
    direct = run("distances", folder / "loans.csv", "--cognates", "combined")
    assert run("distances", out, "--cognates", "own").out == direct.out
    assert direct.table(index_col=0)["A"]["B"] == 1
    assert list(read_wordlist(out).languages["family"]) == ["X"] * 3
    run("cognates", folder / "spelling.csv", "--orthography", folder / "profile.tsv", "-o", out)
    assert read_wordlist(out).words["segments"][0] == "ŋ a j a"


def test_a_second_run_keeps_both_earlier_judgments(run, cases, tmp_path):
    run("cognates", cases / "labels-per-concept/words.tsv", "-o", tmp_path / "a.xlsx")
    again = run("cognates", tmp_path / "a.xlsx", "--method", "turchin").table()
    assert list(again["own_cognate_set_2"]) == list(
        tsv(cases / "labels-per-concept/words.tsv")["COGNACY"]
    )
    assert list(again["own_cognate_set"]) == list(
        pd.read_excel(tmp_path / "a.xlsx", engine="openpyxl")["cognate_set"]
    )


@pytest.mark.parametrize("name", [None, *FORMATS])
@pytest.mark.parametrize(
    ("case", "sets", "doubts"), [("several-labels", 8, 3), ("labels-per-concept", 22, 0)]
)
def test_labels(run, cases, tmp_path, name, case, sets, doubts):
    path = cases / case / "words.tsv"
    if name:
        assert run("convert", path, "-o", path := tmp_path / name).code == 0
    judgments = read_wordlist(path).judgments
    assert (judgments["cognate_set"].nunique(), judgments["doubt"].sum()) == (sets, doubts)
    assert f"NCHAR={sets};" in run("convert", path, "--format", "nexus").out
    assert case != "several-labels" or own_distances(run, path)["Alu"]["Beri"] == 0


@pytest.mark.parametrize(("header", "sets"), [("cognate_set", 2), ("COGID", 1)])
def test_only_the_format_makes_a_label_list_wide(run, write, tmp_path, header, sets):
    path = write(f"language,concept,form,{header}\nA,arm,lima,7\nB,hand,lima,7\n")
    run("convert", path, "-o", tmp_path / "a.xlsx")
    for each in (path, tmp_path / "a.xlsx"):
        assert read_wordlist(each).words["cognate_set"].nunique() == sets


@pytest.mark.parametrize("name", FORMATS)
def test_an_alignment_that_no_longer_fits_is_made_again(run, write, tmp_path, name):
    rows = "A,x,pata,1,p a t a\nB,x,pat,1,p a t\nC,x,ku,2,k u -\nD,x,gul,2,g u l\nA,y,mi,3,n a\n"
    path = write(f"language,concept,form,cognate_set,alignment\n{rows}")
    assert "Aligned 2 set(s) anew" in run("convert", path, "-o", tmp_path / name).err
    rows = list(read_wordlist(tmp_path / name).judgments["alignment"])
    assert rows == ["p a t a", "p a t -", "k u -", "g u l", "m i"]


def test_characters_treat_loans_as_distances_do(run, cases):
    path = cases / "characters/loans.csv"
    assert characters(run("convert", path, "--format", "nexus"))["B"] == "??01"
    assert characters(run("convert", path, "--format", "nexus", "--loans", "keep"))["B"] == "1001"


def test_the_classification_of_asjps_cldf_release(cases, tmp_path):
    folder = shutil.copytree(cases / "cldf-keep", tmp_path / "asjp")
    (folder / "languages.csv").write_text(
        "ID,Name,classification_wals,classification_ethnologue,classification_glottolog,code_wals\n"
        'a,A,IE.GERMANIC,"IE,West","Indo-European,Anglic",eng\nb,B,,,,\n'
    )
    facts = read_wordlist(folder).languages.loc[
        "A", ["family", "genus", "ethnologue", "glottolog", "wals"]
    ]
    assert list(facts) == ["IE", "GERMANIC", "IE,West", "Indo-European,Anglic", "eng"]


@pytest.mark.parametrize("form", ["=ka", "-an", "'=ka", "'-an", '"ka"', "+a"])
@pytest.mark.parametrize("name", FORMATS)
def test_text_stays_as_it_is(run, tmp_path, name, form):
    from helpers import wordlist

    from lexiphy.wordlists.cldf_write import write_cldf

    (source := tmp_path / "source").mkdir()
    write_cldf(wordlist([("A", "x", form, "k a")]), source / "cldf-metadata.json")
    assert csv_rows(source / "forms.csv")[0]["Form"] == form
    assert run("convert", source, "-o", out := tmp_path / name).code == 0
    assert read_wordlist(out).words["form"][0] == form
    if name == "a.qlc":
        assert f"\t{form}\t" in out.read_text()
    if name == "a.csv":
        assert csv_rows(out)[0]["form"][0] not in "=+-@"


def test_a_tables_own_columns_and_wordless_rows_come_back(run, write):
    text = "ID,language,concept,form,loan,Tone,Tone,Group\n"
    text += "q,A,x,pa,Thai,H,L,1\nr,A,y,,,,not asked,1\ns,A,z,ku,,,,2\n"
    table = run("convert", write(text)).table(dtype=str).fillna("")
    assert table[
        ["id", "form", "loan_note", "Tone", "Tone_2", "genus in file"]
    ].to_numpy().tolist() == [
        ["q", "pa", "Thai", "H", "L", "1"],
        ["s", "ku", "", "", "", "2"],
        ["r", "", "", "", "not asked", "1"],
    ]
    assert "cannot hold 1 row(s)" in run("convert", write(text), "--format", "lingpy").err


def test_no_way_of_naming_an_input_overwrites_it(run, cases, write, tmp_path):
    path = write("language,concept,form\nA,x,pa\n", "in.csv")
    zipped = shutil.copytree(cases / "cldf-zipped", tmp_path / "zipped")
    keep = shutil.copytree(cases / "cldf-keep", tmp_path / "keep")
    before = contents(tmp_path)
    for source, target in (
        (path, tmp_path / "new/../in.csv"),
        (zipped, zipped / "forms.csv.zip"),
        (keep, keep / "sources.bib"),
    ):
        assert "never overwritten" in run("convert", source, "--format", "tsv", "-o", target).err
    assert contents(tmp_path) == before and not (tmp_path / "new").exists()


def test_side_files_replace_only_their_own(run, cases, write, tmp_path):
    words = cases / "characters/names.tsv"
    for mine, name in (("languages.csv", "result.json"), ("c.nex.names.tsv", "c.nex")):
        path = write("my own", mine)
        before = contents(tmp_path)
        assert "is in the way" in run("convert", words, "-o", tmp_path / name).err
        assert contents(tmp_path) == before
        path.unlink()
        assert run("convert", words, "-o", tmp_path / name).code == 0
        assert run("convert", cases / "characters/loans.csv", "-o", tmp_path / name).code == 0


@pytest.mark.parametrize("stream", ["/dev/stdout", "/dev/fd/1"])
def test_a_log_is_appended_to(cases, write, stream):
    log = write("earlier\n", "log")
    with log.open("a") as file:
        command = "convert", cases / "bom-crlf/words.tsv", "-o", stream
        subprocess.run([sys.executable, "-m", "lexiphy", *command], stdout=file, check=True)
    assert log.read_text().startswith("earlier\nlanguage\tconcept\tform")


def test_a_replaced_file_keeps_its_mode(run, cases, write):
    (path := write("old", "private.tsv")).chmod(0o600)
    assert run("convert", cases / "bom-crlf/words.tsv", "-o", path).code == 0
    assert stat.S_IMODE(path.stat().st_mode) == 0o600 and path.read_text() != "old"
