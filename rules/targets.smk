# The files that a study builds, and what its report shows.


def results_of(name):
    """A study's own targets."""
    kind = kind_of(CONFIG, name)
    study, files = CONFIG[kind][name], ["scores.tsv", "summary.tsv"]
    if kind == "classification":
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
    """The sections of a study's report, each with its input files and its settings."""
    kind = kind_of(CONFIG, name)
    study = CONFIG[kind][name]
    if kind == "cognate_detection":
        sections = {"methods": (["scores.tsv"], {})}
    elif kind == "sample_size":
        sections = {"samples": (["summary.tsv", "overlap.tsv"], {})}
        if study["pairs"]:
            sections["pairs"] = ["pairs.tsv", "plateaus.tsv"], {}
    else:
        shown, method = shown_measures(study), next(iter(study["trees"]), None)
        plain = [measure for measure in study["measures"] if not measure.lower().endswith(SMOOTH)]
        parts = range(1, CONFIG["matrix_parts"] + 1)
        times = [
            f"work/{m}{f'.part{part}' * (len(parts) > 1)}.seconds" for m in plain for part in parts
        ]
        sections = {
            "lists": (["lists.tsv", "excluded.tsv"], {}),
            "ranking": (
                ["scores.tsv", "correlations.tsv"],
                {"seed": CONFIG["seed"], "tuned_on": study["data"] == TUNING_DATA},
            ),
            "families": (["scores.tsv"], {}),
            "tests": (["tests.tsv"], {"alpha": study["alpha"]}),
            "distances": (["work/lists.npz", *(f"distances/{m}.npy" for m in shown)], {}),
            "times": (times, {}),
        }
        if method:
            settings = {key: study[key] for key in ("draw", "reference")} | {
                "measure": shown[-1],
                "method": method,
            }
            sections["trees"] = [
                "work/lists.npz",
                f"trees/{shown[-1]}.{method}/.trees.json",
            ], settings
        if study["classify"]:
            sections["groups"] = ["groups.tsv"], {}
    sections = {
        section: ([f"results/{kind}/{name}/{file}" for file in files], settings)
        for section, (files, settings) in sections.items()
    }
    if any(method_entry(method).trained for method in study.get("methods", [])):
        scored = sources_of(study, *study.get("pairs", []))
        return {"training": (files_of(*scored), {"sources": scored})} | sections
    return sections


LOOK = {key: CONFIG["report"][key] for key in ("figure_width", "font_size")}
REPORTED = {
    name: CONFIG[kind_of(CONFIG, name)][name] | {"kind": kind_of(CONFIG, name)}
    for name in CONFIG["studies"]
}
AS_IN_PAPER = {
    name: {key: study.get(key) for key in ("kind", "conventions", "min_words", "alpha")}
    for name, study in REPORTED.items()
    if follows_paper(study)
}
LEDGER_FILES = {"classification": ["scores.tsv"], "sample_size": ["summary.tsv", "overlap.tsv"]}


def reported_sources():
    return [
        each
        for study in REPORTED.values()
        for each in sources_of(study, *study.get("pairs", []), study.get("overlap", {}))
    ]
