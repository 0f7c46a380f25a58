"""The entry point. Commands import their libraries when they run, so that help is quick."""

import gc
import logging
import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from typing import Annotated

import typer

from lexiphy.cli import (
    analyse,
    check,
    classify,
    cognates,
    concepts,
    convert,
    coverage,
    distances,
    init,
    nearest,
    profile,
    run,
    tree,
)
from lexiphy.cli.interrupt import end_soon_after_interrupt
from lexiphy.studies.launch import snakemake_command
from lexiphy.support.errors import LexiphyError
from lexiphy.support.version import __version__

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _command in (
    analyse.analyse, check.check, coverage.coverage, profile.profile, concepts.concepts,
    convert.convert, distances.distances, tree.tree, cognates.cognates, nearest.nearest,
    classify.classify, init.init,
):  # fmt: skip
    app.command()(_command)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(run.run)


def _version(asked: bool) -> None:
    if asked:
        print(f"lexiphy {__version__}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, help="Show the version.")
    ] = False,
) -> None:
    """From word lists to language trees and cognate sets, reproducibly."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code: 2 for a user's mistake."""
    # No command gains from these pools, which would ignore --threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    log, handler = logging.getLogger("lexiphy"), logging.StreamHandler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    log.propagate = False  # or a library that sets up logging would repeat each message
    try:
        # On Windows, click would take a gloss such as `who?` for a pattern of file names.
        app(arguments, prog_name="lexiphy", windows_expand_args=False)
    except SystemExit as stop:
        return int(stop.code or 0)
    except (LexiphyError, MemoryError) as error:
        print(f"error: {str(error) or 'out of memory'}", file=sys.stderr)
        return 2
    except OSError as error:
        print(
            f"error: {error.filename or 'the system'}: {error.strerror or error}", file=sys.stderr
        )
        return 2
    finally:
        log.removeHandler(handler)
        log.propagate = True
    return 0


def start() -> None:
    """The command as a process. Collecting garbage while libraries load and unload is time lost."""
    if sys.argv[1:2] == ["run"] and not {"-h", "--help"} & set(sys.argv) and os.name == "posix":
        # In this process's place, Snakemake gets every signal that was meant for it.
        os.execv(sys.executable, snakemake_command(sys.argv[2:]))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # redirected on Windows, it could not hold IPA
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    end_soon_after_interrupt()
    gc.set_threshold(100_000)
    code = main()
    gc.freeze()
    sys.exit(code)
