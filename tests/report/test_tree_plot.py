import math
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from drawn import assert_legible, texts, words
from helpers import NAME, ROOT, branches, newick
from matplotlib import font_manager
from matplotlib.colors import to_hex

from lexiphy import LexiphyError, build_tree, distance_matrix, read_wordlist
from lexiphy.report import fonts, tree_layout
from lexiphy.report.tree_plot import faced_trees_figure, tree_figure
from lexiphy.trees.groups import tree_groups
from lexiphy.trees.newick import to_newick
from lexiphy.trees.rooting import collapse_weak, root_by_outgroup, with_root

SHEET = ROOT / "examples/sheet.csv"
SHAPES = ["rectangular", "circular", "unrooted"]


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
        for clade in tree_layout.rectangular(with_root(tree)).nodes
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


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("names", [[NAME], [NAME, "B"], [NAME, "B", "C", "D"]])
def test_a_few_equal_languages_are_drawn(drawn, write, shape, names):
    path = write("language,concept,form\n" + "".join(f"{name},x,pa\n" for name in names))
    assert set(names) <= set(drawn("-m", "LDN", "--shape", shape, source=path))


def test_a_shape_that_cannot_apply_is_refused(run, tmp_path):
    assert "is for a drawing" in run("tree", SHEET, "--shape", "unrooted").err
    result = run("tree", SHEET, "--shape=unrooted", "--midpoint", "-o", tmp_path / "t.svg")
    assert "no root" in result.err


def test_support_stays_on_its_branch_when_the_root_moves():
    tree = newick("(((A:9,B:1)10:1,C:1)20:1,(D:1,E:1)30:1,(F:1,G:1)40:1);")
    support = branches(tree, "confidence")
    assert branches(with_root(tree), "confidence") == support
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
    """Many of its branches have hardly a length, so their labels would lie on each other."""
    generator = np.random.default_rng(seed)
    parts = [
        f"L{'W' * generator.integers(12)}{at}:{generator.random() ** 6:f}" for at in range(size)
    ]
    while len(parts) > 3:
        pair = [parts.pop(generator.integers(len(parts))) for _ in range(2)]
        parts.append(f"({','.join(pair)}){generator.integers(2, 101)}:{generator.random() ** 3:f}")
    return newick(f"({','.join(parts)});")


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("size", "width"), [(5, 3.3), (25, 3.3), (55, 7), (80, None), (400, 3.3)])
def test_every_name_and_support_is_drawn_and_none_is_covered_or_cut(shape, size, width):
    tree = random_tree(size, size)
    figure = tree_figure(tree, shape=shape, groups=tree_groups(tree), width=width)
    assert {leaf.name for leaf in tree.get_terminals()} <= set(words(figure, 0))
    assert sum(word.isdigit() for word in words(figure, 0)) >= size - 3
    assert width is None or figure.get_figwidth() == pytest.approx(width)
    assert_legible(figure)


def test_long_names_groups_and_captions_fit_one_column():
    long = "Southern Betsimisaraka Malagasy of Antambohoaka and Mananjary, old"
    tree = newick(f"(('{long}':1,B:1)90:1,C:1);")
    figure = tree_figure(tree, groups={"B": long}, caption=f"{long} " * 3, width=3.3)
    assert long in words(figure, 0) and " ".join(words(figure, 1)).count(long) == 4
    assert_legible(figure)


def test_an_unrooted_layout_is_to_scale():
    for clade, line in tree_layout.unrooted(random_tree(30, 1)).branches.items():
        assert math.dist(*line) == pytest.approx(clade.branch_length)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_scale_bar_measures_the_branches(shape):
    figure = tree_figure(newick("((A:3,B:3):1,(C:3,D:3):1);"), shape=shape)
    (bar,) = (float(word) for word in words(figure, 0) if word not in "ABCD")
    (solid,) = (patch for patch in figure.axes[0].patches if patch.get_linestyle() == "-")
    lines = np.split(solid.get_path().vertices, np.flatnonzero(solid.get_path().codes == 1)[1:])
    *branches, drawn = (math.dist(*line[-2:]) for line in lines)
    assert max(branches) / drawn == pytest.approx(3 / bar)


