"""A random word list in a random shape comes back as it was, or is refused."""

import csv
import random

import pytest
from helpers import triples

from lexiphy import LexiphyError, read_wordlist
from lexiphy.wordlists.concepts import SWADESH
from lexiphy.wordlists.layouts.layout import Layout

FRENCH = """soleil lune eau feu chien poisson main pierre arbre nuit sang langue famille nom mot
    sens dent nez os peau feuille oiseau terre pluie vent femme homme cendre racine
    corne""".split()  # noqa: SIM905
LONG = ["long", "headerless"]
WIDE = ["plain", "beside", "before", "below", "sets", "blocks"]


def random_list(rng):
    """For each language and concept, a word and its label. Words with one label are alike."""

    def word(size=2):
        return "".join(rng.choice("ptkmnŋslrʃbdwj") + rng.choice("aeiouɔɛ") for _ in range(size))

    names = {"".join(rng.sample("bdklmnrst", 1) + rng.sample("aeiourln", 4)) for _ in range(9)}
    case = rng.choice([str.title, str.title, str.upper, str.lower])
    names = rng.sample(sorted(map(case, names)), rng.randint(2, len(names)))
    glosses = rng.sample(rng.choice([SWADESH, SWADESH, FRENCH]), rng.randint(4, 30))
    cells, variety = {}, rng.choice([2, 3, 9])
    for gloss in glosses:
        stems = [word() for _ in range(variety)]
        for name in names:
            if rng.random() > 0.08 or name == names[0] or gloss == glosses[0]:
                label = rng.randrange(variety)
                cells[name, gloss] = stems[label] + word(rng.randrange(2)), label
    return names, glosses, cells


def long_rows(rng, shape, cells):
    titles = [
        rng.choice(["Language", "Doculect", "Village", "Lieu"]),
        rng.choice(["Gloss", "Concept", "English", "Stimulus"]),
        rng.choice(["IPA", "Form", "Response"]),
        "Cognacy",
    ]
    rows = [[*key, word, label + 1] for key, (word, label) in cells.items()]
    order = rng.sample(range(4), 4)
    return [[row[at] for at in order] for row in [titles] * (shape == "long") + rows]


def wide_rows(rng, shape, names, glosses, cells):
    gap, title = rng.choice(["", "-", "?"]), rng.choice(["", "cognacy"])
    mark = rng.choice([lambda label: label + 1, "abcdefghi".__getitem__])

    def pair(name, gloss):
        word, label = cells.get((name, gloss), (gap, None))
        return word, "" if label is None else mark(label)

    order = {"beside": [0, 1], "before": [1, 0]}.get(shape, [0])
    head = [(name, title)[at] for name in names for at in order]
    rows = [[rng.choice(["", "Gloss", "English", "Language"]), *["Set"] * (shape == "sets"), *head]]
    if rng.random() < 0.3:
        rows.append(["Family", *[""] * (shape == "sets"), *("Ka" * (c in names) for c in head)])
    for at, gloss in enumerate(glosses):
        if shape == "blocks" and at == len(glosses) // 2:
            rows += [[], rows[0]]
        if shape == "sets":
            own = {name: cells[name, gloss] for name in names if (name, gloss) in cells}
            for label in sorted({label for _, label in own.values()}):
                words = (own[n][0] if own.get(n, ("", None))[1] == label else gap for n in names)
                rows.append([gloss, "ABCDEFGHI"[label], *words])
            continue
        rows.append([gloss, *(pair(name, gloss)[at] for name in names for at in order)])
        if shape == "below":
            rows.append([title, *(pair(name, gloss)[1] for name in names)])
    if rng.random() < 0.3:
        rows = [
            ["No.", *rows[0]],
            *([at if row[:1] else "", *row] for at, row in enumerate(rows[1:])),
        ]
    if rng.random() < 0.5:
        width = max(map(len, rows))
        rows = list(map(list, zip(*(row + [""] * (width - len(row)) for row in rows), strict=True)))
    return rows


