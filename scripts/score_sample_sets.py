"""Score one cognate method on samples of each data set that has enough concepts."""

from lexiphy.cognates.registry import cognate_method
from lexiphy.studies.detection import detector
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.many_sets import data_labels
from lexiphy.studies.sample_size import draw_sizes, score_samples
from lexiphy.studies.selection import read_data
from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import write_json


def main(job: Job) -> None:
    settings, rows = job.settings, []
    method = cognate_method(settings["function"] or settings["method"])
    threads, sizes = job.threads if method.thread_safe else 1, sorted(map(int, settings["sizes"]))
    for source in settings["sources"]:
        words = read_data(source)
        if (concepts := words.words["concept"][~words.words["spelling"]].nunique()) < sizes[-1]:
            continue
        samples = list(draw_sizes(concepts, sizes, settings["samples"], settings["seed"]))
        detect = detector(settings, source["without"])
        scores = score_samples(words, detect, method.per_concept, samples, threads)
        labels = data_labels(source["name"], words) | {"method": settings["method"]}
        rows += [labels | row for row in scores.to_dict("records")]
    if not rows:
        raise LexiphyError(f"no data set has {sizes[-1]:,} concepts: lower the study's sizes")
    write_json(job.outputs.scores, rows)


if __name__ == "__main__":
    run_job(main)
