"""Taking each syllable of a tone-marked list for a morpheme."""

from dataclasses import replace

from lexiphy.sounds.ipa import BOUNDARIES, TONE_MARKS, VOWEL_LETTERS, tidy
from lexiphy.support.errors import LexiphyError
from lexiphy.wordlists.judgments import make_room
from lexiphy.wordlists.respelling import cut
from lexiphy.wordlists.wordlist import Wordlist


def with_syllables(wordlist: Wordlist) -> Wordlist:
    """The list with a `+` after each tone that another syllable follows.

    Segments of the file's own that change are kept in `own_segments`.
    """
    words = wordlist.words
    rows = zip(words["form"], words["segments"], words["spelling"], strict=True)
    tokens = [(given or ("" if spelt else cut(form))).split() for form, given, spelt in rows]
    if wordlist.transcription != "ipa" or not any(map(_is_tone, set().union(*tokens))):
        raise LexiphyError(
            "syllables are cut after tones such as ⁵⁵, 55 or ˥, and this word list has none; "
            "mark the morphemes with + or -"
        )
    segments = [" ".join(_cut_after_tones(word)) for word in tokens]
    if ((words["segments"] != "") & (words["segments"] != segments)).any():
        words = make_room(words, "own_segments").assign(own_segments=words["segments"])
    return replace(wordlist, words=words.assign(segments=segments))


def _is_tone(segment: str) -> bool:
    return segment.rpartition("/")[2][:1] in TONE_MARKS


def _cut_after_tones(word: list[str]) -> list[str]:
    """Consonants after the last tone of a morpheme are its coda, as in `ma⁵⁵n`."""
    cut_word: list[str] = []
    syllable_follows = False
    for segment in reversed(word):
        if _is_tone(segment) and syllable_follows and not _is_tone(cut_word[-1]):
            cut_word.append("+")
        is_nucleus = _is_tone(segment) or not VOWEL_LETTERS.isdisjoint(tidy(segment))
        syllable_follows = segment not in BOUNDARIES and (syllable_follows or is_nucleus)
        cut_word.append(segment)
    return cut_word[::-1]
