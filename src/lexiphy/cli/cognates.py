"""`lexiphy cognates`."""

import logging
from pathlib import Path
from typing import Annotated

from typer import Option

from lexiphy.cli.correspondence_tables import CorrespondenceTables
from lexiphy.cli.options import Ascertainment, Format, Loans, Out, Seed, Threads
from lexiphy.cli.source import Source, reads_input
from lexiphy.cognates.registry import (
    COGNATE_METHODS,
    DEFAULT_METHOD,
    DEFAULT_RUNS,
    OWN,
    cognate_method,
)
from lexiphy.io.output import TEXT, Formats, Output
from lexiphy.io.wordlists import COGNATE_FORMATS, Writing

_FORMATS: Formats = {**COGNATE_FORMATS, "html": TEXT._replace(suffixes=[".html", ".htm"])}
_THRESHOLDS = ", ".join(
    f"{name} {m.threshold}" for name, m in COGNATE_METHODS.items() if m.threshold
)


@reads_input
def cognates(
    source: Source,
    method: Annotated[
        str,
        Option(
            help=f"{', '.join(COGNATE_METHODS)}; your own, as FILE.py:FUNCTION; "
            "or own, to align the file's sets."
        ),
    ] = DEFAULT_METHOD,
    threshold: Annotated[
        float | None, Option(help=f"Higher joins more words.  [default: {_THRESHOLDS}]")
    ] = None,
    runs: Annotated[
        str, Option(metavar="N|all", help="LexStat's chance pairs for each pair of languages.")
    ] = str(DEFAULT_RUNS),
    evaluate: Annotated[
        bool, Option("--evaluate", help="Report B-Cubed against the file's own cognate column.")
    ] = False,
    correspondences: Annotated[
        Path | None, Option(help="Also write each pair of languages' sound correspondences here.")
    ] = None,
    patterns: Annotated[
        Path | None, Option(help="Also write the correspondence patterns of all languages here.")
    ] = None,
    pattern_words: Annotated[
        Path | None, Option(help="Also write the words that show or break each pattern here.")
    ] = None,
    output: Out = None,
    format: Format = None,
    ascertainment: Ascertainment = False,
    loans: Loans = "drop",
    threads: Threads = None,
    seed: Seed = 1,
) -> None:
    """Find cognate sets and align them.

    Formats: tsv, csv, xlsx, html, lingpy (.qlc), cldf (a folder, or its .json file), and nexus
    (.nex) for binary characters.
    """
    from lexiphy.cognates.alignments import with_all_alignments
    from lexiphy.cognates.detect import check_judged, with_detected_sets
    from lexiphy.cognates.seen import seen_note
    from lexiphy.distances.coverage import report_coverage
    from lexiphy.evaluation.bcubed import bcubed, compared_sets

    out = Output(output, format, _FORMATS, source.files())
    writing = Writing(ascertainment, loans, wordless=False)
    writing.check(out)
    tables = CorrespondenceTables(correspondences, patterns, pattern_words, output, source.files())
    wordlist = source.read()
    report_coverage(wordlist)
    if evaluate or method == OWN:
        check_judged(wordlist)
    if method == OWN:
        judged = with_all_alignments(wordlist)
    else:
        judged = with_detected_sets(wordlist, method, threshold, runs, seed, threads)
    if out.format == "html":
        from lexiphy.report.cognate_page import cognate_page

        out.text(cognate_page(judged, Path(source.named()).absolute().name, method))
    else:
        out.write(judged, writing)
    tables.write(judged)
    if evaluate:
        gold, *found = compared_sets(wordlist, judged)
        logging.getLogger("lexiphy").info(
            "B-Cubed over %d words: precision %.4f, recall %.4f, F %.4f",
            (gold >= 0).sum(),
            *bcubed(gold, *found),
        )
        if method != OWN and cognate_method(method).trained and (note := seen_note(wordlist)):
            logging.getLogger("lexiphy").warning("note: %s", note)
