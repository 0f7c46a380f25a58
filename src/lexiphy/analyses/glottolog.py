"""Glottolog's classification and coordinates, for languages that have a Glottocode."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from lexiphy.wordlists.wordlist import Wordlist


def with_glottolog(wordlist: Wordlist, trees: Path, languoids: Path) -> Wordlist:
    """Fill in the missing `glottolog` paths and coordinates.

    A dialect takes its language's place, so that the varieties of one language are a group.
    """
    columns = ["ID", "Name", "Latitude", "Longitude", "Family_ID", "Language_ID"]
    known = pd.read_csv(
        languoids, usecols=columns, index_col="ID", keep_default_na=False, na_values=[""]
    )
    languages = wordlist.languages.copy()
    codes = languages["glottocode"].str.strip()
    codes = codes[codes.isin(known.index)]
    spoken = codes.map(known["Language_ID"]).fillna(codes)
    parents = _parents(trees.read_text("utf-8"), set(spoken.map(known["Family_ID"]).dropna()))
    for name, code in spoken.items():
        line = [code]
        while line[-1] in parents:
            line.append(parents[line[-1]])
        labels = (re.sub("[,;>]", " ", known["Name"].get(code, code)) for code in reversed(line))
        languages.loc[name, "glottolog"] = languages.loc[name, "glottolog"] or ",".join(labels)
    lacking = codes.index.intersection(languages.index[languages["latitude"].isna()])
    for axis in ("Latitude", "Longitude"):
        found = codes.map(known[axis]).fillna(spoken.map(known[axis]))
        languages.loc[lacking, axis.lower()] = found[lacking].astype(float)
    return replace(wordlist, languages=languages)


def _parents(nexus: str, families: set[str]) -> dict[str, str]:
    """Each languoid's parent. In Newick a node's label follows its children, so read backwards."""
    parents = {}
    for family, newick in re.findall(r"tree (\w+) = \[&R\] (.*)", nexus):
        above, last = list[str](), ""
        for token in reversed(re.findall(r"[()]|\w{4}\d{4}", newick)) if family in families else ():
            if token == ")":
                above.append(last)
            elif token == "(":
                above.pop()
            else:
                parents.update({token: above[-1]} if above else {})
                last = token
    return parents
