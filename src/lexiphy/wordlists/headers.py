"""What the usual column names mean."""

import re
from collections.abc import Mapping
from functools import lru_cache

from lexiphy.support.labels import distinct_labels
from lexiphy.wordlists.problems import column_letters

# Where a table has several names for one role, the first in these lists wins.
_NAMES = {
    "language": "doculect languagename language languages taxon taxa lang lect variety dialect "
    "doculects doculectname languagevariety languageid sprache langue lengua idioma",
    "concept": "concept gloss meaning concepts glosses meanings conceptname parameter englishgloss "
    "glossenglish parametername parameterid item concepto bedeutung sens significado",
    "form": "ipa ipaform formipa ipatranscription transcription phonetic phonemic form forms word "
    "words asjp asjpcode counterpart lexeme reflex entry value orthography ortho orth spelling "
    "wort mot palabra",
    "segments": "tokens segments",
    "cognate_set": "cogid cognateset cognatesetid cognateclass cognacy cognate cognateid cogset "
    "cognates cogclass cog cogn",
    "partial_sets": "partialsets cogids partialcognacy partialcognates",
    "alignment": "alignment",
    "partial_alignment": "partialalignment",
    "cognate_scope": "cognatescope",
    "partial_scope": "partialscope",
    "cogid_labels": "cogidlabels",
    "cogids_labels": "cogidslabels",
    "id_labels": "idlabels",
    "source": "source sources",
    "confidence": "confidence",
    "concepticon_id": "concepticonid",
    "language_order": "languageorder",
    "concept_order": "conceptorder",
    "loan": "loan loanword borrowed borrowing isloan loans",
    "id": "id",
    "comment": "comment comments note notes remark remarks",
    "alphabet": "alphabet",
    "compared": "compared",
    "family": "family languagefamily walsfamily",
    "genus": "genus subgroup branch subfamily group walsgenus",
    "ethnologue": "ethnologue classification classificationethnologue",
    "glottolog": "glottolog glottologclassification classificationglottolog",
    "glottocode": "glottocode",
    "latitude": "latitude lat",
    "longitude": "longitude lon lng",
    "speakers": "speakers population numberofspeakers",
    "wals": "wals walscode codewals",
    "iso": "iso isocode iso6393 iso639p3code codeiso",
    "other": "no nr num number index n pos partofspeech category semanticfield domain "
    "concepticon concepticongloss conceptid glossid itemno itemnumber "
    "swadesh swadeshno sno slno serialno ref page example examples "
    "coordinates location country region area macroarea village speaker date",
}
_ROLE_OF = {
    name: (role, rank) for role, names in _NAMES.items() for rank, name in enumerate(names.split())
}
ROLES = tuple(role for role in _NAMES if role != "other")
LANGUAGE_FACTS = (
    "family", "genus", "ethnologue", "glottolog", "glottocode", "latitude", "longitude",
    "speakers", "wals", "iso", "language_order",
)  # fmt: skip
CONCEPT_FACTS = ("concepticon_id", "compared", "concept_order")
# A column such as `language:Village` is of another table of the model. LingPy files have `__`.
_OF_A_TABLE = re.compile(r"(language|concept|cognate)(?::|__)(?=\S)")
_TWO_PARTS = re.compile(r"(?i)(.+?)[\s_:(\[.-]+([^\W_]+(?:[ _](?:set|class|id))?)[)\]]?")
_AFTER_A_NAME = ("cognate_set", "loan", "comment", "segments", "form", "concept")


def squeeze(header: str) -> str:
    return re.sub(r"[\W_]", "", header.casefold())


@lru_cache(maxsize=10_000)
def _lookup(header: str) -> tuple[str, int]:
    """A header such as `Gloss (English)` counts as `gloss`."""
    if _OF_A_TABLE.match(header):
        return "", 0
    plain = _ROLE_OF.get(squeeze(re.sub(r"[(\[].*", "", header)), ("", 0))
    return ("other", 0) if header == "#" else _ROLE_OF.get(squeeze(header), plain)


def role_of(header: str) -> str:
    return _lookup(header)[0]


@lru_cache(maxsize=10_000)
def split_title(title: str) -> tuple[str, str]:
    """What a wide sheet's header is about, and its role: `Tamil` and `comment` in `Tamil notes`."""
    if role := role_of(title):
        return "", role
    parts = _TWO_PARTS.fullmatch(title)
    role = role_of(parts[2]) if parts else ""
    return (parts[1], role) if parts and role in _AFTER_A_NAME else ("", "")


def find_roles(headers: list[str]) -> dict[str, int]:
    """The position of each role's column."""
    roles: dict[str, int] = {}
    for position in sorted(range(len(headers)), key=lambda at: _lookup(headers[at])[1]):
        if role := role_of(headers[position]):
            roles.setdefault(role, position)
    return roles


def fact_name(title: str) -> str:
    """The model's name for a column that describes languages or concepts."""
    name = " ".join(title.split())
    return f"{name} in file" if is_reserved(name) or name == "name" else name


def is_reserved(name: str) -> bool:
    """Whether the model has a column of this very name."""
    return name in _NAMES or name in ("line", "column", "spelling")


def model_names(titles: list[str], roles: Mapping[str, int]) -> list[str]:
    """Each column's name in the model: its role, or else its header, made distinct."""
    names = []
    for at, title in enumerate(titles):
        name = re.sub("[ _]in[ _]file$", "", _OF_A_TABLE.sub(r"\1:", title))
        names.append(f"{name} in file" if is_reserved(name) else name)
        names[-1] = names[-1] or f"column {column_letters(at + 1)}"
    for role, at in roles.items():
        names[at] = names[at] if role == "other" else role
    return distinct_labels(names)


def claiming_roles(titles: list[str]) -> list[str]:
    """The headers to change, so that a reader finds the model's columns and takes no others."""
    claims: list[str] = []
    while True:
        left = [title for title in titles if title not in claims]
        found = [
            left[at] for role, at in find_roles(left).items() if role not in (left[at], "other")
        ]
        if not found:
            return claims
        claims += found
