"""Gather the measures' scores."""

from lexiphy.evaluation.summary import correlations, summarise
from lexiphy.studies.job import Job, run_job
from lexiphy.support.files import read_records, write_table


def main(job: Job) -> None:
    scores = read_records(job.inputs.measures)
    summary = summarise(scores)
    write_table(job.outputs.scores, scores)
    write_table(job.outputs.summary, summary)
    write_table(job.outputs.correlations, correlations(summary))


if __name__ == "__main__":
    run_job(main)