def laid_out(seed, folder):
    rng = random.Random(seed)
    names, glosses, cells = random_list(rng)
    shape = rng.choice(LONG + WIDE)
    is_long = shape in LONG
    rows = long_rows(rng, shape, cells) if is_long else wide_rows(rng, shape, names, glosses, cells)
    margin = [""] * rng.randrange(2)
    rows = rng.choice([[], [["Field notes, 2019"], []]]) + [margin + row for row in rows]
    with (path := folder / "words.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=rng.choice(",;\t")).writerows(rows)
    return path, shape, cells


def sets_of(pairs):
    found = {}
    for word, label in pairs:
        found.setdefault(label, set()).add(word)
    return sorted(map(sorted, found.values()))


def outcome(seed, folder):
    path, shape, cells = laid_out(seed, folder)
    try:
        read = read_wordlist(path)
    except LexiphyError:
        return "refused"
    if triples(read) != sorted((*key, word) for key, (word, _) in cells.items()):
        return "other words"
    got = read.words[read.words["cognate_set"] != ""]
    ours = sets_of(((n, g), s) for n, g, s in got[["language", "concept", "cognate_set"]].values)
    meant = sets_of((key, (key[1], label)) for key, (_, label) in cells.items())
    if ours != meant and shape not in ("plain", "blocks"):
        return "other sets" if ours else "labels kept as text"
    return "right"


def test_a_list_comes_back_from_any_shape_or_is_refused(tmp_path):
    outcomes = {seed: outcome(seed, tmp_path) for seed in range(300)}
    assert {seed: what for seed, what in outcomes.items() if what.startswith("other")} == {}
    assert list(outcomes.values()).count("right") > 240


def test_a_saved_layout_reads_the_same(tmp_path, write):
    for seed in range(1000, 1030):
        path, *_ = laid_out(seed, tmp_path)
        if outcome(seed, tmp_path) == "right":
            found = read_wordlist(path)
            saved = write(found.layout.to_yaml(), "layout.yaml")
            assert Layout.load(saved) == found.layout
            assert read_wordlist(path, layout=saved).words.equals(found.words)


SHEET = "Gloss,Alu,,Beri,Old\nsun,ŋari,ŋaro,ŋali,xa\nmoon,kilo,,kiro,xu\nTotal,two,,two,two\n"


def test_options_overrule_any_part(write):
    path = write(SHEET)
    with pytest.raises(LexiphyError, match="cell C2.*--column synonyms=@C"):
        read_wordlist(path)
    words = read_wordlist(path, columns={"synonyms": "@C", "skip": "Old"}, rows={"skip": 4})
    assert list(words.words["form"]) == ["ŋari", "ŋaro", "ŋali", "kilo", "kiro"]
    assert sum(problem.kind == "skipped cell" for problem in words.problems) == 7


def test_a_layout_is_saved_edited_and_overruled(run, write, tmp_path):
    path, saved = write(SHEET), tmp_path / "layout.yaml"
    shown = run("check", path, "--column", "comment=unnamed", "--save-layout", saved).out
    assert "languages in columns\n  rows: language=1\n  columns: concept=A; comment=C" in shown
    saved.write_text(saved.read_text() + "  about: E\n")
    table = run("convert", path, "--layout", saved, "--row", "skip=Total").table()
    assert list(table["form"]) == ["ŋari", "ŋali", "kilo", "kiro"]
    assert table["comment"][0] == "ŋaro" and table["concept:Old"][0] == "xa"
    assert (
        "never overwritten"
        in run("convert", path, "--layout", saved, "--format", "tsv", "-o", saved).err
    )


def test_two_layouts_are_offered_as_options(write):
    path = write(",ana,bolu\nkami,pata,sole\nrudo,mune,kiri\n")
    with pytest.raises(LexiphyError, match="--layout columns if .* ana, bolu, or --layout rows if"):
        read_wordlist(path)
    assert read_wordlist(path, layout="rows").names == ["kami", "rudo"]


def test_words_are_not_taken_for_names(write):
    with pytest.raises(LexiphyError, match="look like words"):
        read_wordlist(write("sun,ŋari,ŋali\nmoon,kilo,kirɔ\nwater,wai,wɛ\nfire,apɔ,afɔ\n"))


@pytest.mark.parametrize(
    "head",
    [
        "Gloss,Alu orthography,Alu IPA,Beri orthography,Beri IPA",
        ",Alu,,Beri,\nGloss,orthography,IPA,orthography,IPA",
        ",Alu,Alu,Beri,Beri\nGloss,spelling,IPA,spelling,IPA",
    ],
)
def test_a_spelling_beside_a_word_is_its_comment(write, head):
    words = read_wordlist(write(f"{head}\nsun,ngari,ŋari,ngali,ŋali\nfire,apo,apɔ,afo,afɔ\n")).words
    assert words[["language", "form", "comment"]].to_numpy().tolist()[:2] == [
        ["Alu", "ŋari", "ngari"],
        ["Beri", "ŋali", "ngali"],
    ]


def test_a_second_gloss_is_no_language(write):
    text = "English,Spanish,Alu,Beri\nsun,sol,ŋari,ŋali\nmoon,luna,kilo,kiro\nfire,fuego,apɔ,afɔ\n"
    words = read_wordlist(write(text))
    assert words.names == ["Alu", "Beri"] and words.concept_table["Spanish"]["moon"] == "luna"


def test_a_thin_row_with_the_same_gloss_holds_synonyms(write):
    words = read_wordlist(write("Gloss,A,B,C\nsun,pa,pa,ba\nsun,ku,,\nmoon,mi,mi,me\n"))
    assert words.concepts == ("sun", "moon") and len(words.words) == 7


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("sheet-shapes/clean.csv", ["--sheet", "Sheet"], "--sheet has no effect"),
        ("sheet-shapes/merged-names.xlsx", ["--encoding", "utf-8"], "--encoding has no effect"),
        ("cldf-keep", ["--layout", "long"], "--layout has no effect"),
        ("cldf-keep", ["--column", "form=Value"], "--column has no effect"),
        ("sheet-shapes/clean.csv", ["--row", "skip=99"], "row 99 is empty"),
        ("sheet-shapes/clean.csv", ["--column", "skip=unnamed"], "has no effect"),
        ("sheet-shapes/clean.csv", ["--column", "skip=sunn"], "did you mean 'sun'"),
        ("sheet-shapes/clean.csv", ["--layout", "rows", "--column", "form=B"], "unknown role"),
        ("sheet-shapes/clean.csv", ["--layout", "row"], "did you mean 'rows'"),
        ("sheet-shapes/clean.csv", ["--ascertainment"], "--ascertainment has no effect"),
    ],
)
def test_an_option_without_effect_is_an_error(run, cases, name, options, message):
    result = run("convert", cases / name, *options)
    assert result.code == 2 and message in result.err


