"""Gather the cognate methods' scores."""

from lexiphy.studies.job import Job, run_job
from lexiphy.support.files import read_records, write_table


def main(job: Job) -> None:
    scores = read_records(job.inputs.methods)
    write_table(job.outputs.scores, scores)
    write_table(
        job.outputs.summary,
        scores.groupby("method", sort=False).mean(numeric_only=True).reset_index(),
    )


if __name__ == "__main__":
    run_job(main)
