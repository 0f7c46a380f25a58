"""Reading a CLDF Wordlist."""

import re
from collections import Counter
from dataclasses import replace
from unicodedata import normalize

import numpy as np
import pandas as pd

from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import restore
from lexiphy.wordlists.cldf_files import CldfFiles, Table
from lexiphy.wordlists.concepts import key
from lexiphy.wordlists.entries import Entries, each_distinct, judged
from lexiphy.wordlists.headers import LANGUAGE_FACTS, find_roles, is_reserved
from lexiphy.wordlists.labels import is_label
from lexiphy.wordlists.loans import is_flagged
from lexiphy.wordlists.morphemes import morphemes_of_slices
from lexiphy.wordlists.wordlist import JUDGMENT_COLUMNS, Transcription, Wordlist, with_defaults

ALPHABET = "dc:format"
# For each column of the model, the CLDF properties (#) and column names that may hold it.
COLUMNS = {
    "FormTable": {
        "id": ["#id"], "language": ["#languageReference"], "concept": ["#parameterReference"],
        "form": ["#form"], "segments": ["#segments"], "comment": ["#comment"],
        "source": ["Source", "#source"], "loan": ["Loan"],
        "cognate_set": ["#cognatesetReference", "Cognacy"],
        "partial_sets": ["Partial_Cognacy", "PartialCognates"],
        "partial_alignment": ["Partial_Alignment"],
    },
    "LanguageTable": {
        "id": ["#id"], "name": ["#name"], "glottocode": ["#glottocode"], "iso": ["#iso639P3code"],
        "latitude": ["#latitude"], "longitude": ["#longitude"], "family": ["Family"],
        "genus": ["Genus"], "ethnologue": ["Classification"],
        "glottolog": ["Glottolog_Classification"], "speakers": ["Speakers"], "wals": ["WALS_Code"],
    },
    "ParameterTable": {
        "id": ["#id"], "name": ["#name"],
        "concepticon_id": ["#concepticonReference", "Concepticon_ID"],
        "compared": ["In_Distances", "Compared"],
    },
    "CognateTable": {
        "id": ["#id"], "word": ["#formReference"], "cognate_set": ["#cognatesetReference"],
        "slice": ["#segmentSlice", "Segment_Slice", "Morpheme_Index"],
        "alignment": ["#alignment", "Alignment"], "doubt": ["Doubt"],
    },
    "CognatesetTable": {"id": ["#id"]},
}  # fmt: skip


def column_names(files: CldfFiles, component: str, table: Table) -> dict[str, str]:
    """The dataset's column for each column of the model that it has."""
    found = {role: table.find(*names) for role, names in COLUMNS[component].items()}
    if component == "FormTable" and "CognateTable" in files.dataset:
        # Beside a CognateTable, the forms' own labels are only what it was made from.
        found["cognate_set"] = None
    if component == "LanguageTable":
        titles = list(table.cells.columns.drop(list(filter(None, found.values()))))
        for fact, at in find_roles(titles).items():
            if fact in LANGUAGE_FACTS and not found.get(fact):
                found[fact] = titles[at]
    return {role: name for role, name in found.items() if name}


def read_cldf(files: CldfFiles, transcription: Transcription | None = None) -> Wordlist:
    declared = files.dataset.properties.get(ALPHABET) == "ASJPcode"
    entries = Entries(transcription or ("asjp" if declared else "ipa"))
    forms, cognates = _rows(files, "FormTable"), _rows(files, "CognateTable")
    if not {"id", "language", "concept", "form"} <= set(forms):
        raise LexiphyError("the FormTable lacks its ID, Language_ID, Parameter_ID or Form")
    if "slice" in cognates and any(cognates["slice"]) and "partial_sets" in forms:
        forms = forms.rename(columns={"partial_sets": "Partial_Cognacy"})
    forms = forms.assign(concept=forms["concept"].str.split("\0")).explode("concept")
    if (lacking := (forms["language"] == "") | (forms["concept"] == "")).any():
        for line in forms.index[lacking]:
            entries.report(
                line, 0, "a form lacks its language or its concept", "unnamed form", "bad cell"
            )
        forms = forms[~lacking]
    for kind, component in (("language", "LanguageTable"), ("concept", "ParameterTable")):
        names = _describe(kind, _rows(files, component), forms[kind], entries)
        forms[kind] = forms[kind].map(names).astype(str)
    scopes = dict.fromkeys(["cognate_scope", "partial_scope"], "list")
    wordlist = entries.wordlist(forms.reset_index(names="line").assign(**scopes))
    if len(cognates):
        judgments = [_judgments(cognates, wordlist, entries), wordlist.judgments]
        wordlist = judged(wordlist, pd.concat(judgments, ignore_index=True).fillna(""))
    words = wordlist.words.assign(loan=wordlist.words["loan"] | _borrowed(files, wordlist))
    return replace(wordlist, words=words, problems=tuple(entries.problems), cldf=files)


