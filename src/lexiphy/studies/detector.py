"""Which data the `combined` detector learns from, and which model may be scored on which data."""

# KSL has languages of four other families too, but most of its cognates are Indo-European.
TRAINING = {
    **dict.fromkeys(
        (f"list-{name}" for name in ("GER", "IDS", "IEL", "KSL", "PIE", "ROM", "SLV")),
        "Indo-European",
    ),
    "list-BAI": "Sinitic",
    "list-SIN": "Sinitic",
    "list-JAP": "Japonic",
    "list-OUG": "Uralic",
    "list-PAN": "Austronesian",
    "dravlex": "Dravidian",
}
# A data set that shares languages with the training data is scored by a model without its family.
LEFT_OUT = TRAINING | {
    name: family
    for family, names in {
        "Austronesian": "blustaustronesian walworthpolynesian",
        "Indo-European": "dunnielex iecor kesslersignificance lgg-Romance listsamplesize "
        "starostinpie",
        "Japonic": "hattorijaponic leejaponic",
        "Sinitic": "houchinese lgg-Chinese liusinitic sagartst",
        "Uralic": "zhivlovobugrian",
    }.items()
    for name in names.split()
}
# The lists with sets of morphemes that its model of morphemes learns from.
MORPHEME_TRAINING = (
    "blumpanotacana", "bodtkhobwa", "crossandean", "deepadungpalaung", "dhakalsouthwesttibetic",
    "hillburmish", "lairgyalrong", "liusinitic", "tuled",
)  # fmt: skip
