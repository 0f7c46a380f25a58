"""Gather the scores of the classification pipelines."""

from lexiphy.studies.job import Job, run_job
from lexiphy.support.files import read_records, write_table


def main(job: Job) -> None:
    write_table(job.outputs.scores, read_records(job.inputs.pipelines))


if __name__ == "__main__":
    run_job(main)
