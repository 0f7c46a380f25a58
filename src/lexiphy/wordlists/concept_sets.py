"""Swadesh's 100 concepts, and the Concepticon concept sets that count as each."""

from functools import cache

from lexiphy.support.errors import unknown

# ASJP's item numbers count from 1 in this order.
SWADESH = tuple(
    """I you we this that who what not all many one two big long small woman man person fish bird
    dog louse tree seed leaf root bark skin flesh blood bone grease egg horn tail feather hair head
    ear eye nose mouth tooth tongue claw foot knee hand belly neck breast heart liver drink eat bite
    see hear know sleep die kill swim fly walk come lie sit stand give say sun moon star water rain
    stone sand earth cloud smoke fire ash burn path mountain red green yellow white black night hot
    cold full new good round dry name""".split()  # noqa: SIM905
)
ASJP_40 = tuple(
    """I you we one two person fish dog louse tree leaf skin blood bone horn ear eye nose tooth
    tongue knee hand breast liver drink see hear die come sun star water stone fire path mountain
    night full new name""".split()  # noqa: SIM905
)
VERBS = frozenset(SWADESH[53:71]) | {"burn"}
ADJECTIVES = frozenset([*SWADESH[12:15], *SWADESH[86:91], *SWADESH[92:99]])

# The closest set comes first. Any other concept has just the set of its own name.
_SETS = {
    "you": ["THOU", "YOU"], "we": ["WE", "WE (INCLUSIVE)", "WE (EXCLUSIVE)"],
    "woman": ["WOMAN", "FEMALE PERSON"],
    "man": ["MAN", "MALE PERSON"], "louse": ["LOUSE", "HEAD LOUSE"],
    "tree": ["TREE", "TREE OR WOOD"], "skin": ["SKIN", "SKIN (HUMAN)", "BARK OR SKIN"],
    "flesh": ["FLESH", "FLESH OR MEAT", "MEAT"],
    "grease": ["FAT (ORGANIC SUBSTANCE)", "ORGANIC FAT OR OIL", "FAT (FROM ANIMALS)"],
    "horn": ["HORN (ANATOMY)"], "feather": ["FEATHER", "FEATHER OR FUR OR HAIR"],
    "hair": ["HAIR", "HAIR (HEAD)"], "claw": ["CLAW", "CLAW OR NAIL", "FINGERNAIL"],
    "foot": ["FOOT", "FOOT OR LEG"], "hand": ["HAND", "ARM OR HAND"],
    "belly": ["BELLY", "BELLY OR STOMACH"], "hear": ["HEAR", "HEAR OR LISTEN"],
    "know": ["KNOW (SOMETHING)", "KNOW"], "fly": ["FLY (MOVE THROUGH AIR)"],
    "lie": ["LIE (REST)", "LIE DOWN"], "sit": ["SIT", "SIT DOWN"], "stand": ["STAND", "STAND UP"],
    "rain": ["RAIN (PRECIPITATION)", "RAINING OR RAIN"],
    "stone": ["STONE", "STONE OR ROCK", "ROCK"], "earth": ["EARTH (SOIL)"],
    "smoke": ["SMOKE (EXHAUST)"], "burn": ["BURNING", "BURN", "BURN (SOMETHING)"],
    "path": ["PATH", "PATH OR ROAD", "ROAD"], "mountain": ["MOUNTAIN", "MOUNTAIN OR HILL"],
    "green": ["GREEN", "BLUE OR GREEN"], "hot": ["HOT", "HOT OR WARM", "WARM"],
    "cold": ["COLD", "COLD (OF WEATHER)"],
}  # fmt: skip
# For each set, its concept and how far down that concept's list it stands.
BY_SET = {
    name: (concept, rank)
    for concept in SWADESH
    for rank, name in enumerate(_SETS.get(concept, [concept.upper()]))
}


@cache
def linked_glosses(language: str) -> dict[str, list[list]]:
    """Concepticon's glosses, each with rows of a set's ID, its name and the number of links."""
    from pysem.data import get_concepticon

    mappings = get_concepticon()
    if language not in mappings:
        raise unknown("gloss language", language, mappings)
    return mappings[language]


@cache
def set_names() -> dict[str, str]:
    """The name of each Concepticon ID."""
    return {row[0]: row[1] for rows in linked_glosses("en").values() for row in rows}
