"""Test each measure against the next best."""

from lexiphy.evaluation.significance import sign_tests
from lexiphy.studies.job import Job, run_job
from lexiphy.support.files import read_table, write_table


def main(job: Job) -> None:
    write_table(job.outputs.tests, sign_tests(read_table(job.inputs.scores), job.settings["alpha"]))


if __name__ == "__main__":
    run_job(main)
