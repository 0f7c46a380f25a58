"""Score the distances from one source of cognates on each of many data sets."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from lexiphy.studies.cognate_matrices import cognate_matrix
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.set_distances import score_sets
from lexiphy.support.files import write_json
from lexiphy.wordlists.wordlist import Wordlist


def main(job: Job) -> None:
    def matrices(words: Wordlist, source: Mapping[str, Any]) -> Iterator[tuple[str, pd.DataFrame]]:
        matrix = cognate_matrix(words, job.settings, source.get("without"), job.threads)
        yield job.settings["cognates"], matrix

    write_json(job.outputs.scores, score_sets(job.settings, matrices, job.threads))


if __name__ == "__main__":
    run_job(main)
