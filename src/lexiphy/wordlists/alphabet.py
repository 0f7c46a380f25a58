"""Problems with the characters of a word list."""

import re
from collections.abc import Iterator

import pandas as pd

from lexiphy.sounds import asjpcode, ipa
from lexiphy.support import limits
from lexiphy.support.errors import LexiphyError, some
from lexiphy.wordlists.problems import Problem, places
from lexiphy.wordlists.transcribe import transcribe
from lexiphy.wordlists.wordlist import Transcription, Wordlist

_ASJP_ONLY = re.compile(f"[{asjpcode.SYMBOLS}{asjpcode.MODIFIERS} ]+")
_AFTER_VOWEL = re.compile("[aeiouɛɔəɨ]['’‘ʼʻ]")
_ASJP_SIGN = re.compile(r'[a-z][ESZCTNXLG$"]|[a-zA-Z][378][a-zA-Z]')


def sound_problems(wordlist: Wordlist, alphabet_stated: bool) -> Iterator[Problem]:
    words = wordlist.words[["form", "segments", "line", "column"]][~wordlist.words["spelling"]]
    spellings = words.assign(text=words["segments"].where(words["segments"] != "", words["form"]))
    spellings = spellings.drop_duplicates("text")
    if wordlist.transcription == "ipa" and not alphabet_stated:
        yield from _wrong_alphabet(spellings)
    yield from _unknown_symbols(spellings, wordlist.transcription == "asjp")
    yield from _doubtful_words(spellings, wordlist.transcription)


def _wrong_alphabet(spellings: pd.DataFrame) -> Iterator[Problem]:
    texts = spellings["text"].tolist()
    signs = spellings[[bool(_ASJP_SIGN.search(text)) for text in texts]] if texts else spellings
    in_code = sum(bool(_ASJP_ONLY.fullmatch(text)) for text in texts)
    if len(signs) > max(1, len(texts) / 20) and in_code > 0.95 * len(texts):
        message = "looks like ASJPcode: say --transcription asjp, or else --transcription ipa"
        yield Problem(places(signs)[0], f"'{signs['text'].iloc[0]}' {message}", fatal=True)
    lost = spellings[[bool(re.search(r"\w\?+\w", text)) for text in texts]] if texts else spellings
    if len(lost) > 2:
        message = (
            "has ? inside a word, as when IPA is saved in an encoding that lacks it. Save the "
            "original as UTF-8, or keep these words as they are with --transcription ipa"
        )
        yield Problem(places(lost)[0], f"'{lost['text'].iloc[0]}' {message}", fatal=True)


def _unknown_symbols(spellings: pd.DataFrame, asjp: bool) -> Iterator[Problem]:
    texts = [
        " ".join(ipa.given_segments(given)) if given and not asjp else text
        for text, given in spellings[["text", "segments"]].to_numpy()
    ]
    for character in sorted(set("".join(texts))):
        if asjp:
            unknown = character not in asjpcode.SYMBOLS + asjpcode.MODIFIERS + " -"
        else:
            unknown = bool(asjpcode.unknown_letters(character))
        if unknown:
            found = places(spellings[[character in text for text in texts]])
            fate = "is not ASJPcode: skipped" if asjp else "is not IPA: it matches only itself"
            others = f" (also {some(found[1:], 5)})" if found[1:] else ""
            yield Problem(found[0], f"{character} (U+{ord(character):04X}) {fate}{others}")


def _doubtful_words(spellings: pd.DataFrame, transcription: Transcription) -> Iterator[Problem]:
    quoted = spellings[spellings["text"].map(_AFTER_VOWEL.search).notna()]
    if len(quoted) and transcription == "ipa":
        message = "an apostrophe after a vowel is read as stress; write a glottal stop as ʔ"
        yield Problem(places(quoted[:1])[0], f"{message} ({len(quoted)} word(s))")
    long = spellings[spellings["text"].map(len) > limits.WORD_SEGMENTS.most]
    for at in range(len(long)):
        try:
            transcribe(long[at : at + 1], transcription, "written")
        except LexiphyError as error:
            yield Problem("", str(error), fatal=True)
