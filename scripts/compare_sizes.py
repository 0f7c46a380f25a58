"""Compare the cognate methods at each sample size, over the families of many data sets."""

from lexiphy.studies.job import Job, run_job
from lexiphy.studies.many_sets import scores_by_size, write_comparison
from lexiphy.support.files import read_records, write_table


def main(job: Job) -> None:
    samples = read_records(job.inputs.methods)
    write_table(job.outputs.scores, samples)
    lower = [f"loss_{size}" for size in samples["items"].unique()]
    write_comparison(job.outputs, scores_by_size(samples), job.settings, lower)


if __name__ == "__main__":
    run_job(main)
