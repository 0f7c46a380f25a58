"""The best measure and the best method of a report, from the standing in each study."""

from collections.abc import Mapping, Sequence
from typing import Any


def overall(standings: Sequence[Mapping[str, Any]]) -> tuple[str, str]:
    """The winner, and why. Scores on different data cannot be compared, so the winner is the one
    leader of a study that no study has beaten."""
    leaders = list(dict.fromkeys(standing["order"][0] for standing in standings))
    beaten = {name for standing in standings for name in standing["order"][1:]}
    unbeaten = [name for name in leaders if name not in beaten]
    if len(unbeaten) != 1:
        return "no single winner", f"Each of {', '.join(leaders)} leads in some study."
    scores = " or ".join(dict.fromkeys(standing["score"] for standing in standings))
    return unbeaten[0], (
        f"It has the best {scores} in every study that tests it; other scores may favour another. "
        "The leaders:"
    )
