"""The TSV of LingPy and EDICTOR, which knows neither quoting, nor ASJPcode, nor names for sets.

Where its numbers cannot hold the IDs or the sets, columns that end in `_LABELS` stand beside them.
"""

import re
from collections import Counter
from collections.abc import Iterator

import pandas as pd

from lexiphy.sounds import asjpcode
from lexiphy.support.files import AS_IT_IS, restore
from lexiphy.support.labels import distinct_labels
from lexiphy.wordlists.judgments import label_cells, set_numbers
from lexiphy.wordlists.wordlist import Wordlist
from lexiphy.wordlists.write import long_table, segmented

_HEADERS = {
    "language": "DOCULECT", "concept": "CONCEPT", "form": "IPA", "segments": "TOKENS",
    "cognate_set": "COGID", "partial_sets": "COGIDS", "alignment": "ALIGNMENT",
    "confidence": "CONFIDENCE", "loan": "LOAN", "comment": "NOTE",
}  # fmt: skip
# LingPy takes these for the columns above, or demands numbers in them.
_ALIASES = re.compile(
    r"(?i)id|doculect|concepts?|ipa|tokens|cogids?|alignments?|languages?|taxa|taxon|gloss(es)?"
    r"|segments|tokenized_counterpart|ipatokens|\w*ids|scaid|lexstatid|editid|turchinid|cognateid"
    r"|sonars|numbers|weights|duplicates|langid|conceptid"
)


def lingpy_table(wordlist: Wordlist) -> pd.DataFrame:
    table = long_table(wordlist).drop(columns=["cognate_scope", "partial_scope"], errors="ignore")
    table["segments"] = segmented(wordlist)
    if "alignment" not in table:
        table = table.rename(columns={"partial_alignment": "alignment"})
    if "loan" in table:
        table["loan"] = wordlist.words["loan"].astype(int)
    if wordlist.transcription == "asjp":
        table = table.drop(columns="alphabet").assign(VALUE=table["form"])
        for name in {"segments", "alignment"} & set(table):
            table[name] = [" ".join(asjpcode.to_ipa(text.split())) for text in table[name]]
        table["form"] = table["segments"].str.replace(" ", "")
    for name, kind in (("cognate_set", False), ("partial_sets", True)):
        if name in table:
            table[name], labels = _numbered(wordlist, kind)
            if labels != table[name].tolist():
                table[f"{_HEADERS[name]}_LABELS"] = labels
    ids = table.pop("id") if "id" in table else None
    if ids is None or not (ids.str.fullmatch("[1-9][0-9]{0,14}").all() and ids.is_unique):
        table = table if ids is None else table.assign(ID_LABELS=ids)
        ids = pd.Series(range(1, len(table) + 1))
    first, rest = (
        [name for name in _HEADERS if name in table],
        table.columns.difference(_HEADERS, False),
    )
    titles = [f"{n} in file" if _ALIASES.fullmatch(n) else n.replace(":", "__") for n in rest]
    titles = distinct_labels(["ID", *map(_HEADERS.__getitem__, first), *titles], r"\s", fold=True)
    return (
        pd.concat([ids, table[[*first, *rest]]], axis=1)
        .set_axis(titles, axis=1)
        .astype(str)
        .fillna("")
    )


def _numbered(wordlist: Wordlist, partial: bool) -> tuple[list[str], list[str]]:
    """Each word's cell with one number for it or for each morpheme, and with all its labels."""
    tier = wordlist.judgments[(wordlist.judgments["morpheme"] > 0) == partial]
    tier = tier if partial else tier[tier["cognate_set"] != ""]
    numbers = set_numbers(tier).astype(str).replace("0", "")
    firsts = ~tier.duplicated(["word", "morpheme"])
    cells = label_cells(tier[firsts].assign(doubt=False), numbers[firsts], wordlist)
    is_own = tier.groupby("label")["cognate_set"].transform("nunique") == 1
    labels = label_cells(tier, tier["label"].where(is_own, tier["cognate_set"]), wordlist)
    return [cell or "0" for cell in cells], [cell or "0" for cell in labels]


def lingpy_lines(table: pd.DataFrame) -> Iterator[str]:
    """A last comment tells lexiphy's reader where it must not take off quotes or apostrophes."""
    is_marked = False
    for row in (table.columns, *zip(*(table[name].tolist() for name in table), strict=True)):
        line = re.sub(r"[\t\r\n]", " ", "\0".join(row)).replace("\0", "\t")
        if not is_marked and ("\t'" in line or '\t"' in line):
            is_marked = any(cell[:1] == '"' or restore(cell) != cell for cell in row)
        yield f"{line}\n"
    if is_marked:
        yield f"{AS_IT_IS}\n"


def with_own_labels(table: pd.DataFrame) -> pd.DataFrame:
    """Put the columns `_LABELS` in place of the numbers, which win where they were edited."""
    if "id_labels" in table:
        own = table.pop("id_labels")
        table["id"] = own.mask(own == "", table.get("id", ""))
    for name, column in (("cognate_set", "cogid_labels"), ("partial_sets", "cogids_labels")):
        if name in table and column in table:
            table[name] = _relabelled(table[name], table.pop(column), name == "partial_sets")
    return table


def _relabelled(numbers: pd.Series, labels: pd.Series, partial: bool) -> list[str]:
    """Each number is the set that most of its words name first."""
    rows = [
        list(
            zip(
                own.split(),
                [*(text.split() if partial else [text]), *[""] * len(own)],
                strict=False,
            )
        )
        for own, text in zip(numbers.tolist(), labels.tolist(), strict=True)
    ]

    def first(text: str) -> str:
        return text.partition(",")[0].removesuffix("?")

    names, taken = {"0": "0"}, {"0", ""}
    for (number, name), _ in Counter((n, first(t)) for row in rows for n, t in row).most_common():
        if number not in names and name not in taken:
            names[number] = name
            taken.add(name)

    def label(number: str, text: str) -> str:
        fresh = f"set-{number}" if number in taken else number
        return text if first(text) == names.get(number) else names.get(number, fresh)

    return [" ".join(label(*pair) for pair in row) for row in rows]
