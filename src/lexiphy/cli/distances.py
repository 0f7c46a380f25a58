"""`lexiphy distances`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from lexiphy.cli.options import (
    ByMorpheme,
    Format,
    FromCognates,
    Loans,
    Matrix,
    MeasureName,
    Out,
    Seed,
    Sounds,
    Synonyms,
    Threads,
)
from lexiphy.cli.source import Source, reads_input
from lexiphy.cognates.registry import DEFAULT_METHOD, OWN
from lexiphy.distances.registry import parse_measure
from lexiphy.io.matrices import MATRIX_FORMATS, NETWORK_FORMATS, SURVEY_FORMATS
from lexiphy.io.output import Output
from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError

if TYPE_CHECKING:
    import pandas as pd


@reads_input
def distances(
    source: Source,
    measure: MeasureName = None,
    cognates: FromCognates = None,
    partial: ByMorpheme = False,
    matrix: Matrix = None,
    survey: Annotated[
        bool, Option("--survey", help="Write the percentages of shared cognates, in tree order.")
    ] = False,
    network: Annotated[
        bool, Option("--network", help="Write the NeighborNet, or as a table its delta scores.")
    ] = False,
    output: Out = None,
    format: Format = None,
    sounds: Sounds = "asjp",
    synonyms: Synonyms = 2,
    loans: Loans = "drop",
    threads: Threads = None,
    seed: Seed = 1,
) -> None:
    """Write the square matrix of distances between the languages.

    Formats: tsv, csv, xlsx, phylip (.phy), phylip-strict, nexus (.nex) and mega (.meg). The survey
    table and the network can also be drawn (.svg, .pdf, .png).
    """
    from lexiphy.analyses.cognate_distances import with_morpheme_sets
    from lexiphy.analyses.language_tree import comparison_of
    from lexiphy.analyses.sizes import check_lists

    formats = SURVEY_FORMATS if survey else NETWORK_FORMATS if network else MATRIX_FORMATS
    out = Output(output, format, formats, [matrix] if matrix else source.files())
    if survey and (network or matrix or measure):
        raise LexiphyError("--survey counts cognates: leave out --network, --matrix and --measure")
    if measure is not None:
        parse_measure(measure)
    if matrix:
        out.write(given_matrix(matrix, source, measure, cognates, partial))
        return
    words = source.read()
    most = limits.TREE_LISTS if survey else limits.NETWORK_LISTS if network else limits.SQUARE_LISTS
    check_lists(words, out.entry.most_lists, most)
    if survey:
        cognates = cognates or (OWN if len(words.judgments) else DEFAULT_METHOD)
    if partial:
        words, cognates = with_morpheme_sets(words, cognates, seed, threads), OWN
    if survey and cognates:
        from lexiphy.analyses.lexicostatistics import survey_table

        out.write(survey_table(words, loans=loans, cognates=cognates, seed=seed, threads=threads))
    else:
        comparison = comparison_of(words, measure, cognates, sounds, synonyms, loans, seed, threads)
        out.write(comparison.frame(threads))


def given_matrix(path: Path, source: Source, *needing_words: object) -> "pd.DataFrame":
    from lexiphy.trees.read_matrix import read_matrix

    source.options.allow("--matrix")
    if source.name or any(vars(source.selection).values()) or any(needing_words):
        raise LexiphyError("--matrix takes the place of INPUT, and of the options that need words")
    return read_matrix(path)
