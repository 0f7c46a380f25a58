"""A cognate detector of your own: see docs/cognates.md."""


def detect(table):
    """Words for a concept are cognate if they begin with the same sound."""
    return [segments.split()[0] for segments in table["segments"]]
