"""`lexiphy cognates`."""

import logging
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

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
from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import real_path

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
        Path | None, Option(help="Also write the recurring sound correspondences here.")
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
    from lexiphy.analyses.correspondences import correspondences as find_correspondences
    from lexiphy.cognates.alignments import aligned_words, with_all_alignments
    from lexiphy.cognates.by_morpheme import by_morpheme
    from lexiphy.cognates.detect import check_judged, with_detected_sets
    from lexiphy.distances.coverage import report_coverage

    out = Output(output, format, _FORMATS, source.files())
    writing = Writing(ascertainment, loans, wordless=False)
    writing.check(out)
    second, third = (
        Output(p, None, TABLES, source.files()) for p in (correspondences, disagreements)
    )
    _check_apart(
        {"--correspondences": correspondences, "--disagreements": disagreements, "--output": output}
    )
    if keep and evaluate:
        raise LexiphyError("--evaluate would score the kept sets against themselves")
    if syllables and method == OWN:
        raise LexiphyError("--syllables needs a method that detects sets; add --keep for your own")
    wordlist, partial = source.read(), partial or syllables
    report_coverage(wordlist)
    if evaluate or disagreements or method == OWN:
        check_judged(wordlist)
    if method == OWN:
        judged = with_all_alignments(wordlist)
    else:
        judged = with_detected_sets(
            wordlist, method, threshold, runs, seed, threads,
            keep=keep, partial=partial, syllables=syllables, whole_too=out.format != "cldf",
        )  # fmt: skip
    shown = by_morpheme(judged) if partial else judged
    if out.format == "html":
        from lexiphy.report.cognate_page import cognate_page

        out.text(cognate_page(aligned_words(shown), wordlist.transcription, method))
    else:
        # The formats of characters are those that can drop loans.
        out.write(shown if "loans" in out.entry.options else judged, writing)
    if correspondences:
        second.table(find_correspondences(aligned_words(shown)))
    if disagreements:
        from lexiphy.cognates.disagreements import cognate_disagreements

        third.table(cognate_disagreements(wordlist, threads, syllables))
    if evaluate:
        _report_scores(wordlist, judged, method, partial)


def _check_apart(paths: dict[str, Path | None]) -> None:
    given = {option: real_path(path) for option, path in paths.items() if path}
    for a, b in combinations(given, 2):
        if given[a] == given[b]:
            raise LexiphyError(f"{a} and {b} name the same file")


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