def test_weak_branches_collapse_and_tips_stay_where_they_were():
    text = "(((A:1,B:2)49.9:1,C:1)50:1,((D:1,E:1)10:2,F:1)20:3);"
    collapse_weak(tree := newick(text), 50)
    assert to_newick(tree) == "((A:2,B:3,C:1)50:1,D:6,E:6,F:4);\n"
    figure = tree_figure(tree := newick(text), collapse=50)
    assert "20" not in words(figure, 0) and words(figure, 0).count("50") == 1
    assert words(figure, 1) == ["Branches with support under 50 are collapsed"]
    assert to_newick(tree) == text + "\n"


def test_groups_colour_their_names_and_are_in_the_legend():
    groups = {"A": "north", "B": "north", "C": "south", "D": float("nan"), "absent": "west"}
    figure = tree_figure(newick("((A,B),(C,D));"), groups=groups, colours={"south": "teal"})
    colours = {text.get_text(): to_hex(text.get_color()) for text in texts(figure, 0)}
    assert colours == {"A": "#0072b2", "B": "#0072b2", "C": "#008080", "D": "#000000"}
    assert words(figure, 1) == ["north", "south"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"colours": {"x": "reddish"}}, "no colour"),
        ({"width": 0.5}, "inches wide"),
        ({"width": float("nan")}, "inches wide"),
        ({"collapse": 150}, "0 to 100"),
        ({"shape": "round"}, "unknown shape"),
    ],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(LexiphyError, match=message):
        tree_figure(newick("(A,B);"), **options)


def test_faced_trees_link_the_rows_of_equal_names():
    left = random_tree(30, 1)
    names = sorted(leaf.name for leaf in left.get_terminals())[1:]
    right = newick(f"(({','.join(names[::2])}),{','.join(names[1::2])},extra);")
    figure = faced_trees_figure(left, right, ["Ours", "A long title " * 4], 3.3)
    named = [(*t.get_position(), t.get_text()) for t in texts(figure, 0) if t.get_text() in names]
    rows = {(x > 0, round(y)): name for x, y, name in named}
    (links,) = (p.get_path().vertices for p in figure.axes[0].patches if len(p.get_path()) == 58)
    linked = [
        (rows[False, round(a[1])], rows[True, round(b[1])]) for a, b in links.reshape(-1, 2, 2)
    ]
    assert sorted(linked) == [(name, name) for name in names]
    assert_legible(figure)


def test_trees_that_agree_are_turned_so_that_no_links_cross():
    left, right = newick("(((A,F),C),((B,E),(D,G)));"), newick("((A,C,F),B,E,(D,G));")
    first, second = ([x.name for x in side.leaves()] for side in tree_layout.faced(left, right))
    assert first == second


def test_a_letter_that_the_usual_font_lacks_is_drawn_in_another(monkeypatch, caplog):
    """Matplotlib brings STIX, which has this letter, so the test needs no font of the system."""
    stix = font_manager.findfont("STIXGeneral")
    monkeypatch.setattr(fonts, "_installed", lambda: [font_manager.get_font(stix)])
    figure = tree_figure(newick("(Aの\U0001d49c,B\U0010fffc);"))
    assert "STIXGeneral" in texts(figure, 0)[0].get_fontfamily()
    assert "U+10FFFC" in caplog.text and "U+1D49C" not in caplog.text


def test_another_process_saves_the_same_bytes(tmp_path):
    code = (
        "import sys, io, pandas; from Bio import Phylo\n"
        "from lexiphy.report import map_plot, style, tree_plot\n"
        "tree = Phylo.read(io.StringIO('((A:1,B:2)70:1,C:1,D:1);'), 'newick')\n"
        "places = pandas.DataFrame({'latitude': [9, 60], 'longitude': [1, 150]}, ['A', 'B'])\n"
        "for at, figure in enumerate([tree_plot.tree_figure(tree), map_plot.map_figure(places)]):\n"
        "    for kind in ('svg', 'pdf', 'png'):\n"
        "        style.save_figure(figure, f'{sys.argv[1]}{at}.{kind}', kind)"
    )
    for run in "ab":
        subprocess.run([sys.executable, "-c", code, tmp_path / run], check=True)
    first, second = ([f.read_bytes() for f in sorted(tmp_path.glob(f"{run}*"))] for run in "ab")
    assert len(first) == 6 and first == second


def test_main_groups_are_the_clear_clades_and_a_stray_is_in_none():
    tree = newick("(((A:1,B:2):1,C:3):5,((D:2,E:1):5,(F:1,(G:2,H:2):1):5):1,X:20);")
    expected = {"A group": "ABC", "D group": "DE", "F group": "FGH", "others": "X"}
    assert tree_groups(tree) == {name: g for g, names in expected.items() for name in names}
