"""Writing a CLDF Wordlist. What a list has not changed in its own dataset stays as it was."""

import csv
import re
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from csvw import Dialect
from pycldf import Dataset
from pycldf import Wordlist as CldfWordlist

from lexiphy.support.errors import LexiphyError
from lexiphy.support.labels import distinct_labels
from lexiphy.wordlists.cldf import ALPHABET, COLUMNS, column_names, read_cldf
from lexiphy.wordlists.cldf_files import CldfFiles, Table, term_of
from lexiphy.wordlists.judgments import label_cells, set_numbers, to_columns
from lexiphy.wordlists.morphemes import morpheme_spans, slice_text
from lexiphy.wordlists.wordlist import JUDGMENT_COLUMNS, Wordlist
from lexiphy.wordlists.write import segmented, word_extras

_TERMS = "http://cldf.clld.org/v1.0/terms.rdf"
_REFERENCES = ("id", "language", "concept", "word", "cognate_set")
_FORMATS = {"glottocode": r"[a-z0-9]{4}[1-9][0-9]{3}", "iso": "[a-z]{3}"}


def write_cldf(wordlist: Wordlist, metadata: Path) -> None:
    """Write a dataset into the empty folder of `metadata`."""
    files, tables = wordlist.cldf, _tables(wordlist)
    before = _tables(read_cldf(files, wordlist.transcription)) if files else {}
    dataset = _schema(files, metadata)
    if wordlist.transcription == "asjp":
        dataset.properties[ALPHABET] = "ASJPcode"
    changed = [
        name for name in tables if not (name in before and tables[name].equals(before[name]))
    ]
    if files and "CognateTable" in changed:
        # A word may be a loan by a set that it is no longer in.
        before["FormTable"]["loan"] = before["FormTable"]["loan"].mask(wordlist.words["loan"], "")
        changed.append("FormTable")
    contents = dict(files.contents) if files else {}
    for component in dict.fromkeys(changed):
        if files and component == "CognatesetTable" and component not in dataset:
            continue
        table = files.table(component) if files else None
        names = column_names(files, component, table) if files and table else {}
        cells = _cells(dataset, component, tables[component], before.get(component), table, names)
        url, dialect = dataset[component].url.string, dataset[component].dialect
        if dialect or dataset.tablegroup.dialect:
            dataset[component].dialect = Dialect(commentPrefix=None)
        dataset[component].common_props["dc:extent"] = len(cells)
        contents.pop(f"{url}.zip", None)
        contents[url] = cells.to_csv(
            index=False, quoting=csv.QUOTE_MINIMAL, lineterminator="\n"
        ).encode()
    for name, content in contents.items():
        if not (path := (metadata.parent / name).resolve()).is_relative_to(metadata.parent):
            raise LexiphyError(f"the dataset's {name} lies outside its folder: move it there first")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    dataset.write_metadata(metadata)
    metadata.write_bytes(metadata.read_bytes().replace(b"\r\n", b"\n"))  # as on other systems


def _schema(files: CldfFiles | None, metadata: Path) -> Dataset:
    if files:
        return deepcopy(files).dataset
    dataset = CldfWordlist.from_metadata(metadata.parent)
    # Without a bibliography, sources are plain text.
    dataset.remove_columns("FormTable", "Source")
    return dataset


def _cells(
    dataset: Dataset,
    component: str,
    new: pd.DataFrame,
    old: pd.DataFrame | None,
    table: Table | None,
    names: dict[str, str],
) -> pd.DataFrame:
    """A table's text, with the schema extended for it. `old` is what `table` was read as."""
    if component not in dataset:
        dataset.add_component(component)
        if (component, "Source") in dataset and not dataset.properties.get("dc:source"):
            dataset.remove_columns(component, "Source")
    cells = pd.DataFrame(index=new.index)
    unchanged = pd.DataFrame(False, new.index, new.columns)
    if table and old is not None and (key := table.find("#id")):
        raw = table.cells.drop_duplicates(key).set_index(key, drop=False)
        if component == "CognatesetTable":
            added = new[~new["id"].isin(raw.index)].rename(columns={"id": key})
            return pd.concat([table.cells, added]).reindex(columns=table.cells.columns).fillna("")
        cells = raw.reindex(new["id"], fill_value="").set_axis(new.index)
        new = new.reindex(columns=new.columns.union(old.columns, sort=False), fill_value="")
        old = old.set_index("id", drop=False).reindex(new["id"], columns=new.columns, fill_value="")
        unchanged = (new == old.set_axis(new.index)) & new["id"].isin(raw.index).to_numpy()[:, None]
    for role in new:
        if role in _REFERENCES and role in COLUMNS[component] or not unchanged[role].all():
            name = names.get(role) or _column(dataset, component, role)
            kept = unchanged[role] & (name in cells and role not in _REFERENCES)
            cells[name] = new[role].mask(kept, cells.get(name, ""))
    declared = [column.name for column in dataset[component].tableSchema.columns]
    return cells.reindex(columns=pd.Index(declared).union(cells.columns, sort=False), fill_value="")


