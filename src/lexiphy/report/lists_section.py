"""The lists of a classification study: their families, their places and their trees."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from lexiphy.report.section import Section
from lexiphy.report.style import COLOURS, MARKERS, new_figure
from lexiphy.report.tree_plot import classification_tree, root_name, trees_figure, with_root
from lexiphy.studies.stored import load_labels
from lexiphy.support import limits
from lexiphy.support.errors import unknown
from lexiphy.support.files import read_json, read_table
from lexiphy.trees.build import to_tree
from lexiphy.trees.joins import Joins

_MAPPED_FAMILIES = 12
_EASILY_DRAWN = 60


def lists_section(section: Section, lists_file: Path, excluded_file: Path) -> None:
    lists, excluded = read_table(lists_file), read_table(excluded_file)
    section.note(f"{len(lists):,} lists are compared, and {len(excluded):,} were left out.")
    if (lists["family"] == "").all():
        section.note("The data names no families, so dist and AUC are left out.")
    else:
        families = lists.groupby("family").agg(
            lists=("name", "size"), genera=("genus", lambda genera: len(set(genera) - {""}))
        )
        section.table("families", "Families (Rama & Borin, Table 1)", "", families.reset_index())
    if len(excluded):
        reasons = excluded["reason"].value_counts().reset_index(name="lists")
        section.table("excluded", "Lists left out", "The study's excluded.tsv names them.", reasons)
    placed = lists.dropna(subset=["latitude", "longitude"])
    if len(placed):
        text = f"The {len(placed):,} lists that have coordinates; the largest families are marked."
        section.figure("map", "The lists by family", text, _map(placed))


def _map(lists: pd.DataFrame) -> Figure:
    figure = new_figure(29)
    axes = figure.subplots()
    largest = lists["family"][lists["family"] != ""].value_counts().index[:_MAPPED_FAMILIES]
    size, rest = 2.2 if len(lists) > 500 else 5, lists[~lists["family"].isin(largest)]
    groups = [("other", rest, "#aaaaaa", ".")] * bool(len(rest)) + [
        (family, lists[lists["family"] == family], COLOURS[at % len(COLOURS)], MARKERS[at])
        for at, family in enumerate(largest)
    ]
    marks = [
        axes.plot(rows["longitude"], rows["latitude"], marker, color=colour, ms=size, mew=0)[0]
        for _, rows, colour, marker in groups
    ]
    axes.set(xlabel="longitude", ylabel="latitude")
    axes.set_aspect("equal", "datalim")
    names = [name[:30] for name, *_ in groups]
    columns = max(2, min(7, 90 // (max(map(len, names)) + 6)))
    figure.legend(marks, names, loc="outside lower center", ncols=columns, markerscale=6 / size)
    return figure


def trees_section(
    section: Section,
    arrays: Path,
    index: Path,
    draw: list[str],
    reference: str,
    measure: str,
    method: str,
) -> None:
    labels, records = load_labels(arrays), read_json(index)
    families = labels.families()
    by_size = sorted(families, key=lambda family: abs(len(families[family]) - _EASILY_DRAWN / 2))
    for family in draw or by_size[:1]:
        if family not in families:
            # A filter may have dropped it, which is no reason to go without the report.
            section.note(f"Not drawn: {unknown('family', family, families)}")
            continue
        members = families[family]
        if len(members) > limits.DRAWN_LISTS.most:
            section.note(f"{family} has too many lists to draw; its tree is in the study's folder.")
            continue
        names, paths = labels.name[members].tolist(), getattr(labels, reference)[members].tolist()
        tree, _ = to_tree(Joins.from_lists(*records[family]["joins"]), names)
        text, tree = with_root(tree, root_name(method=method))
        trees = [(f"{method.upper()} on {measure}", tree)]
        if sum(map(bool, paths)) > 1:
            trees.insert(0, (f"Classification ({reference})", classification_tree(names, paths)))
        section.figure(
            f"tree-{records[family]['file']}",
            f"The tree of {family}",
            f"{text}.",
            trees_figure(trees),
        )
