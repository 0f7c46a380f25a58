"""Finding an installed font for any text, and measuring the text in it."""

import logging
import os
import warnings
from contextlib import suppress
from functools import cache, lru_cache
from unicodedata import category

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import text_to_path

_FAMILY = "DejaVu Sans"  # comes with matplotlib, so figures are the same on every machine
_ASCENT, _DESCENT = 0.78, 0.24  # the least that a line of it takes, in font sizes


@cache
def _installed() -> list[FT2Font]:
    """Plain sans-serif fonts come first. Matplotlib's own list misses newly installed ones."""
    fonts = []
    for path in sorted(font_manager.findSystemFonts()):
        with suppress(OSError, RuntimeError):
            if (font := FT2Font(path)).scalable and "Last Resort" not in font.family_name:
                fonts.append(font)
    plain = ("Regular", "Book", "Roman")
    return sorted(fonts, key=lambda f: (f.style_name not in plain, "Sans" not in f.family_name))


def _lacking(font: FT2Font, letters: frozenset[str]) -> frozenset[str]:
    return frozenset(letter for letter in letters if not font.get_char_index(ord(letter)))


@cache
def _fallbacks(letters: frozenset[str]) -> tuple[str, ...]:
    """A few families that have these letters between them."""
    if not letters:
        return ()
    best = min(_installed(), key=lambda font: len(_lacking(font, letters)), default=None)
    if best is None or _lacking(best, letters) == letters:
        logging.getLogger("lexiphy").warning(
            "No installed font has %s: PDF and PNG figures show a box instead.",
            " ".join(f"{letter} (U+{ord(letter):04X})" for letter in sorted(letters)),
        )
        return ()
    font_manager.fontManager.addfont(os.fsdecode(best.fname))
    return (best.family_name, *_fallbacks(_lacking(best, letters)))


@lru_cache(10_000)
def font_families(text: str) -> tuple[str, ...]:
    """The families to draw a text in, in the order to try them."""
    usual = font_manager.get_font(font_manager.findfont(_FAMILY))
    visible = frozenset(letter for letter in text if category(letter) != "Cf")
    return (_FAMILY, *_fallbacks(_lacking(usual, visible)), "sans-serif")


@cache
def is_truetype(family: str) -> bool:
    """A font with PostScript outlines states no number of points."""
    font = font_manager.get_font(font_manager.findfont(FontProperties(family=[family])))
    sizes = font.get_sfnt_table("maxp")
    return sizes is not None and sizes["maxPoints"] > 0


@lru_cache(10_000)
def text_size(text: str, size: float) -> tuple[float, float]:
    """The width and height of one line of text, in points."""
    font = FontProperties(family=list(font_families(text)), size=size)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        width, height, descent = text_to_path.get_text_width_height_descent(text, font, False)
    return width, max(height - descent, _ASCENT * size) + max(descent, _DESCENT * size)
