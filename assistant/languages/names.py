"""People's names, in any script."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from anyascii import anyascii

from assistant.languages.language import Language
from assistant.languages.sounds import sounds
from assistant.languages.spelling import fold

_Value = TypeVar("_Value")

# From the end of the Latin letters on, but for the block that holds those of Vietnamese.
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u1f00-\u1fff\u2c00-\ud7ff\uf900-\ufaff]+")
# They hold the parts of an emoji together, or the letters of some scripts apart.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")


def is_name(text: str) -> bool:
    """Whether it shows something, and holds nothing that would upset a terminal or a line of text."""
    kinds = {unicodedata.category(sign) for sign in _JOINERS.sub("", text)}
    visible = any(map(str.isalnum, text)) or any(map(_is_emoji, text))
    return visible and kinds.isdisjoint(("Cc", "Cf", "Cs", "Zl", "Zp"))


def name_key(name: str) -> str:
    """The same for one name in any case, with or without accents."""
    return " ".join(fold(name).replace("-", " ").split())


def for_player(by_name: Mapping[str, _Value], player: str, default: _Value) -> _Value:
    alike = (value for name, value in by_name.items() if name_key(name) == name_key(player))
    return by_name.get(player, next(alike, default))


def in_latin_letters(text: str) -> str:
    """A synthesiser would say "Chinese letter" twice for 小明, and a recogniser cannot write it."""
    return _OTHER_SCRIPT.sub(lambda run: anyascii(run[0]).capitalize(), text)


def spoken_name(name: str, language: Language) -> str:
    """What to listen for. It is empty for a name that is only an emoji."""
    said = " ".join("".join(sign for sign in in_latin_letters(name) if _is_written(sign)).split())
    return said if sounds(said, language) else ""


def same_aloud(one: str, other: str, language: Language) -> bool:
    """Whether nobody could tell which of the two the referee has called."""
    ours, theirs = (
        (sounds(spoken_name(name, language), language), [*filter(_is_emoji, name)]) for name in (one, other)
    )
    return ours == theirs


def _is_emoji(sign: str) -> bool:
    """The newest are unknown to Python."""
    return unicodedata.category(sign) in ("So", "Cn")


def _is_written(sign: str) -> bool:
    return unicodedata.category(sign)[0] in "LNPZ"
