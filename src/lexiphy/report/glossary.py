"""What the names in a report's tables mean: measures, methods, scores and other columns."""

from lexiphy.distances.registry import SMOOTH, Kind, find_measure
from lexiphy.evaluation.registry import SCORES

MEASURES = {
    "IDENT": "whether two words are identical",
    "PREFIX": "the length of two words' common beginning",
    "DICE": "the bigrams that two words share, by Dice's index",
    "LCS": "the longest common subsequence of two words",
    "TRIGRAM": "the trigrams that two words share",
    "XDICE": "shared trigrams, without their middle sound",
    "JCD": "the bigrams that two words share, by Jaccard's index",
    "LDN": "Levenshtein (edit) distance over the longer word's length",
    "ALINE": "Kondrak's alignment of words by phonetic features",
    "PMI": "alignment with learned weights between sounds (pointwise mutual information)",
    "CALIGN": "lexiphy's alignment with learned weights, calibrated against chance",
    "OUT_OF_RANK": "the differences in rank between two lists' most frequent n-grams",
    "JACCARD": "the overlap of two lists' most frequent n-grams, by Jaccard's index",
    "PROFILE_DICE": "the overlap of two lists' most frequent n-grams, by Dice's index",
    "MANHATTAN": "the Manhattan distance of two lists' n-gram frequencies",
    "EUCLIDEAN": "the Euclidean distance of two lists' n-gram frequencies",
    "CROSS_ENTROPY": "the cross-entropy of two lists' n-gram frequencies",
    "KL": "the Kullback-Leibler divergence of two lists' n-gram frequencies",
}
METHODS = {
    "turchin": "words are cognate if their first two consonant classes agree",
    "ned": "groups words by their normalised edit distance",
    "sca": "groups words by the alignment of their sound classes",
    "aline": "groups words by their alignment on phonetic features",
    "lexstat": "learns each pair of languages' sound correspondences from the list itself",
    "lexstat-infomap": "LexStat's distances, grouped by the Infomap algorithm",
    "combined": "lexiphy's detector, a model trained on experts' cognate sets",
}
_TREES = {
    "nj": "neighbour-joining trees",
    "bionj": "BIONJ trees, a neighbour joining that trusts short distances more",
    "upgma": "UPGMA (average linkage) trees",
    "biopython_nj": "Biopython's neighbour-joining trees",
    "wpgma": "WPGMA (weighted average linkage) trees",
}
_COLUMNS = {
    "precision": "B-Cubed: of what is put with an item, the share that the experts put with it",
    "recall": "B-Cubed: of what the experts put with an item, the share that is put with it",
    "fscore": "F, the harmonic mean of B-Cubed precision and recall against the experts",
    "items": "the number of concepts in the sample",
    "genera": "the family's groups of closely related languages",
    "wins": "the families in which the first measure scores better than the other",
    "losses": "the families in which it scores worse",
    "p": "the probability of so many wins by chance, in a one-sided sign test",
    "q": "p, corrected for the number of tests by Benjamini and Hochberg's procedure",
    "rho": "Spearman's rank correlation",
}
_CHANCE = {"…D": "with a D added, a measure is divided by the two lists' likeness by chance"}
_SMOOTH = {f"…{SMOOTH}": "a measure, improved by the distances of each list's nearest neighbours"}
_PROFILE = {"…-nN-gG": "of a list's n-grams of up to N sounds, the G most frequent"}


def explained(word: str) -> dict[str, str]:
    """The terms that a name is made of, each with its meaning; none for an unknown name.

    >>> list(explained("LDND-smooth")), list(explained("gqd_nj")), explained("Uralic")
    (['LDN', '…D', '…-smooth'], ['gqd', '…_nj'], {})
    """
    if word not in MEASURES and word.lower() in METHODS:
        return {word.lower(): METHODS[word.lower()]}
    if word in _COLUMNS:
        return {word: _COLUMNS[word]}
    if (measure := find_measure(word)) and measure.base in MEASURES:
        variants = (
            (measure.by_chance, _CHANCE),
            (measure.smooth, _SMOOTH),
            (measure.entry.kind is Kind.PROFILE, _PROFILE),
        )
        added = {term: text for has, terms in variants if has for term, text in terms.items()}
        return {measure.base: MEASURES[measure.base]} | added
    name, _, trees = (word, "", "") if word in SCORES else word.partition("_")
    if name not in SCORES or (trees and trees not in _TREES):
        return {}
    better = "lower" if SCORES[name].lower_is_better else "higher"
    terms = {name: f"a score for each family: {SCORES[name].about}; {better} is better"}
    return terms | ({f"…_{trees}": f"of {_TREES[trees]}"} if trees else {})
