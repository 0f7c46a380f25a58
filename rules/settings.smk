# What each job reads, and the part of the config that it is given.


def source(name, study={}):
    """Where a job finds a data set, and how it reads it."""
    path = f"resources/{name}/{Path(DATA[name][0].path).name}" if name in DATA else name
    read = {} if name in DATA else study.get("read", {})
    found = {"name": name, "path": path, "read": read, "select": study.get("select", {})}
    return found | {"glottolog": True} if study.get("reference") == "glottolog" else found


def files_of(*sources):
    """The files whose change must rerun a job that reads these sources."""
    files = []
    for each in filter(None, sources):
        if each["name"] in DATA:
            files.append(each["path"])
        else:
            files += by_content(*checked(user_files, each["path"], each["read"]))
        named = (each["select"].get(key) for key in ("languages_from", "concepts_from"))
        files += by_content(*filter(None, named))
    return list(dict.fromkeys(files))


def sources_of(study, *entries):
    """A study's data sets, with those that some of its entries name."""
    names = study["data"] if isinstance(study["data"], list) else [study["data"]]
    names = [*names, study.get("new_since"), *(entry.get("data") for entry in entries)]
    return [source(name, study) for name in dict.fromkeys(names) if name]


def own_source(wildcards, entry={}):
    study = study_of(wildcards)
    return source(entry.get("data", study["data"]), study)


def selection_sources(wildcards):
    earlier = study_of(wildcards).get("new_since")
    return {"source": own_source(wildcards), "earlier": earlier and source(earlier)}


def measure_of(wildcards):
    return checked(
        parse_measure, wildcards.get("first") or wildcards.measure, CONFIG["custom_measures"]
    )


def measure_files(wildcards):
    """What a measure needs beside the lists: learned weights, or a user's Python file."""
    measure = measure_of(wildcards)
    if measure.entry.weighted and study_of(wildcards)["weights"] == "learned":
        return [f"results/classification/{wildcards.study}/weights.tsv"]
    return by_content(code_file(measure.function)) if measure.function else []


def measure_settings(wildcards):
    measure, study = measure_of(wildcards), study_of(wildcards)
    return {
        "measure": vars(measure),
        "conventions": study["conventions"],
        "sounds": study["sounds"],
        "weights": None if measure.function else next(iter(measure_files(wildcards)), None),
    }


def method_entry(name):
    return cognate_method(CONFIG["custom_methods"].get(name, name))


def left_out(method, data):
    """The data's family, if the method has learned from it."""
    return LEFT_OUT.get(data) if method_entry(method).trained else None


def detection(wildcards, sources, method=None):
    """The settings of a job that runs one cognate method on some sources."""
    study, method = study_of(wildcards), method or wildcards.method
    return {
        "method": method,
        "function": CONFIG["custom_methods"].get(method),
        "threshold": study["thresholds"].get(method),
        "runs": study["runs"] if checked(method_entry, method).uses_runs else 1,
        "seed": CONFIG["seed"],
        "sources": [each | {"without": left_out(method, each["name"])} for each in sources],
    }


def detection_files(settings):
    def files(wildcards):
        given = settings(wildcards)
        code = by_content(code_file(given["function"])) if given.get("function") else []
        return files_of(*given["sources"]) + code

    return files


def sample_settings(wildcards):
    return detection(wildcards, [own_source(wildcards)]) | picked("step", "samples")(wildcards)


def pair_settings(wildcards):
    study = study_of(wildcards)
    pair = study["pairs"][int(wildcards.part)]
    sources = [own_source(wildcards, pair) | {"languages": pair["languages"]}]
    return detection(wildcards, sources) | {"step": study["step"], "samples": study["pair_samples"]}


def overlap_source(wildcards):
    entry = study_of(wildcards)["overlap"]
    return own_source(wildcards, entry) | {"languages": entry.get("languages")}


def gold_settings(wildcards):
    study = study_of(wildcards)
    options = {"sweep": study["sweep"].get(wildcards.method, []), "partial": study["partial"]}
    return detection(wildcards, sources_of(study)) | options


def sample_set_settings(wildcards):
    sources = sources_of(study_of(wildcards))
    return detection(wildcards, sources) | picked("sizes", "samples")(wildcards)


def measure_set_settings(wildcards):
    study = study_of(wildcards)
    measures = {
        name: vars(checked(parse_measure, name, CONFIG["custom_measures"]))
        for name in study["measures"]
    }
    options = picked("sounds", "trees", "reference")(wildcards)
    return options | {"measures": list(measures.items()), "sources": sources_of(study)}


def measure_set_files(wildcards):
    given = measure_set_settings(wildcards)
    functions = filter(None, (measure["function"] for _, measure in given["measures"]))
    return files_of(*given["sources"]) + by_content(*map(code_file, functions))


def cognate_set_settings(wildcards):
    """`cognates` is the entry of the study's list; `method` is the detector behind it."""
    sources, name = sources_of(study_of(wildcards)), wildcards.method
    method = "combined" if name == PROBABILITIES else name
    found = {"sources": sources} if name == OWN else detection(wildcards, sources, method)
    return picked("trees", "reference")(wildcards) | found | {"cognates": name}


def comparison_settings(wildcards):
    return picked("alpha")(wildcards) | {"seed": CONFIG["seed"]}


def training_sources(wildcards):
    family = wildcards.model.removeprefix("without-")
    return [source(name) | {"family": own} for name, own in TRAINING.items() if own != family]


def linear_sources(wildcards):
    return {"words": list(map(source, TRAINING)), "morphemes": list(map(source, MORPHEME_TRAINING))}


def hashed_sources(wildcards):
    return linear_sources(wildcards)["words" if wildcards.seen == "seen" else "morphemes"]
