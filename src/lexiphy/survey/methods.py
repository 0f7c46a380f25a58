"""A study's methods, as a paragraph that can go into a paper."""

import sys
from typing import TYPE_CHECKING

from lexiphy.io.trees import reference_name
from lexiphy.support.version import __version__

if TYPE_CHECKING:
    from lexiphy.survey.study import Study

_REFERENCES = {
    "Bakker et al. 2009": "Bakker, D., A. Müller, V. Velupillai and others. 2009. Adding typology "
    "to lexicostatistics: a combined approach to language classification. Linguistic Typology 13, "
    "169–181.",
    "Brown et al. 2008": "Brown, C. H., E. W. Holman, S. Wichmann & V. Velupillai. 2008. Automated "
    "classification of the world's languages: a description of the method and preliminary results. "
    "STUF 61, 285–308.",
    "Bryant & Moulton 2004": "Bryant, D. & V. Moulton. 2004. Neighbor-Net: an agglomerative method "
    "for the construction of phylogenetic networks. Molecular Biology and Evolution 21, 255–265.",
    "Felsenstein 1985": "Felsenstein, J. 1985. Confidence limits on phylogenies: an approach using "
    "the bootstrap. Evolution 39, 783–791.",
    "Gascuel 1997": "Gascuel, O. 1997. BIONJ: an improved version of the NJ algorithm based on a "
    "simple model of sequence data. Molecular Biology and Evolution 14, 685–695.",
    "Hammarström et al. 2024": "Hammarström, H., R. Forkel, M. Haspelmath & S. Bank. 2024. "
    "Glottolog 5.1. Leipzig: Max Planck Institute for Evolutionary Anthropology.",
    "List 2014": "List, J.-M. 2014. Sequence comparison in historical linguistics. Düsseldorf: "
    "Düsseldorf University Press.",
    "Pompei et al. 2011": "Pompei, S., V. Loreto & F. Tria. 2011. On the accuracy of language "
    "trees. PLoS ONE 6, e20109.",
    "Saitou & Nei 1987": "Saitou, N. & M. Nei. 1987. The neighbor-joining method: a new method for "
    "reconstructing phylogenetic trees. Molecular Biology and Evolution 4, 406–425.",
    "Sokal & Michener 1958": "Sokal, R. R. & C. D. Michener. 1958. A statistical method for "
    "evaluating systematic relationships. University of Kansas Science Bulletin 38, 1409–1438.",
    "Wichmann et al. 2011": "Wichmann, S., E. W. Holman, T. Rama & R. S. Walker. 2011. Correlates "
    "of reticulation in linguistic phylogenies. Language Dynamics and Change 1, 205–240.",
}
# How a method is named in running text, if not by its own name alone.
_CITED = {
    "nj": "neighbour joining (Saitou & Nei 1987)",
    "biopython_nj": "neighbour joining (Saitou & Nei 1987)",
    "bionj": "BIONJ (Gascuel 1997)",
    "upgma": "UPGMA (Sokal & Michener 1958)",
    "wpgma": "WPGMA (Sokal & Michener 1958)",
    "LDND": "LDND, the normalised edit distance divided by its chance level (Bakker et al. 2009)",
    "CALIGN": "CALIGN, lexiphy's weighted alignment score calibrated against chance",
    "combined": "lexiphy's trained detector combined",
    "lexstat": "LexStat (List 2014)",
    "sca": "SCA (List 2014)",
}


def methods_paragraph(study: "Study") -> tuple[str, list[str]]:
    """The text, and the references that it cites."""
    wordlist, seed = study.wordlist, study.settings.seed
    sentences = [
        f"We analysed {len(wordlist.words):,} words for {len(wordlist.concepts):,} concepts in "
        f"{len(wordlist.names):,} languages with lexiphy {__version__} (Python "
        f"{sys.version_info.major}.{sys.version_info.minor}, random seed {seed}).",
        _cognates(study),
        _distances(study),
        _tree(study),
        *_other_steps(study),
    ]
    text = " ".join(sentences)
    return text, [entry for short, entry in _REFERENCES.items() if short in text]


def _cognates(study: "Study") -> str:
    s = study.settings
    method = _CITED.get(s.cognate_method, f"the method {s.cognate_method}")
    method += "" if s.threshold is None else f" at a threshold of {s.threshold:g}"
    kind = "Partial cognate" if s.partial and s.cognates != "own" else "Cognate"
    return {
        "own": "The cognate sets are those of the word list.",
        "keep": f"{kind} sets of the word list were kept, and the other words placed by {method}.",
        "detect": f"{kind} sets were detected by {method}, and not checked by hand.",
    }[s.cognates]


def _distances(study: "Study") -> str:
    s = study.settings
    loans = f"Words marked as loans were {'left out' if s.loans == 'drop' else 'kept'}."
    if s.measure == "cognates":
        how = "the share of their common concepts for which they have no cognate words"
    else:
        name = s.measure.upper() if s.measure.isalpha() else s.measure
        sounds = "reduced to ASJPcode (Brown et al. 2008)" if s.sounds == "asjp" else "as written"
        how = f"{_CITED.get(name, name)}, on up to {s.synonyms} word(s) for each concept, {sounds}"
    gaps = int(study.matrix.isna().to_numpy().sum()) // 2
    estimate = f" For {gaps:,} pair(s) with no common concept, it was estimated through a third."
    return f"The distance between two languages is {how}.{estimate * bool(gaps)} {loans}"


def _tree(study: "Study") -> str:
    s = study.settings
    text = (
        f"A tree of {len(study.matrix):,} languages was built by {_CITED.get(s.method, s.method)}"
    )
    if s.outgroup:
        text += f", and rooted on {', '.join(s.outgroup)}"
    elif not study.tree.rooted and s.shape != "unrooted":
        text += ", and is drawn from its midpoint"
    support = f" Support is from {s.bootstrap:,} resamples of the concepts (Felsenstein 1985)."
    return f"{text}.{support * bool(s.bootstrap)}"


def _other_steps(study: "Study") -> list[str]:
    sentences, reference = [], study.settings.reference
    if "network" in study.plan.steps:
        sentences.append(
            "The network is a NeighborNet (Bryant & Moulton 2004) of the same distances, with "
            "delta scores and Q-residuals as in Wichmann et al. 2011."
        )
    if "comparison" in study.plan.steps:
        is_release = reference == "glottolog" and any(study.wordlist.languages["glottocode"])
        name = "Glottolog (Hammarström et al. 2024)" if is_release else reference_name(reference)
        sentences.append(
            f"The tree was compared with {name} by the generalised quartet and Robinson-Foulds "
            "distances (Pompei et al. 2011)."
        )
    return sentences