def _column(dataset: Dataset, component: str, role: str) -> str:
    """The name of the column for one of the model's, which is added if it is not there."""
    wanted = COLUMNS[component].get(role, [role.removesuffix(" in file")])[0]
    columns = dataset[component].tableSchema.columns
    for column in columns:
        if wanted in (column.name, term_of(column)):
            is_free = role in COLUMNS[component] or term_of(column) in ("", *_FREE_TERMS)
            return column.name if is_free else _column(dataset, component, f"{wanted} (text)")
    spec: Any = _TERMS + wanted if role in COLUMNS[component] and wanted[0] == "#" else None
    is_flag = role in ("loan", "doubt", "compared") and role in COLUMNS[component]
    dataset.add_columns(
        component, spec or {"name": wanted, "datatype": "boolean" if is_flag else "string"}
    )
    return columns[-1].name


# The properties of CLDF's default columns that take any text.
_FREE_TERMS = ("#macroarea", "#description", "#value", "#comment", "#source", "#contributor")


def _identifiers(own: pd.Series | pd.Index, kind: str) -> list[str]:
    """The file's own IDs, as far as CLDF allows them, and numbers for the rest."""
    texts = [text or f"{kind}{number}" for number, text in enumerate(own.tolist(), 1)]
    return distinct_labels(texts, r"[^a-zA-Z0-9_-]")


def _flags(values: pd.Series | np.ndarray) -> np.ndarray:
    return np.where(values, "true", "false")


def _tables(wordlist: Wordlist) -> dict[str, pd.DataFrame]:
    """Each component's text, under the model's column names."""
    words, concepts = wordlist.words, wordlist.concept_table
    languages = _languages(wordlist.languages)
    concepts = concepts.assign(id=_identifiers(concepts["id"], "concept-"), name=concepts.index)
    if len(concepts) > len(wordlist.concepts):
        concepts["compared"] = _flags(concepts.index.isin(wordlist.concepts))
    forms = word_extras(wordlist).assign(
        id=_identifiers(words.get("id", pd.Series("", words.index)), ""),
        language=words["language"].map(languages["id"]),
        concept=words["concept"].map(concepts["id"]),
        form=words["form"],
        segments=segmented(wordlist),
        loan=_flags(words["loan"]),
    )
    judgments = wordlist.judgments
    if (judgments["morpheme"] == 0).any() and (partial := judgments["morpheme"] > 0).any():
        # As in Lexibank: other programs would take the morphemes' sets for the words'.
        names = judgments["cognate_set"][partial]
        forms["partial_sets"] = label_cells(judgments[partial], names, wordlist)
        if alignments := to_columns(wordlist).get("partial_alignment"):
            forms["partial_alignment"] = alignments
        judgments = judgments[~partial]
    tables = {"FormTable": forms, "LanguageTable": languages, "ParameterTable": concepts}
    if (judgments["cognate_set"] != "").any():
        tables |= _cognates(judgments[judgments["cognate_set"] != ""], forms)
    return {
        name: table.reset_index(drop=True).astype(str).fillna("") for name, table in tables.items()
    }


def _languages(languages: pd.DataFrame) -> pd.DataFrame:
    """A value that CLDF forbids moves to a column of plain text."""
    table = languages.assign(id=_identifiers(languages["id"], "language-"), name=languages.index)
    table["speakers"] = table["speakers"].astype(int).astype(str).replace("0", "")
    allowed = {fact: table[fact].str.fullmatch(f"{form}|") for fact, form in _FORMATS.items()}
    for fact, most in (("latitude", 90), ("longitude", 180)):
        allowed[fact] = ~(table[fact].abs() > most)
        table[fact] = [np.format_float_positional(x, trim="-") for x in table[fact].astype(float)]
        table[fact] = table[fact].replace("nan", "")
    for fact, fine in allowed.items():
        if not fine.all():
            table[f"{fact} (text)"], table[fact] = (
                table[fact].mask(fine, ""),
                table[fact].where(fine, ""),
            )
    return table.loc[:, (table != "").any()]


def _cognates(judgments: pd.DataFrame, forms: pd.DataFrame) -> dict[str, pd.DataFrame]:
    sets = judgments.drop_duplicates("cognate_set")
    # A name with no letter that CLDF allows, such as a Chinese gloss, says less than a number.
    texts = sets["cognate_set"].where(sets["cognate_set"].map(str.isascii), set_numbers(sets))
    ids = dict(zip(sets["cognate_set"], _identifiers(texts.astype(str), ""), strict=True))
    table = judgments.drop(columns=list(JUDGMENT_COLUMNS)).assign(
        id=_identifiers(judgments.get("id", pd.Series("", judgments.index)), ""),
        word=forms["id"].to_numpy()[judgments["word"]],
        cognate_set=judgments["cognate_set"].map(ids),
        alignment=judgments["alignment"],
        doubt=_flags(judgments["doubt"]),
    )
    if judgments["morpheme"].any():
        segments = forms["segments"].to_numpy()[judgments["word"]]
        given = table.get("slice", pd.Series("", table.index))
        table["slice"] = [
            own if re.fullmatch(r"[\d: ]+", own) else _slice(text, morpheme)
            for own, text, morpheme in zip(given, segments, judgments["morpheme"], strict=True)
        ]
    return {
        "CognateTable": table,
        "CognatesetTable": pd.DataFrame(
            {"id": ids.values(), "Description": sets["label"].tolist()}
        ),
    }


def _slice(segments: str, morpheme: int) -> str:
    """A label past the word's last morpheme is taken to be of the last."""
    spans = morpheme_spans(segments.split())
    return slice_text(spans[min(morpheme, len(spans)) - 1])
