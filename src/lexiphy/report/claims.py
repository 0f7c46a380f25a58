"""The papers' claims, each decided by computation."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import pandas as pd

from lexiphy.evaluation.significance import sign_test, sign_tests
from lexiphy.evaluation.summary import summarise

_SIGNIFICANT = {
    "rw": ["LDN LCS", "LCS PREFIXD", "DICE JCD", "JCD JCDD"],
    "dist": ["JCDD JCD", "JCD TRIGRAMD", "DICED IDENTD", "LDND LCSD", "LCSD LDN"],
}
_HIGHEST = (
    ("dist", "JCDD", "JCDD separates families best (dist)"),
    ("rw", "LDND", "LDND agrees best with the genera (rw)"),
    ("gamma", "LDND", "LDND agrees best with the experts' trees (gamma)"),
)


class Outcome(StrEnum):
    HOLDS = "holds"
    ALONE = "holds alone"  # significant as a single test, but not by the paper's procedure
    REVERSED = "reversed"  # the opposite is significant
    FAILS = "does not hold"


class Claim(NamedTuple):
    """`gist` words one of a paper's main claims for the verdict; the others have none."""

    claim: str
    outcome: Outcome
    evidence: str
    gist: str = ""


def _holds_if(condition: bool) -> Outcome:
    return Outcome.HOLDS if condition else Outcome.FAILS


def rama_borin_claims(scores: pd.DataFrame, alpha: float) -> Iterator[Claim]:
    """`scores` has the paper's 16 measures and its three scores."""
    means, tests = summarise(scores).set_index("measure"), sign_tests(scores, alpha)
    for score, measure, gist in _HIGHEST:
        best = means[score].idxmax()
        evidence = f"{measure} has {means.at[measure, score]:.3f}"
        evidence += f", {best} {means.at[best, score]:.3f}" * (best != measure)
        claim = f"{measure} has the highest {score}"
        yield Claim(claim, _holds_if(best == measure), evidence, gist)
    for score, pairs in _SIGNIFICANT.items():
        table = scores.pivot(index="family", columns="measure", values=score)
        own = tests[tests["score"] == score].set_index(["better", "worse"])
        for better, worse in map(str.split, pairs):
            found = difference(table[better], table[worse], own["q"].get((better, worse)), alpha)
            yield Claim(f"{score}: {better} beats {worse} significantly", *found)
    significant = tests[(tests["score"] == "gamma") & tests["significant"]]
    evidence = ", ".join(significant["better"] + " > " + significant["worse"]) or "none is"
    yield Claim("gamma: no difference is significant", _holds_if(significant.empty), evidence)


def difference(
    better: pd.Series, worse: pd.Series, q: float | None, alpha: float
) -> tuple[Outcome, str]:
    """`q` is from the paper's procedure, which tests only the neighbours in a ranking."""
    wins, losses, p = sign_test(better, worse)
    opposite = sign_test(worse, better)[2]
    counts = f"{wins} win{'s' * (wins != 1)}, {losses} loss{'es' * (losses != 1)}"
    if q is not None and q <= alpha:
        return Outcome.HOLDS, f"{counts}, q = {q:.2g}"
    if opposite <= alpha < p:
        return Outcome.REVERSED, f"{counts}, p = {opposite:.2g} for the opposite"
    why = "not neighbours in our ranking" if q is None else f"q = {q:.2g}"
    return Outcome.ALONE if p <= alpha else Outcome.FAILS, f"{counts}, p = {p:.2g}; {why}"


def list_claims(summary: pd.DataFrame) -> Iterator[Claim]:
    """Recall is averaged over stretches of sizes, since five samples of one size are noisy."""
    recall = 100 * summary.pivot(index="items", columns="method", values="recall")
    small, middle, large = (recall.loc[a:b].mean() for a, b in ((20, 100), (200, 300), (450, 550)))
    rise, later, others = middle - small, large - middle, ["turchin", "ned", "sca"]
    yield Claim(
        "LexStat's recall rises with the sample size",
        _holds_if(rise["lexstat"] > 1),
        f"{rise['lexstat']:+.2f} points from 20-100 to 200-300 concepts (more than 1 counts)",
        "LexStat's recall rises with the number of concepts",
    )
    yield Claim(
        "LexStat levels off at about 200 concepts",
        _holds_if(abs(later["lexstat"]) < 1),
        f"{later['lexstat']:+.2f} points from 200-300 to 450-550 concepts (less than 1 counts)",
        "It levels off at about 200 concepts",
    )
    change = (large - small)[others]
    yield Claim(
        "Turchin, NED and SCA do not depend on the sample size",
        _holds_if(change.abs().max() < 1),
        ", ".join(f"{method} {value:+.2f}" for method, value in change.items())
        + " from 20-100 to 450-550 concepts",
    )
    for items, method, name in ((50, "sca", "SCA"), (500, "lexstat", "LexStat")):
        row = recall.loc[items, [*others, "lexstat"]]
        evidence = ", ".join(f"{each} {value:.1f}" for each, value in row.items())
        yield Claim(
            f"{name} has the best recall at {items} concepts",
            _holds_if(row.idxmax() == method),
            evidence,
        )
