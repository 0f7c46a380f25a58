"""The steps of a study: what each writes, and what it follows from. Snakemake imports this."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Step(NamedTuple):
    """Attributes:
    files: What it writes, in the study's folder.
    after: The steps whose files it reads, if the study has them.
    aspects: The parts of the word list that it reads: see `plan.aspects`.
    settings: The settings that it reads.
    """

    files: tuple[str, ...]
    after: tuple[str, ...] = ()
    aspects: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()


_DETECTION = ("cognates", "cognate_method", "threshold", "partial", "seed")
_COMPARISON = ("measure", "sounds", "synonyms", "loans")
_LOOK = ("colour_by", "colours", "figure_width")

# In the order of running. `survey/study.py` has a method of each name.
STEPS = {
    "coverage": Step(("coverage.tsv",), aspects=("words",)),
    "cognates": Step(
        ("cognates.xlsx", "cognates.html", "work/judgments.json"),
        (),
        ("everything", "detector"),
        _DETECTION,
    ),
    "distances": Step(("distances.tsv",), ("cognates",), ("words", "measure"), _COMPARISON),
    "tree": Step(
        ("tree.nwk",),
        ("cognates", "distances"),
        ("words",),
        (*_COMPARISON, "method", "bootstrap", "outgroup", "seed"),
    ),
    "similarity": Step(("similarity.xlsx",), ("cognates", "tree"), ("words",), ("loans",)),
    "network": Step(("network.nex", "delta.tsv", "work/network.json"), ("distances",)),
    "comparison": Step(
        ("comparison.tsv", "differences.tsv"), ("tree",), ("reference",), ("reference",)
    ),
    "characters": Step(("beast.nex", "mrbayes.nex"), ("cognates",), ("words",), ("loans",)),
    "tree_figure": Step(
        ("tree.pdf", "work/tree.svg"),
        ("tree",),
        ("groups",),
        (*_LOOK, "shape", "collapse", "outgroup", "method"),
    ),
    "similarity_figure": Step(
        ("similarity.pdf", "work/similarity.svg"),
        ("cognates", "tree"),
        ("words",),
        ("loans", "figure_width"),
    ),
    "network_figure": Step(
        ("network.pdf", "work/network.svg"), ("network", "tree"), ("groups",), _LOOK
    ),
    "map_figure": Step(("map.pdf", "work/map.svg"), ("tree",), ("groups", "places"), _LOOK),
    "comparison_figure": Step(
        ("comparison.pdf", "work/comparison.svg"),
        ("tree",),
        ("reference", "groups"),
        ("reference", *_LOOK),
    ),
}
STEPS["page"] = Step(("index.html",), tuple(STEPS), ("everything", "reference"))


def needed_by(name: str, plan: Mapping[str, Any]) -> list[str]:
    """The steps that a step follows, in a study with this plan."""
    is_by_words = name in ("distances", "tree") and plan["settings"]["measure"] != "cognates"
    return [
        step
        for step in STEPS[name].after
        if step in plan["steps"] and not (is_by_words and step == "cognates")
    ]
