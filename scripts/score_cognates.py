"""Score one cognate method on whole word lists: words, morphemes, and other thresholds."""

from lexiphy.studies.detection import detector, finder, score_morphemes, score_thresholds
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.many_sets import data_labels
from lexiphy.studies.selection import read_data
from lexiphy.support.files import write_json


def main(job: Job) -> None:
    settings, rows = job.settings, []
    for source in settings["sources"]:
        words, given = read_data(source), (settings, source["without"], job.threads)
        labels = data_labels(source["name"], words) | {"method": settings["method"]}
        whole, swept = score_thresholds(words, finder(*given), settings["sweep"])
        rows.append(labels | {"table": "scores"} | whole._asdict())
        for threshold, scores in zip(settings["sweep"], swept, strict=True):
            rows.append(labels | {"table": "sweep", "threshold": threshold} | scores._asdict())
        if settings["partial"] and (parts := score_morphemes(words, detector(*given))):
            rows.append(labels | {"table": "partial"} | parts._asdict())
    write_json(job.outputs.scores, rows)


if __name__ == "__main__":
    run_job(main)
