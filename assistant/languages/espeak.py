"""A word's phonemes, from the espeak-ng library."""

import ctypes
import ctypes.util
import os
import re
import threading
from functools import cache

from assistant.languages.messages import say

_USUAL_PLACES = (
    "libespeak-ng.so.1",
    "/opt/homebrew/lib/libespeak-ng.1.dylib",
    "/usr/local/lib/libespeak-ng.1.dylib",
    os.path.expandvars(r"%ProgramFiles%\eSpeak NG\libespeak-ng.dll"),
)
_NO_PLAYBACK, _DO_NOT_EXIT, _UTF8, _IPA = 2, 0x8000, 1, 2
_LANGUAGE_SWITCH = re.compile(r"\([a-z-]+\)")
_LONGEST_WORD = 60
# The library keeps its voice and its output buffer in globals.
_lock = threading.Lock()
_current_voice = ""


def phonemes(word: str, voice: str) -> str:
    """The word in the International Phonetic Alphabet."""
    return text_phonemes(word[:_LONGEST_WORD], voice)


def text_phonemes(text: str, voice: str) -> str:
    return _LANGUAGE_SWITCH.sub("", _transcribed(text, voice))


def takes_for_foreign(word: str, voice: str) -> bool:
    return bool(_LANGUAGE_SWITCH.search(_transcribed(word, voice)))


def _transcribed(text: str, voice: str) -> str:
    global _current_voice
    with _lock:
        library = _library()
        if voice != _current_voice:
            if library.espeak_SetVoiceByName(voice.encode()):
                raise say.error("install.espeak_damaged")
            _current_voice = voice
        remaining = ctypes.c_char_p(text.encode())
        spoken = b""
        while remaining.value:
            spoken += library.espeak_TextToPhonemes(ctypes.byref(remaining), _UTF8, _IPA) or b""
    return spoken.decode(errors="ignore")


@cache
def _library() -> ctypes.CDLL:
    library = next(filter(None, map(_loaded, _USUAL_PLACES)), None)
    library = library or _loaded(ctypes.util.find_library("espeak-ng") or "espeak-ng")
    if library is None:
        raise say.error("install.no_espeak")
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    if library.espeak_Initialize(_NO_PLAYBACK, 0, None, _DO_NOT_EXIT) <= 0:
        raise say.error("install.espeak_damaged")
    return library


def _loaded(name: str) -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(name)
    except OSError:
        return None
