"""The families on which the settings of CALIGN and of `-smooth` were chosen."""

TUNING_DATA = "asjp-14"
# Every second one, by name, of the 50 that a study keeps by default. All others are held out.
TUNING_FAMILIES = (
    "AA", "Alt", "Arw", "Aus", "Bos", "Chi", "EA", "Hok", "IE", "Kho", "LP", "MGe", "MZ",
    "May", "NDa", "NS", "Pan", "Que", "Sal", "Sio", "TK", "Tor", "Tuc", "UA", "WF",
)  # fmt: skip
