# A linguist's study of one word list: a rule for each of the steps in survey/steps.py.


@cache
def plan_for(study):
    """What the study can do with its data. The list is read only when its content is new."""
    given = CONFIG["analysis"][study] | {"seed": CONFIG["seed"]}
    for key, own in (("measure", "custom_measures"), ("cognate_method", "custom_methods")):
        if given.get(key) in CONFIG[own]:
            given[key] = CONFIG[own][given[key]]
    return checked(cached_plan, study, given, code_of)


def step_inputs(step):
    def files(wildcards):
        folder = f"results/analysis/{wildcards.study}"
        earlier = needed_by(step, plan_for(wildcards.study))
        return [f"{folder}/{file}" for name in earlier for file in STEPS[name].files]

    return files


def step_marks(step):
    """Files that change with just what a step reads of the word list and of the settings."""
    return lambda wildcards: str(mark(wildcards.study, step, plan_for(wildcards.study)))


for step_name, step in STEPS.items():

    rule:
        name:
            f"analyse_{step_name}"
        input:
            earlier=step_inputs(step_name),
            mark=step_marks(step_name),
        output:
            files=[f"results/analysis/{{study}}/{file}" for file in step.files],
        log:
            f"logs/analyse_{step_name}/{{study}}.log",
        conda:
            ENVIRONMENT
        threads: 8 if step_name in ("cognates", "distances", "tree") else 1
        resources:
            mem_mb=lambda wildcards, attempt: plan_for(wildcards.study)["mem_mb"] << attempt - 1,
            runtime=lambda wildcards, attempt: 30 << attempt - 1,
        params:
            **job(
                "analyse_step",
                lambda wildcards, step=step_name: {"step": step, "study": wildcards.study},
            ),
        shell:
            RUN
