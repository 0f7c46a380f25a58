"""How much of the list each language has, and what leaving out the sparsest would gain."""

import numpy as np
import pandas as pd

from lexiphy.support import limits
from lexiphy.wordlists.wordlist import Wordlist


def coverage(wordlist: Wordlist) -> pd.DataFrame:
    """A row for each language, the sparsest first.

    `concepts` and `words` are its own. `least_shared` is the fewest concepts that it shares with
    another, `least_shared_with`. If all the languages above were cut, `languages_left` would
    remain, and any two of them would share at least `least_shared_left`.

    Args:
        wordlist: The words.

    >>> table = lexiphy.coverage(lexiphy.read_wordlist("examples/words.tsv"))
    >>> int(table["least_shared"].min())
    40
    """
    limits.TREE_LISTS.check(len(wordlist.names))
    limits.GRID_CELLS.check(len(wordlist.names) * len(wordlist.concepts))
    words = wordlist.words[wordlist.words["concept"].isin(wordlist.concepts)]
    rows = wordlist.languages.index.get_indexer(words["language"])
    has = np.zeros((len(wordlist.names), len(wordlist.concepts)), np.float32)
    has[rows, pd.Index(wordlist.concepts).get_indexer(words["concept"])] = 1
    order = np.lexsort((wordlist.names, has.sum(axis=1)))
    has, names = has[order], wordlist.languages.index[order]
    shared = has @ has.T
    least = shared.min(axis=1)
    with_later = [row[at:].min() for at, row in enumerate(shared)]
    np.fill_diagonal(shared, np.inf)
    return pd.DataFrame(
        {
            "language": names,
            "concepts": has.sum(axis=1).astype(int),
            "words": np.bincount(rows, minlength=len(names))[order],
            "least_shared": least.astype(int),
            "least_shared_with": names[shared.argmin(axis=1)] if len(names) > 1 else "",
            "languages_left": np.arange(len(names), 0, -1),
            "least_shared_left": np.minimum.accumulate(with_later[::-1])[::-1].astype(int),
        }
    )
