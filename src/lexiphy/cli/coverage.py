"""`lexiphy coverage`."""

from lexiphy.cli.options import Format, Out
from lexiphy.cli.source import Source, reads_input
from lexiphy.io.output import TABLES, Output


@reads_input
def coverage(source: Source, output: Out = None, format: Format = None) -> None:
    """Show how many concepts each language has, and what leaving out the sparsest would gain."""
    from lexiphy.wordlists.coverage import coverage as table_of

    Output(output, format, TABLES, source.files()).table(table_of(source.read()))
