"""Record which words the `combined` detector learns from."""

from lexiphy.cognates.seen import write_seen
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.selection import read_data


def main(job: Job) -> None:
    write_seen(
        job.outputs.hashes, {each["name"]: read_data(each) for each in job.settings["sources"]}
    )


if __name__ == "__main__":
    run_job(main)
