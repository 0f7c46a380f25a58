"""Where `combined` would overrule a word list's own sets."""

import numpy as np
import pandas as pd

from lexiphy.cognates.encoded import EncodedWords
from lexiphy.cognates.kept import keeping, own_judgments
from lexiphy.cognates.labels import check_judged, judged_kinds
from lexiphy.cognates.model import shipped_model
from lexiphy.cognates.teaching import place
from lexiphy.support.errors import some
from lexiphy.wordlists.syllables import with_syllables
from lexiphy.wordlists.wordlist import Wordlist

_COLUMNS = [
    "language", "concept", "form", "morpheme", "cognate_set", "suggested_set", "probability",
    "own_set_has", "suggested_set_has",
]  # fmt: skip
_ALONE, _EXAMPLES = "a set of its own", 3


def cognate_disagreements(
    wordlist: Wordlist, threads: int | None = None, syllables: bool = False
) -> pd.DataFrame:
    """The judged words that fit another set better than their own, surest first.

    Each word is taken out of its set and placed again, by a model that all the sets have taught.

    Args:
        wordlist: Words with cognate sets, of whole words or of morphemes.
        threads: How many cores to use; all by default.
        syllables: The morphemes are the syllables of a tone-marked list.

    Returns:
        A row for each such word: its `cognate_set`, the `suggested_set`, the `probability` that
        its own is wrong, and some other words of both. A `morpheme` is named if there are any.

    Example:
        >>> forms = ["hund", "hond", "hunt", "sobaka", "sabaka"]
        >>> rows = {"language": [*"ABCDE"], "concept": "dog", "form": forms}
        >>> words = Wordlist.build(pd.DataFrame(rows | {"cognate_set": [*"11222"]}))
        >>> cognate_disagreements(words)[["form", "suggested_set"]].values.tolist()
        [['hunt', '1']]
    """
    check_judged(wordlist)
    wordlist = with_syllables(wordlist) if syllables else wordlist
    rows, kinds = [], judged_kinds(wordlist)
    for partial in sorted(kinds) if not wordlist.words["spelling"].all() else ():
        encode = EncodedWords.of_morphemes if partial else EncodedWords.of
        if (encoded := keeping(wordlist, encode(wordlist))).kept is not None:
            rows += _described(wordlist, encoded, _suggestions(encoded, threads))
    table = pd.DataFrame(rows, columns=_COLUMNS).drop(columns=[] if True in kinds else "morpheme")
    return table.sort_values(
        "probability", ascending=False, kind="stable", ignore_index=True
    ).round(3)


def _suggestions(encoded: EncodedWords, threads: int | None) -> pd.DataFrame:
    """Each disputed `word`, its likeliest `set` (-1: none), and the `doubt` about its own."""
    assert encoded.kept is not None
    kept, (found, shares, _) = encoded.kept, place(encoded, shipped_model(), threads)
    options = pd.DataFrame({"word": found.words, "set": found.sets, "share": shares})
    alone = (1 - options.groupby("word")["share"].sum()).reset_index().assign(set=-1)
    options = pd.concat([options, alone], ignore_index=True)
    options = options[kept[options["word"]] >= 0]
    has_fellows = np.isin(np.arange(len(kept)), found.words[kept[found.words] == found.sets])
    is_own = options["set"] == np.where(has_fellows, kept, -1)[options["word"]]
    doubt = 1 - options[is_own].set_index("word")["share"].rename("doubt")
    best = options.loc[options.groupby("word")["share"].idxmax()]
    return best[~is_own[best.index]].join(doubt, on="word")[["word", "set", "doubt"]]


def _described(wordlist: Wordlist, encoded: EncodedWords, disputed: pd.DataFrame) -> list[tuple]:
    assert encoded.kept is not None
    judgments, places = wordlist.judgments, own_judgments(wordlist, encoded)
    names, labels = (judgments[name].to_numpy()[places] for name in ("cognate_set", "label"))
    given = set(
        zip(judgments["word"], judgments["morpheme"], judgments["cognate_set"], strict=True)
    )
    words = wordlist.words[["language", "concept", "form"]].to_numpy()[encoded.rows]
    members = pd.Series(encoded.kept).groupby(encoded.kept).indices

    def examples(set_: int, word: int) -> str:
        others = (other for other in members[set_] if other != word) if set_ >= 0 else ()
        return some((f"{words[other, 0]} {words[other, 2]}" for other in others), _EXAMPLES)

    return [
        (
            *words[word],
            "".join(encoded.spellings[encoded.forms[word]]) if encoded.whole else "",
            labels[word],
            labels[set_] if set_ >= 0 else _ALONE,
            doubt,
            examples(encoded.kept[word], word),
            examples(set_, word),
        )
        for word, set_, doubt in disputed.itertuples(index=False)
        # A word may be in several sets.
        if set_ < 0 or (encoded.rows[word], encoded.morphemes[word], names[set_]) not in given
    ]
