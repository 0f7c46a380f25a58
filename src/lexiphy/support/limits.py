"""The largest inputs that lexiphy accepts; docs/limits.md gives the reasons."""

from typing import NamedTuple

from lexiphy.support.errors import LexiphyError


class Limit(NamedTuple):
    most: int
    what: str

    def check(self, count: int, where: str = "the input") -> None:
        """Refuse a count past the limit. Call it before allocating anything of that size."""
        if count > self.most:
            raise LexiphyError(f"{where} has {count:,} {self.what}; the limit is {self.most:,}")


FILE_BYTES = Limit(1_000_000_000, "bytes, unpacked")
PADDING = Limit(20_000_000, "empty cells to add so that its rows line up")
LISTS = Limit(100_000, "word lists")
CONCEPTS = Limit(20_000, "concepts")
GRID_CELLS = Limit(100_000_000, "lists x concepts for distances or coverage")
WORD_SEGMENTS = Limit(250, "segments in one word")
CELL_CHARACTERS = Limit(5_000, "characters in a cell of words and remarks")
TREE_LISTS = Limit(20_000, "lists for one tree")
BIOPYTHON_LISTS = Limit(1_000, "lists for the slow methods biopython_nj and wpgma")
COGNATE_LANGUAGES = Limit(2_500, "languages for cognate detection")
CONCEPT_WORDS = Limit(10_000, "words for one concept")
BOOTSTRAP_CELLS = Limit(500_000_000, "lists x lists x concepts for a bootstrap")
REPLICATES = Limit(1_000_000, "replicates")
WORD_PAIRS = Limit(500_000_000, "pairs of words for the same concept")
SQUARE_LISTS = Limit(50_000, "lists for a square matrix")
COMBINED_WORDS = Limit(5_000, "words for one concept, for the method combined")
LANGUAGE_PAIR_WORDS = Limit(2_000_000, "pairs of words between two languages")
DRAWN_LISTS = Limit(1_500, "lists for a drawn tree")
KEPT_PAIRS = Limit(20_000_000, "pairs of words or morphemes for combined with --keep or --partial")
SHEET_ROWS = Limit(2**20 - 1, "rows for an Excel sheet")
SHEET_COLUMNS = Limit(2**14 - 1, "lists for an Excel sheet")
NETWORK_LISTS = Limit(600, "lists for a NeighborNet or delta scores")
NETWORK_SPLITS = Limit(6_000, "splits to fit at once")
