"""`lexiphy convert`."""

import logging
from functools import partial
from typing import TYPE_CHECKING

from lexiphy.cli.concepts import chosen_concepts
from lexiphy.cli.options import Ascertainment, Format, GlossLanguage, Loans, Matches, Out
from lexiphy.io.output import Formats, Output
from lexiphy.cli.source import Source, reads_input

if TYPE_CHECKING:
    from lexiphy.wordlists.wordlist import Wordlist

EXPORTS: Formats = {"lingpy": [".qlc"], "cldf": [".json", ""], "nexus": [".nex", ".nexus"]}
_FORMATS: Formats = {
    "tsv": [".tsv"],
    "csv": [".csv"],
    "xlsx": [".xlsx"],
    "asjp": [".txt"],
    **EXPORTS,
}


@reads_input
def convert(
    source: Source,
    output: Out = None,
    format: Format = None,
    ascertainment: Ascertainment = False,
    loans: Loans = "drop",
    matches: Matches = None,
    gloss_language: GlossLanguage = "en",
) -> None:
    """Write a word list in another format.

    Formats: a long table (.tsv, .csv, .xlsx), asjp (.txt), lingpy (.qlc), cldf (a folder, or its
    .json file), and nexus (.nex) for cognate sets as binary characters.
    """
    out = Output(output, format, _FORMATS, [*source.files(), matches])
    out.only_for("nexus", {"--ascertainment": ascertainment, "--loans": loans != "drop"})
    out.only_for("asjp", {"--concepts": matches, "--gloss-language": gloss_language != "en"})
    wordlist = source.read()
    if out.format == "asjp":
        from lexiphy.wordlists.asjp_write import asjp_labels, asjp_lines

        chosen = chosen_concepts(wordlist, matches, gloss_language)
        out.text(asjp_lines(wordlist, chosen), asjp_labels(wordlist))
        _say_what_is_lost(wordlist, out, False)
    else:
        export(wordlist, out, ascertainment, loans, wordless=out.format != "lingpy")


def export(
    wordlist: "Wordlist", out: Output, ascertainment: bool, loans: str, wordless: bool = False
) -> None:
    """Write a long table or one of `EXPORTS`. `wordless` keeps the rows without a word."""
    from lexiphy.cognates.alignments import with_fitting_alignments
    from lexiphy.wordlists.selection import drops_loans

    drop = drops_loans(loans)
    if out.format == "nexus":
        from lexiphy.trees.characters import character_labels, character_lines

        out.text(character_lines(wordlist, ascertainment, drop), character_labels(wordlist))
        return
    if not (out.format == "cldf" and wordlist.cldf):
        wordlist = with_fitting_alignments(wordlist)
    if out.format == "lingpy":
        from lexiphy.wordlists.lingpy import lingpy_lines, lingpy_table

        out.text(lingpy_lines(lingpy_table(wordlist)))
    elif out.format == "cldf":
        from lexiphy.wordlists.cldf_write import write_cldf

        out.dataset(partial(write_cldf, wordlist))
    else:
        from lexiphy.wordlists.write import long_table, with_numbers

        out.table(with_numbers(long_table(wordlist, wordless)))
    _say_what_is_lost(wordlist, out, wordless)


def _say_what_is_lost(wordlist: "Wordlist", out: Output, wordless: bool) -> None:
    from lexiphy.wordlists.write import left_out

    if lost := left_out(wordlist, out.format, wordless):
        logging.getLogger("lexiphy").warning(
            "This %s file cannot hold %s.", out.format, ", ".join(lost)
        )
