# The files that a study builds, and what its report shows.


def results_of(name):
    """A study's own targets."""
    kind = kind_of(CONFIG, name)
    study, files = CONFIG[kind][name], ["scores.tsv", "summary.tsv"]
    if kind == "analysis":
        files = [file for step in plan_for(name)["steps"] for file in STEPS[step].files]
    elif kind == "classification":
        files += ["lists.tsv", "excluded.tsv", "tests.tsv", "correlations.tsv"]
        files += [f"distances/{measure}.npy" for measure in study["measures"]]
        files += [
            f"trees/{m}.{method}/.trees.json"
            for m in study["measures"]
            for method in study["trees"]
        ]
        files += ["groups.tsv"] * bool(study["classify"])
    elif kind == "sample_size":
        files += ["overlap.tsv", *["pairs.tsv", "plateaus.tsv"] * bool(study["pairs"])]
    return [f"results/{kind}/{name}/{file}" for file in files]


def shown_measures(study):
    """The measures whose distances and trees the report pictures; the last one's trees."""
    shown = [name for name in ("JCDD", "LDN", "LDND", "CALIGN") if name in study["measures"]]
    return shown or study["measures"][:1]


def sections_of(name):
    """The sections of a study's report, each with its input files and its settings.

    Both are named after the parameters of the section's function in report/contents.py.
    """
    kind = kind_of(CONFIG, name)
    study, folder = CONFIG[kind][name], f"results/{kind}/{name}"
    if kind == "classification":
        return classification_sections(study, folder)
    if kind == "cognate_detection":
        sections = {"methods": (in_folder(folder, scores_file="scores.tsv"), {})}
    else:
        files = in_folder(folder, summary_file="summary.tsv", overlap_file="overlap.tsv")
        sections = {"samples": (files, {})}
        if study["pairs"]:
            files = in_folder(folder, curves_file="pairs.tsv", plateaus_file="plateaus.tsv")
            sections["pairs"] = files, {}
    if any(method_entry(method).trained for method in study.get("methods", [])):
        scored = sources_of(study, *study.get("pairs", []))
        return {"training": ({"data": files_of(*scored)}, {"sources": scored})} | sections
    return sections


def classification_sections(study, folder):
    files, shown = partial(in_folder, folder), shown_measures(study)
    plain = [measure for measure in study["measures"] if not measure.lower().endswith(SMOOTH)]
    parts = range(1, CONFIG["matrix_parts"] + 1)
    times = [f"work/{m}{f'.part{part}' * (len(parts) > 1)}.seconds" for m in plain for part in parts]
    matrices = [f"distances/{measure}.npy" for measure in shown]
    sections = {
        "lists": (files(lists_file="lists.tsv", excluded_file="excluded.tsv"), {}),
        "ranking": (
            files(scores_file="scores.tsv", rho_file="correlations.tsv"),
            {"seed": CONFIG["seed"], "tuned_on": study["data"] == TUNING_DATA},
        ),
        "families": (files(scores_file="scores.tsv", lists_file="lists.tsv"), {}),
        "tests": (files(tests_file="tests.tsv"), {"alpha": study["alpha"]}),
        "distances": (files(arrays="work/lists.npz", matrices=matrices), {}),
        "times": (files(files=times), {}),
    }
    if method := next(iter(study["trees"]), None):
        indexes = [f"trees/{m}.{t}/.trees.json" for m in study["measures"] for t in study["trees"]]
        sections["trees"] = (
            files(arrays="work/lists.npz", lists_file="lists.tsv", indexes=indexes),
            {key: study[key] for key in ("draw", "reference")}
            | {"measure": shown[-1], "method": method},
        )
    if study["classify"]:
        sections["groups"] = files(groups_file="groups.tsv"), {}
    return sections


def in_folder(folder, **files):
    return {
        name: f"{folder}/{file}" if isinstance(file, str) else [f"{folder}/{each}" for each in file]
        for name, file in files.items()
    }


LOOK = {key: CONFIG["report"][key] for key in ("figure_width", "font_size")}
REPORTED = {
    name: CONFIG[kind_of(CONFIG, name)][name] | {"kind": kind_of(CONFIG, name)}
    for name in CONFIG["studies"]
    if name not in CONFIG["analysis"]  # it has a page of its own
}
AS_IN_PAPER = {
    name: {key: study.get(key) for key in ("kind", "conventions", "min_words", "alpha", "thresholds")}
    for name, study in REPORTED.items()
    if follows_paper(study)
}
LEDGER_FILES = {
    "classification": ["scores.tsv", "lists.tsv"],
    "sample_size": ["summary.tsv", "overlap.tsv"],
}


def reported_sources():
    return [
        each
        for study in REPORTED.values()
        for each in sources_of(study, *study.get("pairs", []), study.get("overlap", {}))
    ]
