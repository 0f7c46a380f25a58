"""`lexiphy cognates`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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
from lexiphy.io.output import TABLES, TEXT, Formats, Output
from lexiphy.io.wordlists import COGNATE_FORMATS, Writing
from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError

if TYPE_CHECKING:
    from lexiphy.wordlists.wordlist import Wordlist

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
    keep: Annotated[
        bool, Option("--keep", help="Keep the file's own sets, and place the words that have none.")
    ] = False,
    disagreements: Annotated[
        Path | None, Option(help="Also write where the detector disputes the file's own sets.")
    ] = None,
    partial: Annotated[
        bool, Option("--partial", help="Also label each morpheme, as marked by +, - or a space.")
    ] = False,
    syllables: Annotated[
        bool, Option("--syllables", help="Like --partial, with a morpheme ending at each tone.")
    ] = False,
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
    from lexiphy.distances.coverage import report_coverage

    out = Output(output, format, _FORMATS, source.files())
    writing = Writing(ascertainment, loans, wordless=False)
    writing.check(out)
    others = {"--disagreements": disagreements, "--output": output}
    tables = CorrespondenceTables(correspondences, patterns, pattern_words, others, source.files())
    disputes = Output(disagreements, None, TABLES, source.files())
    if keep and evaluate:
        raise LexiphyError("--evaluate would score the kept sets against themselves")
    if syllables and method == OWN:
        raise LexiphyError("--syllables needs a method that detects sets; add --keep for your own")
    wordlist, partial = source.read(), partial or syllables
    report_coverage(wordlist)
    if evaluate or disagreements or method == OWN:
        check_judged(wordlist)
    _check_sizes(wordlist, out, bool(disagreements), method, keep, partial, syllables)
    if method == OWN:
        judged = with_all_alignments(wordlist)
    else:
        judged = with_detected_sets(
            wordlist, method, threshold, runs, seed, threads,
            keep=keep, partial=partial, syllables=syllables, whole_too=out.format != "cldf",
        )  # fmt: skip
    if out.format == "html":
        from lexiphy.report.cognate_page import cognate_page

        out.text(cognate_page(judged, Path(source.named()).absolute().name, method))
    else:
        out.write(
            _for_morphemes(judged, out, keep or method == OWN) if partial else judged, writing
        )
    tables.write(judged)
    if disagreements:
        from lexiphy.cognates.disagreements import cognate_disagreements

        disputes.table(cognate_disagreements(wordlist, threads, syllables))
    if evaluate:
        _report_scores(wordlist, judged, method, partial)


def _check_sizes(
    wordlist: "Wordlist", out: Output, disputes: bool, method: str, keep: bool, partial: bool,
    syllables: bool,
) -> None:  # fmt: skip
    """A plain detection comes first, and checks its own."""
    from lexiphy.analyses.sizes import check_detection

    if out.format == "xlsx":
        limits.SHEET_ROWS.check(len(wordlist.words))
    if disputes:
        check_detection(wordlist, DEFAULT_METHOD, keep=True, syllables=syllables)
    if method != OWN and (keep or partial):
        check_detection(wordlist, method, keep, partial, syllables)


def _for_morphemes(judged: "Wordlist", out: Output, is_own: bool) -> "Wordlist":
    """Characters have room for one kind of set, and EDICTOR for one kind of alignment."""
    from lexiphy.cognates.by_morpheme import by_morpheme

    if "loans" in out.entry.options:  # a format of characters
        return by_morpheme(judged)
    if out.format != "lingpy" or is_own:
        return judged
    rows = judged.judgments["alignment"].where(judged.judgments["morpheme"] > 0, "")
    return judged.with_judgments(judged.judgments.assign(alignment=rows))


def _report_scores(wordlist: "Wordlist", judged: "Wordlist", method: str, partial: bool) -> None:
    from lexiphy.cognates.labels import judged_kinds
    from lexiphy.cognates.seen import seen_note
    from lexiphy.evaluation.bcubed import bcubed, compared_morphemes, compared_sets

    log, partial = logging.getLogger("lexiphy"), partial and True in judged_kinds(wordlist)
    gold, *found = (compared_morphemes if partial else compared_sets)(wordlist, judged)
    log.info(
        "B-Cubed over %d %s: precision %.4f, recall %.4f, F %.4f",
        (gold >= 0).sum(),
        "morphemes" if partial else "words",
        *bcubed(gold, *found),
    )
    is_trained = method != OWN and cognate_method(method).trained
    if is_trained and (note := seen_note(wordlist, morphemes=partial)):
        log.warning("note: %s", note)
