"""Count the cognates of each pair of languages."""

from lexiphy.studies.job import Job, run_job
from lexiphy.studies.sample_size import overlap
from lexiphy.studies.selection import read_data
from lexiphy.support.files import write_table


def main(job: Job) -> None:
    write_table(job.outputs.overlap, overlap(read_data(job.settings)))


if __name__ == "__main__":
    run_job(main)
