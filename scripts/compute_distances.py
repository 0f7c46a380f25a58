"""Compute a measure's matrix, or a part of it, and note the CPU time."""

import time

from lexiphy.distances.condensed import part_length, strips
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.measures import preparer
from lexiphy.studies.stored import load_lists
from lexiphy.support.files import write_json
from lexiphy.support.matrices import save_condensed


def main(job: Job) -> None:
    lists, prepare = load_lists(job.inputs.lists), preparer(job.settings)
    part = job.settings.get("part", 0), job.settings.get("parts", 1)
    prepare(lists.head(2)).tile(range(2), range(2))  # loading the kernels is not timed
    start = time.process_time()
    pieces = strips(prepare(lists), job.threads, *part)
    save_condensed(job.outputs.matrix, part_length(len(lists), *part), pieces)
    write_json(job.outputs.seconds, round(time.process_time() - start, 3))


if __name__ == "__main__":
    run_job(main)