def _rows(files: CldfFiles, component: str) -> pd.DataFrame:
    """A table under the model's column names; a NUL separates a form's several concepts."""
    if (table := files.table(component)) is None:
        return pd.DataFrame()
    cells, names = table.cells, column_names(files, component, table)
    if _is_format_1(files):
        cells = cells.map(restore)
    for role, name in names.items():
        column = table.columns.get(name)
        separator = column.inherit("separator") if column else None
        nulls, texts = set(column.inherit_null() if column else ()), cells[name].tolist()
        if separator and role in ("segments", "alignment", "slice", "concept"):
            texts = [text.replace(separator, "\0" if role == "concept" else " ") for text in texts]
        cells[name] = ["" if text in nulls else normalize("NFC", text.strip()) for text in texts]
    taken = {*COLUMNS[component], *JUDGMENT_COLUMNS}
    others = {n: f"{n} in file" for n in cells if n in taken or is_reserved(n)}
    return cells.rename(columns=others | {name: role for role, name in names.items()})


def _is_format_1(files: CldfFiles) -> bool:
    """lexiphy's first format put an apostrophe before formulas, even in CLDF."""
    columns = (("ParameterTable", "Compared"), ("LanguageTable", "Glottolog_Classification"))
    return all(column in files.dataset for column in columns)


def _describe(kind: str, table: pd.DataFrame, used: pd.Series, entries: Entries) -> dict[str, str]:
    """Enter the languages or concepts, and return each ID's name. Equal names get their ID too."""
    table = with_defaults(table, {"id": "", "name": ""})
    unlisted = used[~used.isin(table["id"])].drop_duplicates()
    table = pd.concat([table, unlisted.to_frame("id")]).fillna("")
    if "classification_wals" in table:
        wals = table["classification_wals"].str.partition(".")
        table = with_defaults(table, {"family": wals[0], "genus": wals[2]})
    texts = table.pop("name").where(lambda name: name != "", table["id"]).tolist()
    uses, names = Counter(map(key, texts)), {}
    for text, line, row in zip(texts, table.index, table.to_dict("records"), strict=True):
        text = text if uses[key(text)] == 1 else f"{text} ({row['id']})"
        name = names[row["id"]] = entries.name(kind, " ".join(text.split()), line)
        for fact, cell in row.items():
            entries.describe(kind, name, fact, cell, line)
    return names


def _judgments(cognates: pd.DataFrame, wordlist: Wordlist, entries: Entries) -> pd.DataFrame:
    if not {"word", "cognate_set"} <= set(cognates):
        raise LexiphyError("the CognateTable lacks its Form_ID or its Cognateset_ID")
    words = wordlist.words
    table = with_defaults(cognates, {"slice": "", "alignment": "", "doubt": ""})
    known = [*words["id"].tolist(), *wordlist.blanks.get("id", [])]
    for line, form in table["word"][~table["word"].isin(known)].items():
        message = f"the CognateTable judges the form '{form}', which is not there"
        entries.report(line, 0, message, "judgment without a form")
    rows = pd.DataFrame({"word": words["id"], "\0": words.index})
    table = table.merge(rows, on="word").drop(columns="word").rename(columns={"\0": "word"})
    names = table["cognate_set"].where(
        each_distinct(table["cognate_set"], is_label).astype(bool), ""
    )
    doubts = each_distinct(table["doubt"], is_flagged).astype(bool)
    table = table.assign(cognate_set=names, label=names, doubt=doubts, morpheme=0)
    for text in table["slice"].unique():
        if not re.fullmatch(r"(?:\d{1,4}(?::\d{1,4})?(?: +|$))*", text):
            raise LexiphyError(f"the CognateTable has the slice '{text}': write 2, or 1:3")
    return morphemes_of_slices(table, words) if any(table["slice"]) else table.drop(columns="slice")


def _borrowed(files: CldfFiles, wordlist: Wordlist) -> np.ndarray:
    """The words of a BorrowingTable, of a column `Borrowing`, or of the sets in IE-CoR's loans."""
    words, judgments = wordlist.words, wordlist.judgments
    loans = np.zeros(len(words), bool)
    if (table := files.table("BorrowingTable")) and (name := table.find("#targetFormReference")):
        loans |= words["id"].isin(table.cells[name]).to_numpy()
    if (table := files.table("loans.csv")) and (name := table.find("Cognateset_ID")):
        loans[judgments["word"][judgments["cognate_set"].isin(table.cells[name])]] = True
    if "Borrowing" in words:
        loans |= each_distinct(words["Borrowing"], is_flagged).astype(bool)
    return loans
