"""What a study can do with its word list, and what its settings `auto` come to."""

import hashlib
import json
import logging
import re
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import pandas as pd

from lexiphy.analyses.compare_trees import FEWEST, check_paths
from lexiphy.cognates.detect import check_judged
from lexiphy.cognates.registry import code_file
from lexiphy.studies.glottolog import completed_from_glottolog
from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError, unknown
from lexiphy.support.fingerprint import fingerprint
from lexiphy.survey.settings import Settings
from lexiphy.survey.steps import STEPS
from lexiphy.trees.registry import check_tree_size
from lexiphy.wordlists.selection import with_words
from lexiphy.wordlists.wordlist import Wordlist


class Plan(NamedTuple):
    """Attributes:
    wordlist: The selected words, with what Glottolog adds.
    settings: With no `auto` left.
    steps: Those that can be done.
    notes: Why the others cannot.
    """

    wordlist: Wordlist
    settings: Settings
    steps: list[str]
    notes: list[str]

    def groups(self) -> dict[str, str] | None:
        """Each language's value in the column that colours it."""
        return self.wordlist.groups_by(self.settings.colour_by) if self.settings.colour_by else None

    def summary(self) -> dict[str, Any]:
        """What the workflow needs to know before it runs anything."""
        languages, pairs = (
            self.wordlist.languages,
            len(self.wordlist.words) * len(self.wordlist.names),
        )
        # Glottolog may be at hand next time.
        awaits = any(languages["glottocode"]) and not any(languages["glottolog"])
        found: dict[str, Any] = {
            "steps": self.steps,
            "settings": asdict(self.settings),
            "aspects": aspects(self),
        }
        found |= {"is_final": not awaits, "mem_mb": 1000 + pairs // 20_000}
        return json.loads(json.dumps(found, default=str))


def make_plan(wordlist: Wordlist, settings: Settings) -> Plan:
    check_tree_size(settings.method, count := len(wordlist.names))
    if settings.bootstrap:
        limits.REPLICATES.check(settings.bootstrap, "the bootstrap")
        limits.BOOTSTRAP_CELLS.check(count * count * len(wordlist.concepts))
    if settings.reference == "glottolog" or settings.reference == "auto":
        wordlist = completed_from_glottolog(wordlist, is_needed=settings.reference == "glottolog")
    elif wordlist.languages["latitude"].isna().any():
        wordlist = completed_from_glottolog(wordlist, is_needed=False)
    settings = _settled(wordlist, settings)
    compared = _compared(wordlist, settings)
    if len(compared) < 2:
        raise LexiphyError(f"a study needs two languages with words, and has {len(compared)}")
    for name in set(settings.outgroup) - set(compared.index):
        raise unknown("language", name, compared.index)
    lacking = _impossible(compared, settings)
    steps = [name for name in STEPS if not any(re.match(steps, name) for steps in lacking)]
    plan = Plan(wordlist, settings, steps, list(lacking.values()))
    plan.groups()  # a misspelt column shows before the work
    return plan


def _settled(wordlist: Wordlist, settings: Settings) -> Settings:
    """The user's own sets are used if they cover most words, and completed if they cover some."""
    judged, cognates = (wordlist.words["cognate_set"] != "").mean(), settings.cognates
    if cognates == "auto":
        cognates = "own" if judged > 0.5 else "keep" if judged else "detect"
    if cognates != "detect":
        check_judged(wordlist)
    measure, reference = settings.measure, settings.reference
    if measure == "auto":
        by_words = "CALIGN" if settings.sounds == "asjp" else "LDND"
        measure = by_words if cognates == "detect" else "cognates"
    if reference == "auto":
        given = (name for name in ("glottolog", "ethnologue") if any(wordlist.languages[name]))
        reference = next(given, "none")
    elif reference in wordlist.languages:
        check_paths(wordlist.languages, reference)
    outgroup = [settings.outgroup] if isinstance(settings.outgroup, str) else settings.outgroup
    return replace(
        settings, cognates=cognates, measure=measure, reference=reference, outgroup=outgroup
    )


def _compared(wordlist: Wordlist, settings: Settings) -> pd.DataFrame:
    """The languages that the distances will have."""
    judged, spoken = wordlist.words["cognate_set"] != "", ~wordlist.words["spelling"]
    in_sets = {"own": judged, "keep": judged | spoken, "detect": spoken}[settings.cognates]
    log = logging.getLogger("lexiphy")
    was_disabled, log.disabled = log.disabled, True  # that step names the others
    try:
        return with_words(wordlist, in_sets if settings.measure == "cognates" else None).languages
    finally:
        log.disabled = was_disabled


def _impossible(languages: pd.DataFrame, settings: Settings) -> dict[str, str]:
    """A pattern of the names of steps, and why they are left out."""
    found, count = {}, len(languages)
    if count > limits.DRAWN_LISTS.most:
        found[r"\w+_figure"] = f"No figures: over {limits.DRAWN_LISTS.most:,} languages."
    if not FEWEST <= count <= limits.NETWORK_LISTS.most:
        found["network"] = (
            f"No network: it takes {FEWEST} to {limits.NETWORK_LISTS.most:,} languages."
        )
    if languages[["latitude", "longitude"]].dropna().empty:
        found["map"] = "No map: no language has coordinates."
    if settings.reference == "none":
        why = "Glottolog is not at hand" if any(languages["glottocode"]) else "no Glottocodes"
        found["comparison"] = f"No comparison: no reference tree, and {why}."
    elif not settings.reference_file and (languages[settings.reference] != "").sum() < FEWEST:
        found["comparison"] = (
            f"No comparison: the reference has fewer than {FEWEST} of the languages."
        )
    return found


def aspects(plan: Plan) -> dict[str, str]:
    """A hash of each part of the user's files, so that an edit reruns only what reads it."""
    wordlist, settings = plan.wordlist, plan.settings
    words, languages = wordlist.words.drop(columns=["line", "column"]), wordlist.languages
    order = wordlist.names, wordlist.concepts, wordlist.transcription
    sounds = words[["language", "concept", "form", "segments", "loan", "spelling"]]
    file = settings.reference_file
    parts: dict[str, tuple[object, ...]] = {
        "words": (sounds, order),
        "everything": (words, wordlist.judgments, languages, wordlist.concept_table, order),
        "groups": (plan.groups(),),
        "places": (languages[["latitude", "longitude"]],),
        "reference": (file.read_bytes() if file else languages.filter([settings.reference]),),
    }
    for name, choice in (("measure", settings.measure), ("detector", settings.cognate_method)):
        parts[name] = (fingerprint(code) if (code := code_file(choice)) else "",)
    return {name: _digest(items) for name, items in parts.items()}


def _digest(items: tuple[object, ...]) -> str:
    texts = (item.to_csv() if isinstance(item, pd.DataFrame) else repr(item) for item in items)
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:16]
