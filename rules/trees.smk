# A Newick file for each family. Their names are not known beforehand, so an index stands for them.
rule build_trees:
    input:
        lists=rules.select_lists.output.arrays,
        matrix="results/classification/{study}/distances/{measure}.npy",
    output:
        trees="results/classification/{study}/trees/{measure}.{method}/.trees.json",
    log:
        "logs/build_trees/{study}.{measure}.{method}.log",
    conda:
        ENVIRONMENT
    threads: threads_for(resources.trees)
    resources:
        **sized(resources.trees),
    params:
        **job("build_trees", picked()),
    shell:
        RUN


# Makes one family's tree a target of its own.
rule extract_tree:
    input:
        trees=rules.build_trees.output.trees,
    output:
        tree="results/classification/{study}/trees/{measure}.{method}/{family}.nwk",
    log:
        "logs/extract_tree/{study}.{measure}.{method}.{family}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **SMALL,
    params:
        **job("extract_tree", picked()),
    shell:
        RUN


# One tree of all the lists.
rule build_world_tree:
    input:
        lists=rules.select_lists.output.arrays,
        matrix="results/classification/{study}/distances/{measure}.npy",
    output:
        tree="results/classification/{study}/world/{measure}.{method}.nwk",
    log:
        "logs/build_world_tree/{study}.{measure}.{method}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **sized(resources.whole_matrix),
    params:
        **job("build_world_tree", picked()),
    shell:
        RUN


# Families by one measure, then a tree of each by another.
rule classify_lists:
    input:
        lists=rules.select_lists.output.arrays,
        family_matrix="results/classification/{study}/distances/{first}.npy",
        tree_matrix="results/classification/{study}/distances/{measure}.npy",
        measure_files=measure_files,
    output:
        groups="results/classification/{study}/groups/{first}+{measure}.tsv",
        trees="results/classification/{study}/groups/{first}+{measure}.nwk",
        scores="results/classification/{study}/work/groups/{first}+{measure}.json",
    log:
        "logs/classify_lists/{study}.{first}+{measure}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **sized(resources.whole_matrix),
    params:
        **job(
            "classify_lists",
            lambda wildcards: measure_settings(wildcards)
            | {
                "reference": study_of(wildcards)["reference"],
                "seed": CONFIG["seed"],
                "names": [wildcards.first, wildcards.measure],
            },
        ),
    shell:
        RUN


# The scores of the pipelines in `classify`.
rule summarise_groups:
    input:
        pipelines=for_each(
            "results/classification/{study}/work/groups/{pair[0]}+{pair[1]}.json",
            "classify",
            "pair",
        ),
    output:
        scores="results/classification/{study}/groups.tsv",
    log:
        "logs/summarise_groups/{study}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **SMALL,
    params:
        **job("summarise_groups"),
    shell:
        RUN
