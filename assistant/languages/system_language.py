"""Which of our languages the command line names, and which the system speaks."""

import locale
import os
import plistlib
import sys
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from assistant.languages.language import LANGUAGES, Language

_UNSET = ("", "c", "posix")


def language_in(arguments: Sequence[str]) -> Language | None:
    """Read before the command line is, so that a mistake in that is told in the same language."""
    words = [word.lower() for argument in arguments for word in argument.split("=", 1)]
    return _known(value for option, value in pairwise(words) if option == "--lang")


def system_language(if_unset: Language = "fr") -> Language:
    """English if the system names only languages that we do not speak."""
    names = [name.partition(".")[0].lower() for name in _preferences()]
    codes = [name[:2] for name in names if name not in _UNSET]
    return _known(codes) or ("en" if codes else if_unset)


def _known(codes: Iterable[str]) -> Language | None:
    return next((language for code in codes for language in LANGUAGES if language == code), None)


def _preferences() -> list[str]:
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    try:
        macos = Path("~/Library/Preferences/.GlobalPreferences.plist").expanduser()
        return list(plistlib.loads(macos.read_bytes())["AppleLanguages"])
    except (OSError, ValueError, KeyError, RuntimeError):
        return []