WORDS = {"sun": "ŋari ŋali tɔpu", "moon": "kilo kiro kilu", "water": "wai wɛ nuʔa"}
TRIPLES = [
    (name, gloss, word)
    for gloss, words in WORDS.items()
    for name, word in zip(["Alu", "Beri", "Cado"], words.split(), strict=True)
]


def under_headings(rows):
    lines = []
    for head, *rest in rows:
        lines += [head] * (head not in lines) + [",".join(rest)]
    return "\n".join(lines)


@pytest.mark.parametrize(
    "text",
    [
        under_headings(sorted(TRIPLES)),
        under_headings((gloss, name, word) for name, gloss, word in TRIPLES),
        "Gloss,Site,Word\n" + "\n".join(f"{g * (n == 'Alu')},{n},{w}" for n, g, w in TRIPLES),
    ],
)
def test_a_name_or_gloss_that_heads_its_block(write, text):
    words = read_wordlist(path := write(text))
    assert triples(words) == sorted(TRIPLES)
    assert triples(read_wordlist(path, layout=words.layout)) == sorted(TRIPLES)


def test_each_language_has_its_own_glosses(write):
    words = read_wordlist(write("Alu,,Beri,\n" + "".join(f"{g},pɔ,{g},bɔ\n" for g in SWADESH[:5])))
    assert words.names == ["Alu", "Beri"] and len(words.concepts) == 5 and len(words.words) == 10
