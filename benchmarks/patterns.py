"""Correspondence patterns beside LingRex: predict a hidden tenth of the words from the rest.

Both programs get the same alignments. `python benchmarks/patterns.py [NAME ...]`
"""

import logging
import sys
import time

import numpy as np
import pandas as pd
from common import read

from lexiphy.analyses.patterns import Patterns
from lexiphy.cognates.alignments import aligned_members, with_all_alignments

# None of these was looked at while the finding of patterns was written.
NAMES = (
    "bodtkhobwa",
    "crossandean",
    "hattorijaponic",
    "hillburmish",
    "savelyevturkic",
    "utoaztecan",
    "zhivlovobugrian",
)


def hide_a_tenth(wordlist, seed=1):
    """The rows that are shown and those that are hidden, in the columns that the shown ones fill.

    A language has one row in a set. A hidden row counts if two other languages are left.
    """
    partial = bool((wordlist.judgments["morpheme"] > 0).any())
    rows = aligned_members(with_all_alignments(wordlist), partial).query("alignment != ''")
    rows = rows.drop_duplicates(["word", "morpheme"]).drop_duplicates(["cognate_set", "language"])
    hidden = (np.random.default_rng(seed).random(len(wordlist.words)) < 0.1)[rows["word"]]
    cells = [[cell.rpartition("/")[2] or cell for cell in row.split()] for row in rows["alignment"]]
    filled = {
        (name, column)
        for name, row, is_hidden in zip(rows["cognate_set"], cells, hidden, strict=True)
        for column, sound in enumerate(row)
        if sound != "-" and not is_hidden
    }
    rows["alignment"] = [
        " ".join(sound for column, sound in enumerate(row) if (name, column) in filled)
        for name, row in zip(rows["cognate_set"], cells, strict=True)
    ]
    shown = rows[~hidden].groupby("cognate_set").filter(lambda members: len(members) > 1)
    return shown, rows[hidden & rows["cognate_set"].isin(shown["cognate_set"])]


def by_lexiphy(shown, hidden):
    return [row.split() for row in Patterns.of(shown).predict(hidden.drop(columns="alignment"))]


def lingrex_input(shown):
    """Each row as a word of its own. Boundaries get a letter, or LingRex would cut there."""
    from lingpy import tokens2class
    from lingrex.copar import CoPaR

    numbers = {name: n for n, name in enumerate(shown["cognate_set"].unique(), 1)}
    table = {0: ["doculect", "concept", "tokens", "cogid", "alignment", "structure"]}
    for row in shown.itertuples():
        cells = ["ǂ" if sound in ("+", "_", "#") else sound for sound in row.alignment.split()]
        sounds, number = [sound for sound in cells if sound != "-"], numbers[row.cognate_set]
        structure = tokens2class([*sounds, "a"], "cv")[:-1]
        table[len(table)] = [row.language, str(number), sounds, number, cells, structure]
    return CoPaR(
        table, ref="cogid", structure="structure", minrefs=2, transcription="tokens"
    ), numbers


def by_lingrex(copar, numbers, hidden):
    copar.get_sites()
    copar.cluster_sites()
    copar.sites_to_pattern()
    words = copar.predict_words(minrefs=2, samples=1)[0]
    return [
        [
            sound.split("|")[0].replace("ǂ", "+")
            for sound in words.get(numbers[name], {}).get(language, [])
        ]
        for name, language in zip(hidden["cognate_set"], hidden["language"], strict=True)
    ]


def compare(wordlist):
    """Percentages of cells and of words that are right, and seconds of processor time."""
    shown, hidden = hide_a_tenth(wordlist)
    by_lexiphy(shown, hidden)
    ours, our_time = min((timed(by_lexiphy, shown, hidden) for _ in range(3)), key=lambda r: r[1])
    theirs, their_time = timed(by_lingrex, *lingrex_input(shown), hidden)
    truth = [row.split() for row in hidden["alignment"]]
    cells = pd.DataFrame(
        (word, sound, own, other)
        for word, rows in enumerate(zip(truth, ours, theirs, strict=True))
        for sound, own, other in zip(rows[0], rows[1], rows[2] or ["Ø"] * len(rows[0]), strict=True)
        if sound not in ("+", "_", "#")
    ).set_axis(["word", "truth", "lexiphy", "LingRex"], axis=1)
    right = cells[["lexiphy", "LingRex"]].eq(cells["truth"], axis=0)
    shares = {
        "cells": right.mean(),
        "cells that LingRex answers": right[cells["LingRex"] != "Ø"].mean(),
        "words": right.groupby(cells["word"]).all().mean(),
    }
    times = pd.Series({"lexiphy": our_time, "LingRex": their_time, "ratio": their_time / our_time})
    return pd.concat({name: 100 * each for name, each in shares.items()} | {"seconds": times})


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    table = pd.DataFrame({name: compare(read(name)) for name in sys.argv[1:] or NAMES}).T
    print(table.round(2).to_string())
