"""Score one cognate method on samples of the concepts."""

from lexiphy.cognates.registry import cognate_method
from lexiphy.studies.detection import detector
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.sample_size import draw_samples, score_samples
from lexiphy.studies.selection import read_data
from lexiphy.support.files import write_json


def main(job: Job) -> None:
    settings, rows = job.settings, []
    method = cognate_method(settings["function"] or settings["method"])
    threads = job.threads if method.thread_safe else 1
    for source in settings["sources"]:
        words = read_data(source)
        samples = draw_samples(
            words.words["concept"].nunique(),
            settings["step"],
            settings["samples"],
            settings["seed"],
        )
        detect = detector(settings, source["without"])
        scores = score_samples(words, detect, method.per_concept, list(samples), threads)
        names = {"pair": "-".join(source.get("languages", [])), "method": settings["method"]}
        rows += [names | row for row in scores.to_dict("records")]
    write_json(job.outputs.scores, rows)


if __name__ == "__main__":
    run_job(main)
