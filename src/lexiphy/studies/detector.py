"""Which data the `combined` detector learns from, and which model may be scored on which data."""


def _by_name(families: dict[str, str]) -> dict[str, str]:
    return {name: family for family, names in families.items() for name in names.split()}


# Every registered CLDF list with one set for each word. All are CC BY 4.0.
TRAINING = _by_name({
    "Ainu": "leeainu",
    "Austroasiatic": "deepadungpalaung nagarajakhasian peirosaustroasiatic sidwellvietic",
    "Austronesian": "blustaustronesian walworthpolynesian",
    "Chapacuran": "birchallchapacuran",
    "Dravidian": "dravlex",
    "Indo-European": "dunnielex iecor kesslersignificance listsamplesize starostinpie",
    "Japonic": "hattorijaponic leejaponic",
    "Mixe-Zoque": "wichmannmixezoquean",
    "Pano-Tacanan": "blumpanotacana",
    "Quechuan": "crossandean",
    "Sino-Tibetan": "dhakalsouthwesttibetic gaotb houchinese lieberherrkhobwa sagartst "
    "starostinkaren",
    "Tupian": "galuciotupi",
    "Turkic": "cals savelyevturkic",
    "Uralic": "zhivlovobugrian",
    "Uto-Aztecan": "davletshinaztecan pharaocoracholaztecan utoaztecan",
})  # fmt: skip
# A data set of one of those families is scored by a model that has learned from the others alone.
# KSL has languages of four more families, but most of its cognates are Indo-European.
LEFT_OUT = TRAINING | _by_name({
    "Austroasiatic": "lgg-Bahnaric",
    "Austronesian": "list-PAN",
    "Indo-European": "lgg-Romance list-GER list-IDS list-IEL list-KSL list-PIE list-ROM list-SLV",
    "Japonic": "list-JAP",
    "Sino-Tibetan": "bodtkhobwa hillburmish lairgyalrong lgg-Chinese lgg-Tujia list-BAI list-SIN "
    "liusinitic",
    "Tupian": "tuled",
    "Uralic": "lgg-Uralic list-OUG",
})  # fmt: skip
# The lists with sets of morphemes that its model of morphemes learns from.
MORPHEME_TRAINING = (
    "blumpanotacana", "bodtkhobwa", "crossandean", "deepadungpalaung", "dhakalsouthwesttibetic",
    "hillburmish", "lairgyalrong", "liusinitic", "tuled",
)  # fmt: skip
