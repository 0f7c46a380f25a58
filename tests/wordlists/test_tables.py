import csv
import io
from unicodedata import normalize

import openpyxl
import pytest
from helpers import triples
from hypothesis import given
from hypothesis import strategies as st

from lexiphy import LexiphyError, read_wordlist

LONG = [
    ["language", "concept", "form"],
    ["Aná", "water", "pãta"], ["Aná", "stone", "kumi, røl"], ["Aná", "fire", "na"],
    ["Beli", "water", "pada"], ["Beli", "stone", "kumo"], ["Beli", "fire", "nan"],
]  # fmt: skip
WIDE = [
    ["concept", "Aná", "Beli"],
    ["water", "pãta", "pada"], ["stone", "kumi, røl", "kumo"], ["fire", "na", "nan"],
]  # fmt: skip
TURNED = [
    ["language", *row[1:]] if at == 0 else list(row)
    for at, row in enumerate(zip(*WIDE, strict=True))
]
WORDS = sorted((a, b, form) for a, b, cell in LONG[1:] for form in cell.split(", "))


def dressed(rows, title, gaps, upper, margin):
    rows = [[rows[0][0].upper() if upper else rows[0][0], *rows[0][1:]], *rows[1:]]
    rows = [line for row in rows for line in [row, *[[""] * len(row)] * gaps]]
    return [[""] * margin + row + [""] * margin for row in title + rows]


layouts = st.builds(
    dressed,
    st.sampled_from([LONG, WIDE, TURNED]),
    st.sampled_from([[], [["Field notes, 2019"], []], [["Survey", "2019"]]]),
    *[st.booleans()] * 3,
)


@given(
    layouts,
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.booleans(),
)
def test_any_way_of_saving_text(tmp_path_factory, rows, encoding, separator, end, quoting, split):
    csv.writer(
        text := io.StringIO(), delimiter=separator, lineterminator=end, quoting=quoting
    ).writerows(rows)
    path = tmp_path_factory.mktemp("saved") / "words.csv"
    form = "NFD" if split and encoding != "cp1252" else "NFC"
    path.write_bytes(normalize(form, text.getvalue()).encode(encoding))
    assert triples(read_wordlist(path)) == WORDS


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@given(layouts)
def test_any_layout_in_a_workbook(tmp_path_factory, rows):
    path = workbook(tmp_path_factory.mktemp("book") / "w.xlsx", about=[["Read me"]], words=rows)
    assert triples(read_wordlist(path)) == WORDS


def test_two_sheets_need_a_choice(tmp_path):
    path = workbook(tmp_path / "w.xlsx", one=LONG, two=WIDE[:3])
    with pytest.raises(LexiphyError, match="one, two.*--sheet"):
        read_wordlist(path)
    assert read_wordlist(path, sheet="two").concepts == ("water", "stone")


def test_a_sheet_for_each_language(tmp_path):
    sheets = {
        name: [row[1:] for row in LONG if row[0] in ("language", name)] for name in ("Aná", "Beli")
    }
    sheets["Beli"][1][0] = "Water"
    assert triples(read_wordlist(workbook(tmp_path / "w.xlsx", **sheets))) == WORDS


def test_headers_that_are_also_glosses_or_languages(write):
    words = read_wordlist(
        write(
            "ID,Gloss,Lat,No\n,Long,12.5,10\n1,long,loŋgus,laŋ\n2,lengua,liŋgwa,tuŋe\n,Family,Italic,Germanic\n"
        )
    )
    assert words.concepts == ("long", "lengua")
    assert words.languages[["longitude", "family"]].T.to_dict("list") == {
        "Lat": [12.5, "Italic"],
        "No": [10, "Germanic"],
    }
    with pytest.raises(LexiphyError, match="are Hindi, Urdu languages"):
        read_wordlist(write("Gloss,IPA,Hindi,Urdu\nwater,pa,paani,pa ki\n"))


def test_merged_cells_fill_their_range(tmp_path):
    book = openpyxl.load_workbook(workbook(tmp_path / "w.xlsx", words=LONG))
    book["words"].merge_cells("A2:A4")
    book.save(tmp_path / "w.xlsx")
    assert triples(read_wordlist(tmp_path / "w.xlsx")) == WORDS


