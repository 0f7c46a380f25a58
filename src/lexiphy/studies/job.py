"""What a workflow script is given, and how it ends."""

import json
import logging
import multiprocessing
import os
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from lexiphy.support.errors import LexiphyError

STAMPS = Path(".snakemake/stamps")  # they stand for users' files: see `studies/stamps.py`


class Job(NamedTuple):
    """A rule's files, its settings, and the threads it may use.

    Files go by their names in the rule: `job.inputs.matrix` is a path, or a list of paths where
    the rule gives a list.
    """

    inputs: SimpleNamespace
    outputs: SimpleNamespace
    settings: dict[str, Any]
    threads: int


def input_file(name: str) -> Path:
    """The file that a rule's input stands for."""
    path = Path(name)
    return Path(path.read_text("utf-8")) if path.is_relative_to(STAMPS) else path


def _named_files(to_path: Callable[[str], Path], text: str) -> SimpleNamespace:
    return SimpleNamespace(
        **{
            name: to_path(files) if isinstance(files, str) else list(map(to_path, files))
            for name, files in json.loads(text).items()
        }
    )


def _paths(files: SimpleNamespace) -> list[Path]:
    groups = (each if isinstance(each, list) else [each] for each in vars(files).values())
    return [path for group in groups for path in group]


def run_job(work: Callable[[Job], None]) -> None:
    """Do a script's work. A user's mistake ends it with one line; the log ends with its costs."""
    parser = ArgumentParser()
    parser.add_argument("--inputs", type=partial(_named_files, input_file))
    parser.add_argument("--outputs", type=partial(_named_files, Path))
    parser.add_argument("--settings", type=json.loads)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--log", type=Path)
    given = vars(parser.parse_args())
    path, log = given.pop("log"), logging.getLogger("lexiphy")
    log.setLevel(logging.INFO)
    console = logging.StreamHandler()
    console.setLevel(logging.WARNING)
    log.addHandler(console)
    logging.raiseExceptions = False  # a full disk is reported once, by the work itself
    try:
        log.addHandler(logging.FileHandler(path, "w", "utf-8"))
        work(job := Job(**given))
    except (LexiphyError, OSError, MemoryError) as error:
        log.error("error: %s", str(error) or "out of memory")
        sys.exit(2)
    except Exception:
        log.exception("The job failed.")
        sys.exit(1)
    log.info(json.dumps(_costs(job), default=str))
    # Every file is closed, and tearing down numba and pandas takes as long as a small job.
    logging.shutdown()
    if not multiprocessing.parent_process():  # a fork of the job server skips that by itself
        os._exit(0)


def _costs(job: Job) -> dict[str, Any]:
    import resource  # Windows has none, and runs no jobs

    import psutil

    process = psutil.Process()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "seconds": round(time.time() - process.create_time(), 2),
        "cpu_seconds": round(time.process_time(), 2),
        "peak_mb": peak // (2**20 if sys.platform == "darwin" else 2**10),
        "threads": job.threads,
        "inputs": _paths(job.inputs),
        "outputs": _paths(job.outputs),
    }
