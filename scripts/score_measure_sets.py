"""Score the word measures on each of many data sets."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from lexiphy.distances.encode import encode
from lexiphy.distances.matrix import Comparison
from lexiphy.distances.prepare import prepare
from lexiphy.distances.registry import Measure
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.set_distances import score_sets
from lexiphy.support.files import write_json
from lexiphy.wordlists.selection import with_words
from lexiphy.wordlists.wordlist import Wordlist


def main(job: Job) -> None:
    def matrices(words: Wordlist, _source: Mapping[str, Any]) -> Iterator[tuple[str, pd.DataFrame]]:
        words = with_words(words)
        lists = encode(words, job.settings["sounds"])
        for name, fields in job.settings["measures"]:
            measure = Measure(**fields)
            comparison = Comparison(words.names, prepare(lists, measure), measure.smooth)
            yield name, comparison.frame(job.threads)

    write_json(job.outputs.scores, score_sets(job.settings, matrices, job.threads))


if __name__ == "__main__":
    run_job(main)
