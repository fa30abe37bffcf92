"""Which of our languages the system speaks."""

import locale
import os
import plistlib
import sys
from pathlib import Path

from assistant.languages.language import LANGUAGES, Language

_UNSET = ("", "c", "posix")


def system_language() -> Language:
    """French if the system names no language, and English if it names only ones that we do not speak."""
    names = [name.partition(".")[0].lower() for name in _preferences()]
    codes = [name[:2] for name in names if name not in _UNSET]
    known = (language for code in codes for language in LANGUAGES if language == code)
    return next(known, "en" if codes else "fr")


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
