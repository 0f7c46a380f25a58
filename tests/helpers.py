"""What several test modules need."""

import csv
import io
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from Bio import Phylo

from lexiphy import Wordlist

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples/words.tsv"
NAME = "<b>&_%$x$"  # a language name that is markup in HTML, LaTeX and matplotlib


class Result(NamedTuple):
    code: int
    out: str
    err: str

    def table(self, **options):
        assert self.code == 0, self.err
        return tsv(io.StringIO(self.out), **options)

    def tree(self):
        assert self.code == 0, self.err
        return newick(self.out)


def tsv(source, **options):
    return pd.read_csv(source, sep="\t", keep_default_na=False, na_values=[""], **options)


def expected(name):
    return tsv(ROOT / "tests/reference" / name)


def newick(text):
    return Phylo.read(io.StringIO(text), "newick")


def wordlist(rows, transcription="ipa"):
    """From tuples of language, concept, form and, perhaps, segments and loan."""
    columns = ["language", "concept", "form", "segments", "loan"][: len(rows[0])]
    return Wordlist.build(pd.DataFrame(rows, columns=columns), transcription=transcription)


def triples(words):
    return sorted(words.words[["language", "concept", "form"]].itertuples(index=False, name=None))


def essence(wordlist):
    """The words, and each cognate set as its members, whatever it is called."""
    judgments, sets = wordlist.judgments, {}
    for row in judgments[judgments["cognate_set"] != ""].itertuples():
        sets.setdefault((row.cognate_set, row.morpheme > 0), set()).add(
            (row.word, row.morpheme, row.doubt)
        )
    words = wordlist.words[["id", "language", "concept", "form", "segments", "loan"]]
    return words.to_numpy().tolist(), wordlist.names, sorted(map(sorted, sets.values()))


def csv_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def validates(metadata):
    """What `cldf validate` does; it raises at the first fault."""
    from pycldf import Dataset

    return Dataset.from_metadata(metadata).validate()


def branches(tree, value="branch_length"):
    """{split: length or support}, where a split is its side without the first name."""
    names = {leaf.name for leaf in tree.get_terminals()}
    found = {}
    for clade in tree.find_clades():
        side = {leaf.name for leaf in clade.get_terminals()}
        if clade is not tree.root and getattr(clade, value) is not None:
            split = " ".join(sorted(names - side if min(names) in side else side))
            before = found.get(split, 0) if value == "branch_length" else 0
            found[split] = before + getattr(clade, value)
    return found


def process(*arguments, cwd=None, env=None, **options):
    """Run the command as a process of its own. A value of None in `env` removes a variable."""
    variables = {k: str(v) for k, v in (os.environ | (env or {})).items() if v is not None}
    command = [sys.executable, "-m", "lexiphy", *map(str, arguments)]
    done = subprocess.run(
        command, cwd=cwd, env=variables, capture_output=True, text=True, **options
    )
    return Result(done.returncode, done.stdout, done.stderr)


def rerun_outputs(result):
    """The first output of each job in a dry run."""
    assert result.code == 0, result.err
    lines = (result.out + result.err).splitlines()
    return {line[12:].split(", ")[0] for line in lines if line.startswith("    output: ")}
