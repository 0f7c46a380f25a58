"""The plane graph of circular splits, in the equal-angle layout."""

import math

import numpy as np

from lexiphy.report.drawing import Array, direction
from lexiphy.report.radial import Tips
from lexiphy.trees.neighbornet import SplitNetwork


def network_layout(network: SplitNetwork) -> tuple[Tips, list[Array]]:
    """The tips with the graph's outline, and all the graph's edges as lines.

    A split is a band of parallel edges as long as its weight, which point to the middle of its
    taxa. The walk round the circle keeps a path from the first taxon to the present one. A split
    joins the path's end where its taxa begin. Where they end it leaves the path, and the later
    part of the path moves back by it, which sweeps out a box for each split that it crosses.
    """
    size = len(network.cycle)
    place = {taxon: at for at, taxon in enumerate(network.cycle)}
    spans = [(place[split[0]], place[split[-1]]) for split in network.splits]
    middles = np.array([sum(span) for span in spans], float)
    steps = network.weights[:, None] * direction(-math.pi * middles / size)
    beginning: list[list[int]] = [[] for _ in range(size)]
    for split in sorted(range(len(spans)), key=lambda split: -spans[split][1]):
        beginning[spans[split][0]].append(split)
    path, crossed = np.zeros((1, 2)), list[int]()
    tips, lines, outline = [], [], [path[0], path[0]]
    for at in range(size):
        for split in beginning[at]:
            path, crossed = np.vstack([path, path[-1] + steps[split]]), [*crossed, split]
            lines.append(path[-2:])
            outline.append(path[-1])
        tips.append(path[-1])
        for split in [split for split in reversed(crossed) if spans[split][1] == at]:
            del crossed[(depth := crossed.index(split))]
            moved = path[depth + 1 :] - steps[split]
            if len(moved) > 1:
                lines += [moved, *np.stack([moved[1:], path[depth + 2 :]], axis=1)]
            path = np.vstack([path[:depth], moved])
            outline.append(path[-1])
    names = [network.names[taxon] for taxon in network.cycle]
    edges = np.stack([outline[:-1], outline[1:]], axis=1)
    return Tips(names, np.array(tips), -math.tau * np.arange(size) / size, edges), lines
