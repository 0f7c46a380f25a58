"""Train the models that `combined` adds for morphemes and for kept sets."""

import json

from lexiphy.cognates.linear_training import train_morphemes, train_placement
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.selection import read_data
from lexiphy.support.files import write_text


def main(job: Job) -> None:
    models = {
        "morphemes": train_morphemes(list(map(read_data, job.settings["morphemes"])), job.threads),
        "placement": train_placement(list(map(read_data, job.settings["words"])), job.threads),
    }
    write_text(job.outputs.weights, json.dumps(models, indent=2) + "\n")


if __name__ == "__main__":
    run_job(main)
