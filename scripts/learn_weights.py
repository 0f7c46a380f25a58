"""Learn the weights between ASJPcode symbols."""

from lexiphy.distances.learning import learn_weights
from lexiphy.distances.weights import write_weights
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.stored import load_lists
from lexiphy.support.matrices import load_condensed


def main(job: Job) -> None:
    lists, ldnd = load_lists(job.inputs.lists), load_condensed(job.inputs.ldnd)
    write_weights(job.outputs.weights, learn_weights(lists, ldnd, job.settings["seed"]))


if __name__ == "__main__":
    run_job(main)
