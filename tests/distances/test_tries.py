"""The kernels that walk a trie, on words that share much, against tables filled cell by cell."""

import random

import numpy as np
import plain
import pytest
from helpers import wordlist

from lexiphy import distance_matrix
from lexiphy.distances import condensed, trie
from lexiphy.distances.alignment_scores import Aligner, Scoring
from lexiphy.distances.edits import Edits
from lexiphy.distances.encode import encode


def random_words(seed, lists, concepts, lengths, alphabet="ptaki"):
    """With missing concepts and synonyms."""
    generator = random.Random(seed)
    rows = [
        (
            f"L{name}",
            f"c{concept}",
            "".join(generator.choices(alphabet, k=generator.choice(lengths))),
        )
        for name in range(lists)
        for concept in range(concepts)
        for _ in range(generator.choice([0, 1, 1, 2, 3]) or concept < 2)
    ]
    return wordlist(rows, "asjp")


def by_use(vocabulary, weights):
    """The matrix from distinct words to lists."""
    matrix = np.zeros((len(vocabulary.words), vocabulary.lists))
    np.add.at(matrix, (vocabulary.use_word, vocabulary.use_list), weights)
    return matrix


@pytest.mark.parametrize("base", ["LDN", "LCS"])
@pytest.mark.parametrize("columns", [range(3), range(3, 70)])
@pytest.mark.parametrize("part", [50, 2**17])
def test_edits_over_many_blocks_groups_and_parts(base, columns, part, monkeypatch):
    monkeypatch.setattr(trie, "_PART_SEGMENTS", part)
    lists = encode(random_words(1, 70, 4, [1, 3, *[6] * 6, 8, 9, 17], "pta"), synonyms=3)
    down = lists.vocabulary(range(3)) if len(columns) > 3 else lists.vocabulary(range(30))
    across = lists.vocabulary(columns) if len(columns) > 3 else down
    wanted = np.array([
        [plain.word_distance(base, lists.word(a), lists.word(b), False) for b in across.words]
        for a in down.words
    ])  # fmt: skip
    edits = Edits(lists, base == "LCS")
    np.testing.assert_allclose(edits.matrix(down, across)[:, : len(across.words)], wanted, 1e-14)
    left, right = (by_use(each, each.use_weight) for each in (down, across))
    np.testing.assert_allclose(edits.total(down, across), left.T @ wanted @ right, 1e-12)


@pytest.mark.parametrize(("name", "wanted"), [("LDN", 2 / 250), ("LCS", 1 / 250)])
def test_the_longest_words(name, wanted):
    words = wordlist(
        [("A", "x", "pa" * 125), ("B", "x", "ap" * 125), ("C", "x", "k" * 250)], "asjp"
    )
    assert list(distance_matrix(words, name)["A"]) == pytest.approx([0, wanted, 1])


def plain_score(a, b, scoring):
    pairs, positions, gaps = (each.tolist() for each in scoring)

    def gap(symbol, place, other):
        return gaps[0 if place == 0 else 2 if place == len(other) else 1][symbol]

    table = {(0, 0): 0}
    for i, j in list(np.ndindex(len(a) + 1, len(b) + 1))[1:]:
        moves = [table[i - 1, j] + gap(a[i - 1], j, b)] if i else []
        moves += [table[i, j - 1] + gap(b[j - 1], i, a)] if j else []
        if i and j:
            factor = sum(positions[min(at, len(positions)) - 1] for at in (i, j))
            moves.append(table[i - 1, j - 1] + pairs[a[i - 1]][b[j - 1]] * factor)
        table[i, j] = max(moves)
    return table[len(a), len(b)]


@pytest.mark.parametrize(("seed", "size"), [(1, 20), (2, 20), (3, 150), (4, 2000)])
def test_alignment_scores_with_any_weights(seed, size, monkeypatch):
    """Gaps at the edges may cost more than inside, and the largest weights need wide integers."""
    monkeypatch.setattr(trie, "_PART_SEGMENTS", 400 if seed % 2 else 2**17)
    lists = encode(random_words(seed, 8, 14, [1, 2, 3, 5, 5, 5, 5, 11], "ptak"), synonyms=3)
    generator = np.random.default_rng(seed)
    pairs = generator.integers(-size, size, (4, 4))
    scoring = Scoring(
        *(
            np.int32(each)
            for each in (pairs + pairs.T, [5, 3, 4], generator.integers(-9 * size, size, (3, 4)))
        )
    )
    down, across = lists.vocabulary(range(4)), lists.vocabulary(range(8))
    words = [
        lists.codes[a:b].tolist() for a, b in zip(lists.starts, lists.starts[1:], strict=False)
    ]
    wanted = np.array(
        [[plain_score(words[a], words[b], scoring) for b in across.words] for a in down.words]
    )
    aligner = Aligner(lists, scoring)
    assert (aligner.matrix(down, across.words)[:, : len(across.words)] == wanted).all()
    assert (aligner.sums_by_list(down.words, across)[:, :8] == wanted @ by_use(across, 1)).all()


def test_symbols_past_the_first_64_match_only_themselves():
    def distance(first):
        x, y = chr(first), chr(first + 1)
        rows = [
            ("A", "x", f"pa{x}"),
            ("A", "y", f"{y}u"),
            ("B", "x", f"ta{x}"),
            ("B", "y", f"{x}u"),
        ]
        rows += [("C", "x", "".join(map(chr, range(0x4E00, 0x4E40))))]
        return distance_matrix(wordlist(rows, "asjp"), "CALIGN").at["A", "B"]

    assert distance(0x4E00) == distance(0x4E3E) > 0


@pytest.mark.parametrize("name", ["CALIGN", "PMI", "LDND"])
@pytest.mark.parametrize("tile", [7, 66])
def test_tiles_of_any_shape_give_one_matrix(name, tile, monkeypatch):
    words = random_words(5, 72, 6, [1, 2, 4, 5, 9])
    whole = distance_matrix(words, name, synonyms=3)
    monkeypatch.setattr(condensed, "TILE", tile)
    np.testing.assert_allclose(distance_matrix(words, name, synonyms=3), whole, 1e-5, 1e-6)
