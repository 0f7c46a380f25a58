"""The lists of a classification study: their families, their places and their trees."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from lexiphy.analyses.compare_trees import classification_tree
from lexiphy.report.families import family_names
from lexiphy.report.map_plot import map_figure
from lexiphy.report.section import Section
from lexiphy.report.style import styled_size
from lexiphy.report.tree_plot import faced_trees_figure, root_name, tree_figure
from lexiphy.studies.stored import load_labels
from lexiphy.support import limits
from lexiphy.support.errors import unknown
from lexiphy.support.files import read_json, read_table
from lexiphy.trees.build import to_tree
from lexiphy.trees.groups import OTHERS
from lexiphy.trees.joins import Joins

_MAPPED_FAMILIES = 12
_EASILY_DRAWN = 60


def lists_section(section: Section, lists_file: Path, excluded_file: Path) -> None:
    lists, excluded = read_table(lists_file), read_table(excluded_file)
    names = family_names(lists_file)
    section.note(f"{len(lists):,} lists are compared, and {len(excluded):,} were left out.")
    if (lists["family"] == "").all():
        section.note("The data names no families, so dist and AUC are left out.")
    else:
        families = lists.groupby("family").agg(
            lists=("name", "size"), genera=("genus", lambda genera: len(set(genera) - {""}))
        )
        families = families.sort_values("lists", ascending=False, kind="stable").reset_index()
        section.table("families", "Families (Rama & Borin, Table 1)", "", families, names=names)
    if len(excluded):
        reasons = excluded["reason"].value_counts().reset_index(name="lists")
        section.table("excluded", "Lists left out", "excluded.tsv, above, names them.", reasons)
    placed = lists.dropna(subset=["latitude", "longitude"])
    if len(placed):
        text = f"The {len(placed):,} lists that have coordinates; the largest families are marked."
        placed = placed.replace({"family": names})
        section.figure("map", "The lists by family", text, _map(placed.set_index("name")))


def _map(lists: pd.DataFrame) -> Figure:
    families = lists["family"]
    largest = families[families != ""].value_counts().index[:_MAPPED_FAMILIES]
    groups = families.where(families.isin(largest), OTHERS) if len(largest) else None
    return map_figure(lists, groups=groups, labelled=len(lists) <= _EASILY_DRAWN, **styled_size())


def trees_section(
    section: Section,
    arrays: Path,
    lists_file: Path,
    indexes: Sequence[Path],
    draw: list[str],
    reference: str,
    measure: str,
    method: str,
) -> None:
    (index,) = (path for path in indexes if path.parent.name == f"{measure}.{method}")
    labels, records = load_labels(arrays), read_json(index)
    families, named = labels.families(), family_names(lists_file)
    by_size = sorted(families, key=lambda family: abs(len(families[family]) - _EASILY_DRAWN / 2))
    for family in draw or by_size[:1]:
        if family not in families:
            # A filter may have dropped it, which is no reason to go without the report.
            section.note(f"Not drawn: {unknown('family', family, families)}")
            continue
        members = families[family]
        if len(members) > limits.DRAWN_LISTS.most:
            section.note(f"{family} has too many lists to draw; its tree is linked below.")
            continue
        names, paths = labels.name[members].tolist(), getattr(labels, reference)[members].tolist()
        tree, _ = to_tree(Joins.from_lists(*records[family]["joins"]), names)
        title, text = (
            f"{method.upper()} on {measure}",
            root_name(method=method if tree.rooted else ""),
        )
        if sum(map(bool, paths)) > 1:
            titles = [title, f"Classification ({reference})"]
            figure = faced_trees_figure(
                tree, classification_tree(names, paths), titles, **styled_size()
            )
        else:
            figure = tree_figure(tree, caption=title, **styled_size())
        name = f"tree-{records[family]['file']}"
        section.figure(name, f"The tree of {named.get(family, family)}", f"Rooted {text}.", figure)
    _link_trees(section, indexes, {named.get(f, f): records[f]["file"] for f in records})


def _link_trees(section: Section, indexes: Sequence[Path], stems: Mapping[str, str]) -> None:
    groups = {
        family: {index.parent.name: index.with_name(f"{stems[family]}.nwk") for index in indexes}
        for family in sorted(stems)
    }
    text = f"Newick files, by measure and tree method, in {indexes[0].parents[1].as_posix()}."
    section.links("Every tree", text, groups)
