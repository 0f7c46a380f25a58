import math
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import NAME, ROOT, branches, newick
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from lexiphy import build_tree, distance_matrix, read_wordlist
from lexiphy.report import tree_layout
from lexiphy.report.tree_plot import tree_figure, with_root
from lexiphy.trees.newick import to_newick
from lexiphy.trees.rooting import root_by_outgroup

SHEET = ROOT / "examples/sheet.csv"


@pytest.fixture
def drawn(run, tmp_path):
    def draw(*options, source=SHEET):
        result = run("tree", source, "-o", tmp_path / "t.svg", *options)
        assert result.code == 0, result.err
        return [t for t in ElementTree.parse(tmp_path / "t.svg").getroot().itertext() if t.strip()]

    return draw


def test_the_default_drawing_has_finnish_outside_and_germanic_as_a_group():
    tree = build_tree(distance_matrix(read_wordlist(SHEET)))
    before = to_newick(tree)
    groups = [
        {leaf.name for leaf in clade.get_terminals()}
        for clade in tree_layout.rectangular(with_root(tree)[1]).nodes
    ]
    assert groups[0] - {"Finnish"} in groups
    assert {"Dutch", "English", "German", "Swedish"} in groups
    assert to_newick(tree) == before and not tree.rooted


@pytest.mark.parametrize(
    ("options", "caption"),
    [
        ("", "Rooted at the midpoint"),
        ("--outgroup Czech", "Rooted on the outgroup Czech"),
        ("--method upgma", "Rooted by UPGMA"),
        ("--method upgma --midpoint", "Rooted at the midpoint"),
        ("--method upgma --shape unrooted", "Unrooted"),
    ],
)
def test_the_caption_says_how_the_tree_is_rooted(drawn, options, caption):
    assert sum(text.startswith(caption) for text in drawn(*options.split())) == 1


@pytest.mark.parametrize("shape", ["rectangular", "unrooted"])
@pytest.mark.parametrize("names", [[NAME], [NAME, "B"], [NAME, "B", "C", "D"]])
def test_a_few_equal_languages_are_drawn(drawn, write, shape, names):
    path = write("language,concept,form\n" + "".join(f"{name},x,pa\n" for name in names))
    assert set(names) <= set(drawn("-m", "LDN", "--shape", shape, source=path))


def test_a_shape_that_cannot_apply_is_refused(run):
    assert "is for a drawing" in run("tree", SHEET, "--shape", "unrooted").err
    assert "no root" in run("tree", SHEET, "--shape=unrooted", "--midpoint", "--format=svg").err


def test_support_stays_on_its_branch_when_the_root_moves():
    tree = newick("(((A:9,B:1)10:1,C:1)20:1,(D:1,E:1)30:1,(F:1,G:1)40:1);")
    support = branches(tree, "confidence")
    assert branches(with_root(tree)[1], "confidence") == support
    for outgroup in (["D", "E"], ["C"], ["A", "B"]):
        root_by_outgroup(tree, outgroup)
        assert branches(tree, "confidence") == support


def test_the_order_of_a_drawing_is_not_that_of_the_input():
    trees = map(newick, ["((B:1,A:1):1,(D:1,C:1):1);", "((C:1,D:1):1,(A:1,B:1):1);"])
    for layout in map(tree_layout.rectangular, trees):
        assert {leaf.name: layout.nodes[leaf][1] for leaf in layout.leaves()} == {
            name: row for row, name in enumerate("ABCD")
        }


def random_tree(size, seed):
    """Many of its leaves have hardly a branch, so their names would lie on each other."""
    generator = np.random.default_rng(seed)
    parts = [f"Language{at}:{generator.random() ** 6:f}" for at in range(size)]
    while len(parts) > 3:
        pair = [parts.pop(generator.integers(len(parts))) for _ in range(2)]
        parts.append(f"({','.join(pair)}):{generator.random() ** 3:f}")
    return newick(f"({','.join(parts)});")


@pytest.mark.parametrize("size", [5, 80])
def test_an_unrooted_drawing_is_to_scale_and_no_name_is_covered_or_cut(size):
    tree = random_tree(size, size)
    for clade, line in tree_layout.unrooted(tree).branches.items():
        assert math.dist(*line) == pytest.approx(clade.branch_length)
    figure, boxes = tree_figure(tree, "unrooted"), []
    renderer = FigureCanvasAgg(figure).get_renderer()
    for text in figure.axes[0].texts:
        upright = text.get_window_extent(renderer)
        assert all(figure.bbox.contains(*corner) for corner in upright.corners())
        angle = text.get_rotation()
        text.set_rotation(0)
        place = Affine2D().translate(-0.5, -0.5).scale(*text.get_window_extent(renderer).size)
        place.rotate_deg(angle).translate(*upright.corners().mean(axis=0))
        boxes.append(Path.unit_rectangle().transformed(place))
    assert len(boxes) == size + 2
    assert not any(a.intersects_path(b) for a, b in combinations(boxes, 2))
