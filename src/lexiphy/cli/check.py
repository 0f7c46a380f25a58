"""`lexiphy check`."""

from pathlib import Path
from typing import Annotated

import typer

from lexiphy.cli.source import Source, reads_input
from lexiphy.io.output import TEXT, Output
from lexiphy.support.errors import LexiphyError, some
from lexiphy.wordlists.problems import by_kind, one_line


@reads_input
def check(
    source: Source,
    save_layout: Annotated[
        Path | None, typer.Option(help="Save the layout as YAML, to edit and give to --layout.")
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="List every problem, not each kind.")
    ] = False,
) -> None:
    """Show what was read and how, and the problems. Exits with 2 if any is an error."""
    from lexiphy.distances.coverage import report_coverage
    from lexiphy.wordlists.alphabet import character_report
    from lexiphy.wordlists.read import inspect_wordlist

    saved = save_layout and Output(save_layout, "yaml", {"yaml": TEXT}, source.files())
    wordlist = inspect_wordlist(source.path, source.options)
    if saved:
        if not wordlist.layout:
            raise LexiphyError("--save-layout has no effect: the input is not one table")
        saved.text(wordlist.layout.to_yaml())
    wordlist = source.select(wordlist)
    words, problems = wordlist.words, wordlist.problems
    errors = sum(problem.fatal for problem in problems)
    groups, characters = by_kind(problems), character_report(wordlist)
    listed = [
        part
        for group in groups
        for part in (
            [[p] for p in group] if every or group[0].bad_cell > group[0].fatal else [group]
        )
    ]
    lines = [
        *([f"layout: {wordlist.layout}"] if wordlist.layout else []),
        f"{len(wordlist.names):,} languages: {some(wordlist.names)}",
        f"{len(wordlist.concepts):,} concepts: {some(wordlist.concepts)}",
        f"{len(words):,} words in {'IPA' if wordlist.transcription == 'ipa' else 'ASJPcode'}: "
        + some(words["form"], 5),
        f"{words['loan'].sum():,} loans, {wordlist.memberships()['set'].nunique():,} cognate sets, "
        f"{len(set(wordlist.languages['family']) - {''}):,} families",
        *(["characters that are not plain IPA:"] if characters else []),
        *(f"  {line}" for line in characters),
        *(f"{'error' if group[0].fatal else 'note'}: {one_line(group)}" for group in listed),
        f"{errors:,} error(s), {len(problems) - errors:,} note(s)"
        + ("; --all lists them" if len(listed) < len(problems) else ""),
    ]
    Output(None, None, {"text": TEXT}, []).text(f"{line}\n" for line in lines)
    if errors:
        raise typer.Exit(2)
    report_coverage(wordlist)
