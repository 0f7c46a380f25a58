"""The sections of a study's report, by the names that the workflow gives them."""

from collections.abc import Callable

from lexiphy.report import (
    cognate_sections,
    distance_sections,
    lists_section,
    many_set_sections,
    score_sections,
    training_section,
)

SECTIONS: dict[str, Callable[..., None]] = {
    "lists": lists_section.lists_section,
    "ranking": score_sections.ranking_section,
    "families": score_sections.families_section,
    "tests": score_sections.tests_section,
    "distances": distance_sections.distances_section,
    "times": distance_sections.times_section,
    "trees": lists_section.trees_section,
    "groups": score_sections.groups_section,
    "samples": cognate_sections.samples_section,
    "pairs": cognate_sections.pairs_section,
    "methods": cognate_sections.methods_section,
    "overall": many_set_sections.overall_section,
    "morphemes": many_set_sections.morphemes_section,
    "sweep": many_set_sections.sweep_section,
    "agreement": many_set_sections.agreement_section,
    "sizes": many_set_sections.sizes_section,
    "training": training_section.training_section,
}
