"""A word's morphemes, and CLDF's slices of its segments."""

import re

import pandas as pd

from lexiphy.sounds.ipa import BOUNDARIES

# A hyphen at a word's edge only says that the word is bound.
INNER_HYPHEN = re.compile(r"(?<=[^\s#_+=‐‑–—-])[=‐‑–—-]+(?=[^\s#_+=‐‑–—-])")


def with_plus_signs(form: str) -> str:
    """A form with `+` for each hyphen or equals sign between two morphemes."""
    return INNER_HYPHEN.sub("+", form)


def morpheme_spans(segments: list[str] | tuple[str, ...]) -> list[range]:
    """The positions, from 0, of each morpheme's segments."""
    cuts = [-1, *(at for at, each in enumerate(segments) if each in BOUNDARIES), len(segments)]
    return [range(start + 1, end) for start, end in zip(cuts, cuts[1:], strict=False)]


def slice_positions(text: str) -> list[int]:
    """The positions, from 0, that a slice such as `1:3 5` names."""
    ends = (part.split(":") for part in text.split())
    return [at for end in ends for at in range(int(end[0]) - 1, int(end[-1]))]


def slice_text(span: range) -> str:
    return f"{span.start + 1}:{max(span.stop, span.start + 1)}"


def morphemes_of_slices(judgments: pd.DataFrame, words: pd.DataFrame) -> pd.DataFrame:
    """A judgment for each morpheme that a slice touches. Only a `slice` inside one is kept.

    CLDF's slices count segments, but Lexibank's count morphemes: there none is a range, or goes
    past its word's last morpheme. In a set with slices, a word without one counts all through.
    """
    texts = words["segments"].to_numpy()[judgments["word"]].tolist()
    spans = [morpheme_spans(text.split()) for text in texts]
    slices = judgments["slice"].tolist()
    positions = list(map(slice_positions, slices))
    by_segment = any(":" in text for text in slices) or any(
        max(own, default=0) >= len(parts)
        for own, parts, text in zip(positions, spans, texts, strict=True)
        if text
    )
    in_sliced = judgments["cognate_set"].isin(judgments["cognate_set"][judgments["slice"] != ""])
    morphemes, kept = [], []
    for own, parts, text, is_sliced in zip(positions, spans, slices, in_sliced, strict=True):
        if not own:
            found = list(range(len(parts))) if is_sliced else [-1]
        elif by_segment:
            found = [at for at, part in enumerate(parts) if set(part) & set(own)] or [0]
        else:
            found = own
        morphemes.append([at + 1 for at in found])
        kept.append(text if by_segment and own and not set(parts[found[0]]) <= set(own) else "")
    table = judgments.assign(morpheme=morphemes, slice=kept).explode("morpheme")
    if (several := table.index.duplicated(keep=False)).any():
        parts_of = table["alignment"][several].str.split(" + ", regex=False)
        turns = table.groupby(level=0).cumcount()[several]
        table.loc[several, "alignment"] = [
            (parts + [""] * turn)[turn] for parts, turn in zip(parts_of, turns, strict=True)
        ]
    return table.astype({"morpheme": int}).drop(columns=[] if any(kept) else "slice")
