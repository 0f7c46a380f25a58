"""Train the model of the `combined` detector."""

from lexiphy.cognates.model import write_model
from lexiphy.cognates.training import train
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.selection import read_data


def main(job: Job) -> None:
    lists = [(source["family"], read_data(source)) for source in job.settings["sources"]]
    write_model(job.outputs.model, train(lists, threads=job.threads))


if __name__ == "__main__":
    run_job(main)