def test_a_wide_sheet_with_facts_and_companions(write):
    words = read_wordlist(
        write(
            ";Family;Ka;;Lo;\n"
            "No;Gloss;A;A cogid;B;Notes\n"
            ";Latitude;12,5 S;;0;\n"
            "1;water;pata;7;pada;checked\n"
            "2;family;kumi;8;kumo;\n"
        )
    )
    assert words.languages[["family", "latitude"]].to_numpy().tolist() == [["Ka", -12.5], ["Lo", 0]]
    assert words.concepts == ("water", "family")
    assert list(words.words["cognate_set"]) == ["7", "", "8", ""]


@pytest.mark.parametrize("corner", ["", "English", "Language"])
def test_basic_glosses_show_the_layout(write, corner):
    text = "\n".join("\t".join(row) for row in WIDE).replace("concept", corner)
    assert triples(read_wordlist(write(text))) == WORDS


def test_doubt_about_the_layout_takes_an_option(write):
    path = write("\tA\tB\nx\tpata\tpada\ny\tkumi\tkumo\n")
    with pytest.raises(LexiphyError, match="line 1.*--layout"):
        read_wordlist(path)
    assert read_wordlist(path, layout="columns").names == ["A", "B"]
    assert read_wordlist(path, layout="rows").names == ["x", "y"]


def test_unusual_headers_are_known_by_their_cells_or_take_an_option(write):
    path = write("Site,Gloss,Answer\nA,water,pa\nA,fire,ku\nB,water,ba\nB,fire,gu\n")
    assert read_wordlist(path).names == ["A", "B"]
    path = write("Site,Gloss,Answer\n1,water,pa\n1,fire,ku\n2,water,ba\n2,fire,gu\n")
    with pytest.raises(LexiphyError, match="--column language="):
        read_wordlist(path)
    assert read_wordlist(path, columns={"language": "Site"}).names == ["1", "2"]


def test_names_that_differ_only_in_typing_are_one(write):
    words = read_wordlist(write("language,concept,form\nSanu,x,pa\nSANU.,y,ku\nＳａｎｕ,z,mi\n"))
    assert words.names == ["Sanu"] and len(words.problems) == 2


def test_one_language_is_named_after_its_file(write):
    assert read_wordlist(write("Gloss,IPA\nwater,pa\nfire,ku\n", "Sanu.csv")).names == ["Sanu"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("A,water,pata,kumi", "line 2: more cells"),
        ("A,water,pa(ta", "line 2: the bracket"),
        ('A,water,"pata\nB,water,pa', "line 2: check the quotation"),
        ("A,water,#NAME?", "line 2: a spreadsheet replaced"),
        ("A,a,p?ta\nA,b,ku?i\nA,c,s?le", "line 2: .*saved in an encoding"),
        ("A,a,pEN\nA,b,ku7i\nA,c,s3le", "line 2: .*--transcription asjp"),
        ("A,water,", "no words found"),
    ],
)
def test_what_would_mislead_stops_the_reader(write, rows, message):
    with pytest.raises(LexiphyError, match=message):
        read_wordlist(write(f"language,concept,form\n{rows}\n"))


def test_lingpy_comments_tokens_and_loans(write):
    words = read_wordlist(
        write("# List\n@x:y\nID\tTaxa\tGloss\tIPA\tTOKENS\tCOGID\n#\n1\tA\tx\ta / b#c\ta h/b\t-4\n")
    ).words
    assert words[["form", "segments", "loan"]].to_numpy().tolist() == [["a / b#c", "a h/b", True]]


def test_labels_that_restart_with_each_concept_stay_apart(write):
    rows = "".join(f"{name},{concept},pa,1\n" for concept in "xyz" for name in "AB")
    words = read_wordlist(write(f"language,concept,form,cognacy\n{rows}")).words
    assert words["cognate_set"].nunique() == 3


def test_an_orthography_profile(write):
    profile = write("Grapheme\tIPA\nch\ttʃ\nc\tk\na\ta\ne\te\ne$\tNULL\n", "profile.tsv")
    words = read_wordlist(
        write("language,concept,form\nA,x,Chace\nA,y,ec-a\n"), orthography=profile
    )
    assert list(words.words["segments"]) == ["tʃ a k", "e k + a"]


def test_every_letter_of_the_public_data_converts(data):
    paths = [*data.glob("cognates*/*"), data / "cldf/dravlex"]
    assert len(paths) == 19
    assert not [p for path in paths for p in read_wordlist(path).problems if "(U+" in p.message]
