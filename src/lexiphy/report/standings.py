"""The best measure and the best method of a report, from the standing in each study."""

from collections.abc import Mapping, Sequence
from typing import Any


def overall(standings: Sequence[Mapping[str, Any]]) -> str:
    """One sentence on the winner. Scores on different data cannot be compared, so the winner is
    the one leader of a study that no study has beaten."""
    leaders = list(dict.fromkeys(standing["order"][0] for standing in standings))
    beaten = {name for standing in standings for name in standing["order"][1:]}
    unbeaten = [name for name in leaders if name not in beaten]
    if len(unbeaten) != 1:
        return f"No single winner: {', '.join(leaders)} each lead in some study."
    if len(standings) == 1:
        return f"{unbeaten[0]}."
    led = sum(standing["order"][0] == unbeaten[0] for standing in standings)
    return f"{unbeaten[0]}, which leads in every study that has it ({led} of {len(standings)})."
