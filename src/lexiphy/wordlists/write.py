"""A word list as one long table, and what a format cannot hold of it."""

import re

import pandas as pd

from lexiphy.sounds import asjpcode
from lexiphy.wordlists.headers import CONCEPT_FACTS, LANGUAGE_FACTS, claiming_roles
from lexiphy.wordlists.judgments import to_columns
from lexiphy.wordlists.transcribe import transcribe
from lexiphy.wordlists.wordlist import WORD_COLUMNS, Wordlist

_FIRST = ("language", "concept", "form", "cognate_set", "partial_sets", "alignment", "confidence")


def word_extras(wordlist: Wordlist) -> pd.DataFrame:
    """The columns of the words that no method reads."""
    return wordlist.words.drop(columns=["language", "concept", "form", *WORD_COLUMNS])


def long_table(wordlist: Wordlist, wordless: bool = False) -> pd.DataFrame:
    """Everything about each word, in one row. `wordless` adds rows for what has no word."""
    words = wordlist.words
    own = {"segments": words["segments"], "loan": words["loan"].map({True: "yes", False: ""})}
    table = words[["language", "concept", "form"]].assign(
        **to_columns(wordlist), **{name: cells for name, cells in own.items() if any(cells)}
    )
    extras = word_extras(wordlist)
    empty = [name for name in ("comment", "source") if name in extras and not any(extras[name])]
    table = pd.concat([table, extras.drop(columns=empty)], axis=1)
    if wordless and len(rows := _wordless_rows(wordlist)):
        table = pd.concat([table, rows.loc[:, (rows != "").any()]], ignore_index=True)
        table = table.fillna(dict.fromkeys(table.select_dtypes(exclude="float"), ""))
    languages = wordlist.languages.assign(speakers=wordlist.languages["speakers"].replace(0, None))
    concepts = wordlist.concept_table
    if len(concepts) > len(wordlist.concepts):
        compared = concepts.index.isin(wordlist.concepts)
        concepts = concepts.assign(compared=["true" if each else "false" for each in compared])
    table = _with_facts(table, "language", languages, LANGUAGE_FACTS)
    table = _with_facts(table, "concept", concepts, CONCEPT_FACTS)
    if wordlist.transcription == "asjp":
        table["alphabet"] = "asjp"
    first = [name for name in _FIRST if name in table]
    table = table[[*first, *table.columns.drop(first)]]
    return table.rename(columns={name: f"{name} in file" for name in claiming_roles(list(table))})


def with_numbers(table: pd.DataFrame) -> pd.DataFrame:
    """Cognate labels that are all numbers as numbers, which a spreadsheet can sort."""
    labels = table.get("cognate_set")
    if labels is None or not all(re.fullmatch(r"-?[1-9]\d{0,14}|", x) for x in labels.unique()):
        return table
    numbers = pd.array([int(label) if label else None for label in labels.tolist()], "Int64")
    return table.assign(cognate_set=numbers if (labels == "").any() else numbers.astype("int64"))


def _wordless_rows(wordlist: Wordlist) -> pd.DataFrame:
    blanks = wordlist.blanks.drop(columns=["cognate_scope", "partial_scope"], errors="ignore")
    seen = pd.concat([wordlist.words[["language", "concept"]], blanks])
    glosses = wordlist.concept_table.index
    languages = wordlist.languages.index.difference(seen["language"].unique(), sort=False)
    concepts = glosses.difference(seen["concept"].unique(), sort=False)
    rows = [(name, glosses[0]) for name in languages] + [(wordlist.names[0], c) for c in concepts]
    return pd.concat([blanks, pd.DataFrame(rows, columns=["language", "concept"])]).fillna("")


def _with_facts(
    table: pd.DataFrame, kind: str, facts: pd.DataFrame, plain: tuple[str, ...]
) -> pd.DataFrame:
    """Add what describes each row's language or concept, and their order if the rows hide it."""
    facts = facts.loc[:, (facts.notna() & (facts != "")).any()]
    met = table[kind].unique().tolist()
    if facts.index[facts.index.isin(met)].tolist() != met:
        facts = facts.assign(**{f"{kind}_order": range(1, len(facts) + 1)})
    facts = facts.rename(columns=lambda name: name if name in plain else f"{kind}:{name}")
    return table.rename(columns={name: f"{name} in file" for name in facts}).join(facts, on=kind)


def segmented(wordlist: Wordlist) -> list[str]:
    """Each word's segments, joined by spaces: its own, or ours, or none for a spelling.

    Ours are those of the alignments, if there are any. Otherwise affricates are tied, so that the
    written file gives the same distances.
    """
    words, texts = wordlist.words, wordlist.words["segments"].copy()
    words = words[(words["segments"] == "") & ~words["spelling"]]
    if wordlist.transcription == "ipa" and not any(wordlist.judgments["alignment"]):
        words = words.assign(form=words["form"].map(asjpcode.tie_affricates))
    indexes, distinct = transcribe(words, wordlist.transcription, "cognates")
    joined = [" ".join(segments) for segments in distinct]
    texts[words.index] = [joined[index] for index in indexes]
    return texts.tolist()


def left_out(wordlist: Wordlist, format_: str, wordless: bool) -> list[str]:
    """What a file of this format will lack. `wordless` is as in `long_table`."""
    words, judgments, lost = wordlist.words, wordlist.judgments, []
    if format_ == "cldf":
        count = 0 if wordlist.cldf else len(wordlist.blanks)
        return [f"{count:,} row(s) without a word"] * bool(count)
    if format_ == "asjp":
        has = {
            "the forms as written": wordlist.transcription != "asjp",
            "cognate sets": len(judgments),
            "IDs, comments and other columns": len(word_extras(wordlist).columns),
        }
        lost += [what for what, there in has.items() if there]
    elif not wordless and (count := len(_wordless_rows(wordlist))):
        lost.append(f"{count:,} row(s), language(s) or concept(s) without a word")
    if wordlist.cldf:
        core = {table.url.string for table in wordlist.cldf.core_tables()}
        lost += ["the CLDF metadata"]
        lost += [name for name in wordlist.cldf.contents if name.removesuffix(".zip") not in core]
        if count := int(((judgments["cognate_set"] == "") & (judgments["morpheme"] == 0)).sum()):
            lost.append(f"{count:,} judgment(s) without a set")
    if format_ == "lingpy" and words.astype(str).stack().str.contains("[\t\r\n]").any():
        lost.append("tabs and line breaks inside cells")
    return lost
