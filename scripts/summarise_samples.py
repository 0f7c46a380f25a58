"""Gather the methods' scores on the samples."""

from lexiphy.studies.curves import SCORES, summarise_samples
from lexiphy.studies.job import Job, run_job
from lexiphy.support.files import read_records, write_table


def main(job: Job) -> None:
    scores = read_records(job.inputs.methods)[["method", "items", "sample", *SCORES]]
    write_table(job.outputs.scores, scores)
    write_table(job.outputs.summary, summarise_samples(scores, ["method"]))


if __name__ == "__main__":
    run_job(main)
