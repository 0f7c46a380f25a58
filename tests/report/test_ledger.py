import pandas as pd
import pytest
from helpers import expected, tsv

from lexiphy.report.claims import difference, list_claims
from lexiphy.report.ledger import ledger_section
from lexiphy.report.section import section_in
from lexiphy.support.files import write_table


def test_the_ledger_of_an_independent_implementations_scores(tmp_path):
    studies, files = {}, []
    for conventions in ("defined", "published"):
        files.append(tmp_path / conventions / "scores.tsv")
        write_table(files[-1], expected(f"asjp14_{conventions}_scores.tsv"))
        studies[conventions] = {"kind": "classification", "conventions": conventions, "alpha": 0.05}
    with section_in(tmp_path / "ledger") as section:
        ledger = ledger_section(section, studies, files)
    table_2 = ledger.query(
        "table == 'Table 2' and study == 'published (published)' and column == 'rw'"
    )
    assert len(table_2) == 16 and table_2["difference"].abs().max() < 0.006
    assert ledger.query("row == 'all'")["ours"].tolist() == [4633, 4731]
    claims = tsv(tmp_path / "ledger/claims-rama.tsv", index_col=0).map(lambda t: t.split(":")[0])
    assert list(claims.loc["JCDD has the highest dist"]) == ["does not hold", "holds"]
    # 2 wins to 48 as defined, and 48 to 2 as published.
    assert list(claims.loc["dist: JCD beats TRIGRAMD significantly"]) == ["reversed", "holds alone"]
    assert list(claims.iloc[:, 1].filter(regex="^rw:")) == ["holds"] * 4
    (block,) = (block for block in section.blocks if block["kind"] == "verdict")
    assert block["verdict"] == "reproduced in part"
    assert "does not hold when run as their text says" in block["points"][0]
    assert "10 hold, 2 hold only when tested alone, 1 does not hold" in block["points"][-1]


@pytest.mark.parametrize(
    ("wins", "q", "outcome"),
    [
        (9, 0.04, "holds"), (9, 0.06, "holds alone"), (9, None, "holds alone"),
        (8, None, "does not hold"), (2, None, "does not hold"), (1, None, "reversed"),
    ],
)  # fmt: skip
def test_the_outcomes_of_a_difference(wins, q, outcome):
    """Of ten families, 9 wins have p = 11/1024, and 8 have 56/1024."""
    better = pd.Series([1] * wins + [-1] * (10 - wins))
    assert difference(better, 0 * better, q, 0.05)[0] == outcome


@pytest.mark.parametrize(
    ("gain", "verdicts"), [(0.04, [True] * 5), (0, [False, True, True, True, False])]
)
def test_lists_claims_follow_the_curves(gain, verdicts):
    recalls = {"turchin": 0.87, "ned": 0.86, "sca": 0.93, "lexstat": 0.91}
    rows = [
        (method, items, recall + gain * (method == "lexstat" and items > 150))
        for method, recall in recalls.items()
        for items in range(50, 551, 50)
    ]
    assert [
        claim.outcome == "holds"
        for claim in list_claims(pd.DataFrame(rows, columns=["method", "items", "recall"]))
    ] == verdicts
