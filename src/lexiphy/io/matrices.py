"""Writing a distance matrix, or its survey table or network, in any format."""

from functools import partial
from typing import TYPE_CHECKING

from lexiphy.io.output import TABLES, Format, Output, figure_formats
from lexiphy.support import limits

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from lexiphy.analyses.lexicostatistics import SurveyTable


def _text(matrix: "pd.DataFrame", out: Output, separator: str) -> None:
    from lexiphy.trees.matrix_files import table_lines

    out.text(table_lines(list(matrix.index), matrix.to_numpy(), separator))


def _workbook(matrix: "pd.DataFrame", out: Output) -> None:
    out.table(matrix.astype(float).round(7).reset_index(names="language", allow_duplicates=True))


def _phylip(matrix: "pd.DataFrame", out: Output, strict: bool) -> None:
    from lexiphy.trees.matrix_files import phylip_labels, phylip_lines

    labels = phylip_labels(list(matrix.index), strict)
    out.text(phylip_lines(labels, matrix.to_numpy()), labels)


def _nexus(matrix: "pd.DataFrame", out: Output) -> None:
    from lexiphy.trees.matrix_files import nexus_lines

    out.text(nexus_lines(list(matrix.index), matrix.to_numpy()))


def _mega(matrix: "pd.DataFrame", out: Output) -> None:
    from lexiphy.trees.matrix_files import mega_labels, mega_lines

    labels = mega_labels(list(matrix.index))
    out.text(mega_lines(labels, matrix.to_numpy()), labels)


MATRIX_FORMATS = {
    "tsv": Format(TABLES["tsv"].suffixes, partial(_text, separator="\t")),
    "csv": Format([".csv"], partial(_text, separator=",")),
    "xlsx": Format([".xlsx"], _workbook, most_lists=limits.SHEET_COLUMNS),
    "phylip": Format([".phy", ".phylip"], partial(_phylip, strict=False)),
    "phylip-strict": Format([], partial(_phylip, strict=True)),
    "nexus": Format([".nex", ".nexus"], _nexus),
    "mega": Format([".meg"], _mega),
}


def _percentages(table: "SurveyTable", out: Output) -> None:
    out.table(table.percent.reset_index(names="language", allow_duplicates=True))


def _survey_workbook(table: "SurveyTable", out: Output) -> None:
    from lexiphy.report.survey_table import write_survey_workbook

    write_survey_workbook(table, out.file())


def _survey_figure(table: "SurveyTable") -> "Figure":
    from lexiphy.report.survey_table import survey_figure

    return survey_figure(table)


SURVEY_FORMATS = {
    "tsv": Format(TABLES["tsv"].suffixes, _percentages),
    "csv": Format([".csv"], _percentages),
    "xlsx": Format([".xlsx"], _survey_workbook, most_lists=limits.SHEET_COLUMNS),
    **figure_formats(_survey_figure),
}


def _splits(matrix: "pd.DataFrame", out: Output) -> None:
    from lexiphy.trees.neighbornet import neighbor_net, splits_nexus_lines

    out.text(splits_nexus_lines(neighbor_net(matrix)))


def _delta_scores(matrix: "pd.DataFrame", out: Output) -> None:
    from lexiphy.trees.neighbornet import delta_scores

    out.table(delta_scores(matrix).reset_index(names="language"))


def _network_figure(matrix: "pd.DataFrame") -> "Figure":
    from lexiphy.report.network_plot import network_figure
    from lexiphy.trees.neighbornet import neighbor_net

    return network_figure(neighbor_net(matrix))


NETWORK_FORMATS = {
    "nexus": Format([".nex", ".nexus"], _splits),
    **{name: Format(entry.suffixes, _delta_scores) for name, entry in TABLES.items()},
    **figure_formats(_network_figure, limits.NETWORK_LISTS),
}
