"""NeighborNet beside R's phangorn (Debian's r-cran-phangorn), and the cost of each figure."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import re
import resource
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from common import asjp, show

from lexiphy import build_tree, distance_matrix
from lexiphy.report.map_plot import map_figure
from lexiphy.report.network_plot import network_figure
from lexiphy.report.style import save_figure
from lexiphy.report.tree_plot import tree_figure
from lexiphy.trees.circular_weights import circular_weights
from lexiphy.trees.groups import tree_groups
from lexiphy.trees.neighbornet import delta_scores, neighbor_net

PATIENCE = 60  # CPU seconds for phangorn
MEMORY = 8 << 30


def cpu(function):
    start = time.process_time()
    function()
    return time.process_time() - start


def limited():
    resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE, PATIENCE + 1))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def phangorn(squares, folder):
    """Its seconds, cycle and splits for each matrix; None if it runs out of time or memory."""
    files = [folder / f"{at}.tsv" for at in range(len(squares))]
    for file, square in zip(files, squares, strict=True):
        np.savetxt(file, square, delimiter="\t")
    script = Path(__file__).with_name("phangorn.R")
    done = subprocess.run(["Rscript", script, *files], capture_output=True, preexec_fn=limited)
    if done.returncode > 0 and not re.search(b"allocate|out of memory", done.stderr):
        raise RuntimeError(done.stderr.decode())
    if done.returncode:
        return None
    found = []
    for file, seconds in zip(files, done.stdout.split(), strict=True):
        cycle, *rows = (x.split() for x in Path(f"{file}.splits").read_text().splitlines())
        splits = keyed([map(int, row[1:]) for row in rows], [float(r[0]) for r in rows], len(cycle))
        found.append((float(seconds), np.array(cycle, int), splits))
    return found


def keyed(splits, weights, size):
    """Weights by the side of the split without taxon 0."""
    everyone = frozenset(range(size))
    sides = (everyone - side if 0 in side else side for side in map(frozenset, splits))
    return {side: weight for side, weight in zip(sides, weights, strict=True) if weight > 1e-8}


def on_cycle(square, cycle):
    weights = circular_weights(square[np.ix_(cycle, cycle)])
    splits = [cycle[start:end].tolist() for start, end in np.argwhere(weights)]
    return keyed(splits, weights[weights > 0], len(cycle))


def difference(first, second):
    return max(abs(first.get(side, 0) - second.get(side, 0)) for side in first | second)


def agreement(matrix, folder):
    generator = np.random.default_rng(1)
    picks = [np.sort(generator.choice(len(matrix), 20, replace=False)) for _ in range(100)]
    samples = [matrix.iloc[pick, pick] for pick in picks]
    squares = [sample.to_numpy() for sample in samples]
    theirs = phangorn(squares, folder)
    # Another unit changes nothing but the rounding errors.
    again = phangorn([100 * square for square in squares], folder)
    ours = [keyed(n.splits, n.weights, 20) for n in map(neighbor_net, samples)]
    same = sum(difference(own, found[2]) < 1e-6 for own, found in zip(ours, theirs, strict=True))
    show("100 samples of 20 lists: the same network as phangorn", same)
    same = sum(a[2].keys() == b[2].keys() for a, b in zip(theirs, again, strict=True))
    show("  phangorn's splits the same as its own in percent units", same)
    worst = max(
        difference(on_cycle(square, cycle), splits)
        for square, (_, cycle, splits) in zip(squares, theirs, strict=True)
    )
    show("  largest difference of a weight on phangorn's circle", worst * 1e9, "e-9")


def speed(matrix, folder):
    delta_scores(matrix.iloc[:5, :5])
    for size in (40, 60, 200, 600):
        part = matrix.iloc[:size, :size]
        show(f"NeighborNet of {size}", cpu(partial(neighbor_net, part)), "s")
        if size <= 200:
            found = phangorn([part.to_numpy()], folder)
            if found:
                show("  phangorn", found[0][0], "s")
            else:
                print(f"  phangorn: stopped at {PATIENCE} s or {MEMORY >> 30} GB")
        show("  delta scores", cpu(partial(delta_scores, part)), "s")


def figures(words, matrix, folder):
    for size in (20, 200):
        part = matrix.iloc[:size, :size]
        tree = build_tree(part)
        for name, draw in {
            "tree": partial(tree_figure, tree),
            "network": partial(network_figure, neighbor_net(part)),
            "map": partial(map_figure, words.languages.loc[part.index]),
        }.items():
            start = time.process_time()
            save_figure(draw(groups=tree_groups(tree)), folder / "figure.pdf", "pdf")
            show(f"{name} of {size}, as PDF", time.process_time() - start, "s")


if __name__ == "__main__":
    words = asjp("asjp-18")
    words = words.select(sorted(words.languages.index[words.languages["family"] == "An"])[:600])
    matrix = distance_matrix(words, "LDN").astype(float).sort_index().sort_index(axis=1)
    with tempfile.TemporaryDirectory() as scratch:
        agreement(matrix, Path(scratch))
        speed(matrix, Path(scratch))
        figures(words, matrix, Path(scratch))
