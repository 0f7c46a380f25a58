"""Lists of random words must get neither support nor families."""

from functools import partial

import numpy as np
import pytest
from helpers import EXAMPLE, branches, wordlist

from lexiphy import build_tree
from lexiphy.analyses.bootstrap import add_bootstrap
from lexiphy.analyses.classify import find_groups
from lexiphy.analyses.cuts import Chance, chance_cut, evidence_for
from lexiphy.distances.coverage import report_coverage
from lexiphy.distances.matrix import compare
from lexiphy.distances.prepare import prepare
from lexiphy.distances.registry import parse_measure
from lexiphy.evaluation.bcubed import bcubed
from lexiphy.studies.selection import select_lists
from lexiphy.trees.order import by_name


def rows_of(words):
    return list(words.words[["language", "concept", "form"]].itertuples(index=False, name=None))


def supported_tree(words, measure="LDND", method="nj", replicates=100, seed=1):
    comparison = compare(words, measure)
    tree = build_tree(comparison.frame(1), method)
    add_bootstrap(tree, comparison, method, replicates, seed)
    return tree


def support_for_place(tree, name):
    """A leaf's place is sure only if all the inner branches that meet at its node are."""
    node = [tree.root, *tree.get_path(name)][-2]
    return min(clade.confidence for clade in (node, *node) if clade.confidence is not None)


@pytest.mark.parametrize("size", [1, 2, 5, 40])
def test_random_words_seldom_get_a_sure_place(example, size):
    sure = 0
    for seed in range(20):
        generator = np.random.default_rng([seed, size])
        concepts = generator.permutation(example.concepts)[:size]
        forms = generator.choice(example.words["form"], size)
        rows = [*rows_of(example), *zip(["Stub"] * size, concepts, forms, strict=True)]
        sure += support_for_place(supported_tree(wordlist(rows), seed=seed), "Stub") >= 95
    assert sure <= 1


@pytest.mark.parametrize(
    "options", ["", "-m LDN --method upgma", "-m LDND-smooth", "-m KL", "--cognates sca"]
)
def test_one_word_is_in_two_replicates_of_three(run, cases, options):
    # A concept is drawn with probability 1 - (39/40)^40 = 0.64; a random place adds under 0.04.
    result = run("tree", cases / "one-word/words.tsv", "--bootstrap", 300, *options.split())
    support = branches(result.tree(), "confidence")
    assert max(support.get(f"{name} Stub", 0) for name in ("Spanish", "Italian")) < 75
    assert options or support["Spanish Stub"] > 55
    assert support["Estonian Finnish"] > 85


def test_a_lost_language_goes_on_any_branch_alike():
    # D is beside A with x, which 1 - (9/10)^10 = 65% draw, and in a third of the other 35%.
    forms = {"A": "papa", "B": "kuku", "C": "kumi"}
    rows = [(name, concept, form) for name, form in forms.items() for concept in "xabcdefghi"]
    tree = supported_tree(wordlist([*rows, ("D", "x", "papa")]), "LDN", replicates=2000)
    assert branches(tree, "confidence") == {"B C": pytest.approx(76.8, abs=3)}


@pytest.mark.parametrize(
    "command",
    ["distances", "distances --cognates sca", "tree", "classify", f"nearest --reference {EXAMPLE}"],
)
def test_commands_name_the_sparse_languages(run, cases, command):
    arguments = command.split(maxsplit=2)
    result = run(*arguments, cases / "one-word/words.tsv")
    assert result.code == 0 and "means little: Stub (1)." in result.err
    assert "means little" not in run(*arguments, EXAMPLE).err


@pytest.mark.parametrize("call", [compare, report_coverage])
def test_long_lists_that_overlap_little_are_named(caplog, call):
    spans = {"A": range(40), "B": range(40), "C": range(40), "D": range(35, 75), "E": range(2)}
    call(wordlist([(name, str(at), "pa") for name, span in spans.items() for at in span]))
    # D shares 5 with each full list, and E 2, 2, 2 and 0.
    assert caplog.messages[-1].endswith(": E (1), D (5).")


def groups_of(words, name, seed=1):
    comparison, order = compare(words, name), by_name(words.names)
    ready = partial(prepare, measure=parse_measure(name))
    cut = chance_cut(comparison.comparer.lists, ready, seed, order, comparison.smoothed)
    return next(find_groups(comparison.condensed(1), [cut], order))


@pytest.mark.parametrize(
    ("name", "size", "dialects", "kept"),
    [
        ("CALIGN", 20, 1, 1),
        ("CALIGN", 100, 1, 1),
        ("CALIGN", 10, 5, 1),
        ("LDND", 20, 1, 0.4),
        ("LDND-smooth", 20, 1, 1),
        ("IDENT", 20, 1, 1),
    ],
)
def test_random_lists_seldom_form_a_family(example, name, size, dialects, kept):
    wrong = 0
    for seed in range(20):
        generator = np.random.default_rng([seed, size])
        rows = [
            (f"{language}-{dialect}", str(concept), form)
            for language in range(size)
            for concept, form in enumerate(generator.choice(example.words["form"], 40))
            for dialect in range(dialects)
            if generator.random() < kept
        ]
        wrong += groups_of(wordlist(rows), name, seed).max() != size
    assert wrong <= 1


def test_copies_add_no_evidence():
    # Lists 0 and 1 are copies. List 2 is unrelated, and list 3 has half of the concepts.
    attested = np.arange(40) < np.array([[40], [40], [40], [20]])
    chance, children = Chance(1, 0.1, 0.5, 40, attested), [[0, 1], [4, 2], [5, 3]]
    found = evidence_for(children, np.array([0, 1, 1]), chance, np.arange(4))
    assert found == pytest.approx([1, 1, 1.5 / (5 / 3)])


@pytest.mark.parametrize(("name", "least"), [("CALIGN", 0.83), ("LDND-smooth", 0.81)])
def test_the_families_of_asjp(asjp, name, least):
    words, _ = select_lists(asjp(14), ["creoles", "artificial", "ancient"], 28, 10, 2, "drop")
    families = words.languages["family"].factorize()[0]
    assert bcubed(families, groups_of(words, name)).fscore >= least


def test_nearest_counts_only_the_users_words_as_left_out(run, write):
    rows = "language,concept,form\nA,water,pa\nA,fire,ku\nA,dog,mi\n"
    more = write(f"{rows}A,dog,mo\nA,dog,mu\n", "more.csv")
    assert "Left out" not in run("nearest", write(rows, "few.csv"), "--reference", more).err
    assert "Left out 1 word(s)" in run("nearest", more, "--reference", more).err
