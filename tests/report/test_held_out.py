import pandas as pd
import pytest

from lexiphy.report.score_sections import gains
from lexiphy.studies.selection import select_lists
from lexiphy.studies.tuning import TUNING_FAMILIES


@pytest.mark.parametrize(
    ("families", "wins"),
    [
        (["AA", "Alg", "Alt", "An"], {"held out": 0, "tuning": 2}),
        (["Alg", "Alt", "An", "Arw", "New"], {"held out": 0, "tuning": 2}),
        (["AA", "Alt"], {"tuning": 2}),
    ],
)
def test_a_tuning_family_is_never_held_out_whatever_the_filter(families, wins):
    rows = [(family, "LDND", 0.5) for family in families]
    rows += [(family, "CALIGN", float(family in ("AA", "Alt", "Arw"))) for family in families]
    table = gains(pd.DataFrame(rows, columns=["family", "measure", "rw"]), tuned_on=True)
    assert dict(zip(table["families"], table["wins"], strict=True)) == wins


def test_the_tuning_families_are_half_of_the_default_study(asjp):
    kept, _ = select_lists(asjp(14), ["creoles", "artificial", "ancient"], 28, 10, 2, "drop")
    assert sorted(set(kept.languages["family"]))[::2] == list(TUNING_FAMILIES)
