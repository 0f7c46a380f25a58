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


def verdict(readings: Mapping[str, Sequence[Claim]]) -> tuple[str, list[str]]:
    """The verdict and its reasons, from the same claims under each way of running a study."""
    claims = [claim for own in readings.values() for claim in own]
    standing = sum(claim.outcome in (Outcome.HOLDS, Outcome.ALONE) for claim in claims)
    words = "reproduced in part" if standing else "not reproduced"
    points = [
        _main_claim(dict(zip(readings, same, strict=True)))
        for same in zip(*readings.values(), strict=True)
        if same[0].gist
    ]
    for reading, own in readings.items():
        counts = Counter(claim.outcome for claim in own)
        parts = [f"{n} {forms[n > 1]}" for each, forms in _COUNTED.items() if (n := counts[each])]
        points.append(f"Of all {len(own)} claims, run {reading}: {', '.join(parts)}.")
    return "reproduced" if standing == len(claims) else words, points


def _main_claim(by_reading: Mapping[str, Claim]) -> str:
    first = next(iter(by_reading.values()))
    if all(claim.outcome is first.outcome for claim in by_reading.values()):
        return f"That {first.gist} {_COUNTED[first.outcome][0]}."
    parts = [
        f"{_COUNTED[claim.outcome][0]} when run {reading}"
        + f" ({claim.evidence})" * (claim.outcome is not Outcome.HOLDS)
        for reading, claim in by_reading.items()
    ]
    return f"That {first.gist} {', but '.join(parts)}."
