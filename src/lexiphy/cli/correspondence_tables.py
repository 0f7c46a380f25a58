"""The tables of sound correspondences that `lexiphy cognates` writes beside its result."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lexiphy.io.output import TABLES, Output
from lexiphy.support.errors import LexiphyError
from lexiphy.support.files import real_path

if TYPE_CHECKING:
    from lexiphy.wordlists.wordlist import Wordlist


class CorrespondenceTables:
    """Checked when it is made, so that a mistake shows before the work starts."""

    def __init__(
        self,
        pairs: Path | None,
        patterns: Path | None,
        words: Path | None,
        others: Mapping[str, Path | None],
        inputs: Sequence[Path],
    ) -> None:
        paths = {"--correspondences": pairs, "--patterns": patterns, "--pattern-words": words}
        self._pairs, self._patterns, self._words = (
            Output(path, None, TABLES, inputs) if path else None for path in paths.values()
        )
        flags: dict[Path, str] = {}
        for flag, path in ({**paths, **others}).items():
            if path and (first := flags.setdefault(real_path(path), flag)) != flag:
                raise LexiphyError(f"{first} and {flag} name the same file")

    def write(self, judged: "Wordlist") -> None:
        from lexiphy.analyses.correspondences import correspondences
        from lexiphy.analyses.patterns import correspondence_patterns
        from lexiphy.cognates.alignments import aligned_words, with_all_alignments

        if self._pairs:
            self._pairs.table(correspondences(aligned_words(with_all_alignments(judged))))
        if self._patterns or self._words:
            found = correspondence_patterns(judged)
            for out, table in ((self._patterns, found.table), (self._words, found.words)):
                if out:
                    out.table(table())
