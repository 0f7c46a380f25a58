"""Draw one section of a study's report."""

from lexiphy.report.contents import SECTIONS
from lexiphy.report.section import section_in
from lexiphy.studies.job import Job, run_job


def main(job: Job) -> None:
    with section_in(job.outputs.section, **job.settings["look"]) as section:
        draw = SECTIONS[job.settings["section"]]
        draw(section, **vars(job.inputs), **job.settings["options"])


if __name__ == "__main__":
    run_job(main)
