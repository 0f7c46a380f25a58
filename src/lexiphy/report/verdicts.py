"""One plain verdict on each paper, from the outcomes of its claims."""

from collections import Counter
from collections.abc import Mapping, Sequence

from lexiphy.report.claims import Claim, Outcome

CITATIONS = {
    "Rama & Borin": "Taraka Rama and Lars Borin, “Comparative evaluation of string similarity "
    "measures for automatic language classification”.",
    "List": "Johann-Mattis List (2013), “Investigating the impact of sample size on cognate "
    "detection”.",
}
_COUNTED = {
    Outcome.HOLDS: ("holds", "hold"),
    Outcome.ALONE: ("holds only when tested alone", "hold only when tested alone"),
    Outcome.REVERSED: ("is reversed", "are reversed"),
    Outcome.FAILS: ("does not hold", "do not hold"),
}


def verdict(
    studies: Mapping[str, Sequence[Claim]], runs: Mapping[str, str]
) -> tuple[str, list[str]]:
    """The verdict and its reasons, from the same claims in each study. `runs` says how each ran."""
    claims = [claim for own in studies.values() for claim in own]
    standing = sum(claim.outcome in (Outcome.HOLDS, Outcome.ALONE) for claim in claims)
    words = "reproduced in part" if standing else "not reproduced"
    points = [
        _main_claim(dict(zip(studies, same, strict=True)), runs)
        for same in zip(*studies.values(), strict=True)
        if same[0].gist
    ]
    for name, own in studies.items():
        counts = Counter(claim.outcome for claim in own)
        parts = [f"{n} {forms[n > 1]}" for each, forms in _COUNTED.items() if (n := counts[each])]
        points.append(f"All {len(own)} claims, run {runs[name]} ({name}): {', '.join(parts)}.")
    return "reproduced" if standing == len(claims) else words, points


def _main_claim(by_study: Mapping[str, Claim], runs: Mapping[str, str]) -> str:
    first = next(iter(by_study.values()))
    if all(claim.outcome is first.outcome for claim in by_study.values()):
        return f"{first.gist}: this {_COUNTED[first.outcome][0]}."
    parts = [
        f"{_COUNTED[claim.outcome][0]} when run {runs[name]}"
        + f" ({claim.evidence})" * (claim.outcome is not Outcome.HOLDS)
        for name, claim in by_study.items()
    ]
    return f"{first.gist}: this {', but '.join(dict.fromkeys(parts))}."
