"""Doing the steps of a study. Each reads what it needs from the files of earlier ones, so that the
command, which runs them all, and the workflow, which runs one in each job, write the same."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from Bio.Phylo.BaseTree import Tree

from lexiphy.analyses.cognate_distances import compare_cognates
from lexiphy.analyses.compare_trees import TreeComparison, compare_trees
from lexiphy.analyses.language_tree import supported_tree, without_gaps
from lexiphy.analyses.lexicostatistics import SurveyTable, survey_table
from lexiphy.analyses.probability_distances import compare_probabilities
from lexiphy.cognates.alignments import with_all_alignments
from lexiphy.cognates.by_morpheme import by_morpheme
from lexiphy.cognates.detect import with_detected_sets
from lexiphy.cognates.registry import PROBABILITIES, code_file
from lexiphy.distances.matrix import Comparison, compare
from lexiphy.io.matrices import MATRIX_FORMATS, NETWORK_FORMATS, SURVEY_FORMATS
from lexiphy.io.output import TABLES, Formats, Output
from lexiphy.io.trees import COMPARISON_FORMATS, TREE_FORMATS, faced_trees, root_caption
from lexiphy.io.wordlists import WORDLIST_FORMATS, Writing
from lexiphy.report.tree_layout import rectangular
from lexiphy.support.files import read_json, write_json, write_text
from lexiphy.support.user_code import load_function
from lexiphy.survey.plan import Plan
from lexiphy.survey.steps import STEPS
from lexiphy.trees.groups import tree_groups
from lexiphy.trees.neighbornet import SplitNetwork, neighbor_net, splits_nexus_lines
from lexiphy.trees.read_matrix import read_matrix
from lexiphy.trees.read_tree import read_tree
from lexiphy.trees.rooting import with_root
from lexiphy.trees.walk import leaves_of
from lexiphy.wordlists.coverage import coverage
from lexiphy.wordlists.wordlist import Wordlist

_KEPT = ["word", "cognate_set", "label", "morpheme", "doubt"]


class Study:
    def __init__(self, plan: Plan, folder: Path, threads: int | None) -> None:
        self.plan, self.folder, self.threads = plan, folder, threads
        self.wordlist, self.settings = plan.wordlist, plan.settings

    def run(self, step: str) -> None:
        work: Callable[..., None] = getattr(self, f"_{step}")
        work(*(self.folder / name for name in STEPS[step].files))

    @property
    def name(self) -> str:
        path = Path(self.settings.data or "word list")
        return path.resolve().parent.name if path.suffix == ".json" else path.resolve().name

    @cached_property
    def judged(self) -> Wordlist:
        judgments = pd.DataFrame(read_json(self.folder / "work/judgments.json"))
        judged = self.wordlist.with_judgments(judgments)
        return by_morpheme(judged) if self.settings.partial else judged

    @cached_property
    def counted(self) -> Wordlist:
        """The sets that make two words cognate: an affix does not."""
        return by_morpheme(self.judged, affixes=False) if self.settings.partial else self.judged

    @cached_property
    def comparison(self) -> Comparison:
        s = self.settings
        if s.measure == "cognates":
            return compare_cognates(self.counted, s.loans)
        if s.measure == PROBABILITIES:
            return compare_probabilities(self.wordlist, s.loans, self.threads)
        measure = load_function(s.measure) if code_file(s.measure) else s.measure
        return compare(self.wordlist, measure, s.sounds, s.synonyms, s.loans)

    @cached_property
    def matrix(self) -> pd.DataFrame:
        return read_matrix(self.folder / "distances.tsv")

    @cached_property
    def full_matrix(self) -> pd.DataFrame:
        return without_gaps(self.matrix)

    @cached_property
    def tree(self) -> Tree:
        return read_tree(self.folder / "tree.nwk")

    @cached_property
    def rooted_tree(self) -> Tree:
        return with_root(self.tree)

    @cached_property
    def survey(self) -> SurveyTable:
        order = [leaf.name for leaf in rectangular(self.rooted_tree).leaves()]
        return survey_table(self.counted, order, self.settings.loans)

    @cached_property
    def agreement(self) -> TreeComparison:
        reference = self.settings.reference_file or self.wordlist.languages[self.settings.reference]
        return compare_trees(self.rooted_tree, reference)

    @cached_property
    def look(self) -> dict[str, Any]:
        groups = self.plan.groups() or tree_groups(self.rooted_tree)
        s = self.settings
        return {"groups": groups, "colours": dict(s.colours) or None, "width": s.figure_width}

    def _coverage(self, table: Path) -> None:
        _write(table, TABLES, coverage(self.wordlist))

    def _cognates(self, workbook: Path, page: Path, judgments: Path) -> None:
        from lexiphy.report.cognate_page import cognate_page

        s = self.settings
        if s.cognates == "own":
            judged = with_all_alignments(self.wordlist)
        else:
            judged = with_detected_sets(
                self.wordlist, s.cognate_method, s.threshold, seed=s.seed, threads=self.threads,
                keep=s.cognates == "keep", partial=s.partial, whole_too=s.partial,
            )  # fmt: skip
        _write(workbook, WORDLIST_FORMATS, replace(judged, cldf=None), Writing(wordless=False))
        write_text(
            page, cognate_page(judged, self.name, None if s.cognates == "own" else s.cognate_method)
        )
        write_json(judgments, judged.judgments[_KEPT].to_dict("list"))

    def _distances(self, table: Path) -> None:
        _write(table, MATRIX_FORMATS, self.comparison.frame(self.threads))

    def _tree(self, newick: Path) -> None:
        s = self.settings
        tree = supported_tree(
            self.full_matrix, self.comparison, s.method, s.bootstrap, s.outgroup, False, s.seed,
            self.threads,
        )  # fmt: skip
        _write(newick, TREE_FORMATS, tree)

    def _similarity(self, workbook: Path) -> None:
        _write(workbook, SURVEY_FORMATS, self.survey)

    def _network(self, splits: Path, deltas: Path, stored: Path) -> None:
        network = neighbor_net(self.full_matrix)
        write_text(splits, splits_nexus_lines(network))
        _write(deltas, NETWORK_FORMATS, self.full_matrix)
        write_json(stored, network._replace(weights=network.weights.tolist())._asdict())

    def _comparison(self, scores: Path, differences: Path) -> None:
        _write(scores, COMPARISON_FORMATS, self.agreement, self.settings.reference)
        _write(differences, TABLES, self.agreement.differences)

    def _characters(self, *files: Path) -> None:
        for file in files:
            out = Output(file, file.stem, WORDLIST_FORMATS, [])
            out.write(self.judged, Writing(loans=self.settings.loans))

    def _tree_figure(self, *files: Path) -> None:
        from lexiphy.report.tree_plot import tree_figure

        s = self.settings
        caption = root_caption(self.tree, s.shape, s.outgroup, s.method)
        figure = tree_figure(
            self.tree, shape=s.shape, collapse=s.collapse, caption=caption, **self.look
        )
        _save(figure, files)

    def _similarity_figure(self, *files: Path) -> None:
        from lexiphy.report.survey_table import survey_figure

        _save(survey_figure(self.survey, self.settings.figure_width), files)

    def _network_figure(self, *files: Path) -> None:
        from lexiphy.report.network_plot import network_figure

        network = SplitNetwork(**read_json(self.folder / "work/network.json"))
        network = network._replace(
            splits=list(map(tuple, network.splits)), weights=np.array(network.weights)
        )
        _save(network_figure(network, **self.look), files)

    def _map_figure(self, *files: Path) -> None:
        from lexiphy.report.map_plot import map_figure

        languages = self.wordlist.languages.loc[[leaf.name for leaf in leaves_of(self.tree.root)]]
        _save(map_figure(languages, **self.look), files)

    def _comparison_figure(self, *files: Path) -> None:
        _save(faced_trees(self.agreement, self.settings.reference, **self.look), files)

    def _page(self, page: Path) -> None:
        from lexiphy.survey.page import study_page

        write_text(page, study_page(self))


def _write(path: Path, formats: Formats, *content: Any) -> None:
    Output(path, None, formats, []).write(*content)


def _save(figure: Any, files: tuple[Path, ...]) -> None:
    from lexiphy.report.style import save_figure

    for file in files:
        save_figure(figure, file, file.suffix[1:])
