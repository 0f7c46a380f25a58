"""A user's own cognate detector."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.labels import first_members, numbered_sets
from lexiphy.cognates.methods import Sets
from lexiphy.support.errors import LexiphyError
from lexiphy.support.user_code import load_function
from lexiphy.wordlists.transcribe import transcribe


def custom_sets(function: Callable[..., Any] | str, encoded: EncodedWords) -> Sets:
    """Call a function from a table of words to a label for each row.

    The table is made anew from the encoded words, so it holds nothing of the experts' sets.
    """
    order = np.lexsort((encoded.morphemes, encoded.rows))
    words = encoded.table.loc[encoded.rows[order]]
    forms, spellings = encoded.forms[order], encoded.spellings
    if encoded.whole is None:  # with their affixes
        forms, spellings = transcribe(words, encoded.transcription, "cognates")
    table = words[["language", "concept", "form"]].reset_index(drop=True)
    table["segments"] = [" ".join(spellings[form]) or "?" for form in forms.tolist()]
    labels = (load_function(function) if isinstance(function, str) else function)(table)
    # The function may have sorted its table, or return a Series in another order.
    index = labels.index if isinstance(labels, pd.Series) else table.index
    is_reordered = index.sort_values().equals(pd.RangeIndex(len(order)))
    order = order[index] if is_reordered else order
    found = np.empty(len(order), np.int64)
    try:
        found[order] = numbered_sets(labels, encoded.concepts[order])
    except LexiphyError as error:
        raise LexiphyError(f"the custom method's result: {error}") from error
    return Sets(first_members(found))
