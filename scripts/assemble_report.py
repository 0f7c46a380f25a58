"""Put the sections together as one page."""

from lexiphy.report.assembly import report_page
from lexiphy.studies.job import Job, run_job
from lexiphy.support.files import write_text


def main(job: Job) -> None:
    page, sections = job.outputs.page, [*job.inputs.ledger, *job.inputs.sections]
    text = report_page(page.parent, sections, job.inputs.results, job.inputs.data, **job.settings)
    write_text(page, text)


if __name__ == "__main__":
    run_job(main)
