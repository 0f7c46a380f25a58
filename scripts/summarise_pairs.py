"""Gather the curves of the language pairs."""

from lexiphy.studies.curves import plateaus, summarise_samples
from lexiphy.studies.job import Job, run_job
from lexiphy.support.files import read_records, write_table


def main(job: Job) -> None:
    curves = summarise_samples(read_records(job.inputs.methods), ["pair", "method"])
    write_table(job.outputs.curves, curves)
    write_table(job.outputs.plateaus, plateaus(curves))


if __name__ == "__main__":
    run_job(main)
