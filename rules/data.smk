# A checked copy of a registered data set. It needs the network, so it never goes to a cluster.
rule fetch_data:
    output:
        data="resources/{name}/{file}",
    log:
        "logs/fetch_data/{name}.{file}.log",
    wildcard_constraints:
        name=any_of(DATA),
        file=any_of(Path(files[0].path).name for files in DATA.values()),
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **SMALL,
    params:
        **job(
            "fetch_data", lambda wildcards: {"name": wildcards.name, "files": DATA[wildcards.name]}
        ),
    shell:
        RUN


# Read and filter the lists, recording why each was dropped.
rule select_lists:
    input:
        data=lambda wildcards: files_of(*selection_sources(wildcards).values()),
    output:
        lists="results/classification/{study}/lists.tsv",
        excluded="results/classification/{study}/excluded.tsv",
        arrays="results/classification/{study}/work/lists.npz",
    log:
        "logs/select_lists/{study}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **BY_INPUT,
    params:
        **job(
            "select_lists",
            lambda wildcards: selection_sources(wildcards)
            | picked("exclude", "min_words", "min_family_size", "synonyms", "loans", "sounds")(
                wildcards
            ),
        ),
    shell:
        RUN
