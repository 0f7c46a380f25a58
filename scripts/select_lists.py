"""Read and filter a study's lists."""

from lexiphy.distances.encode import encode
from lexiphy.studies.job import Job, run_job
from lexiphy.studies.selection import read_data, select_lists
from lexiphy.studies.stored import Labels, save_study
from lexiphy.support.files import write_table


def main(job: Job) -> None:
    settings = job.settings
    filters = {
        key: settings[key]
        for key in ("exclude", "min_words", "min_family_size", "synonyms", "loans")
    }
    earlier = settings["earlier"] and read_data(settings["earlier"])
    kept, dropped = select_lists(read_data(settings["source"]), earlier=earlier, **filters)
    table = kept.languages.reset_index()
    write_table(
        job.outputs.lists,
        table[["name", "family", "genus", *table.columns.drop(["name", "family", "genus"])]],
    )
    write_table(job.outputs.excluded, dropped)
    labels = Labels.of(kept.languages)
    save_study(
        job.outputs.arrays,
        encode(kept, settings["sounds"], settings["synonyms"], settings["loans"]),
        labels,
    )


if __name__ == "__main__":
    run_job(main)
