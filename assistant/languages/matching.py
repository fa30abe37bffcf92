"""Find words in a sentence, by spelling and by sound."""

from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from assistant.languages.language import LEXICONS, Language
from assistant.languages.sounds import word_sounds
from assistant.languages.spelling import fold, joined, words

# One sound tells "poisson" from "poison", but a long phrase survives a slip of the tongue or the finger.
_SOUNDS_PER_SLIP = 12


@dataclass(frozen=True)
class Match:
    """The run of whole words most like the wanted ones. `first` and `last` index `words(heard)`."""

    similarity: float = 0.0
    first: int = 0
    last: int = -1
    certain: bool = False


@lru_cache(maxsize=4096)
def find(wanted: str, heard: str, language: Language) -> Match:
    wanted_words, heard_words = words(wanted, language), words(heard, language)
    sound, spelling = _run_together(wanted, language)
    heard_sounds = [word_sounds(word, language) for word in heard_words]
    heard_spellings = list(map(_singular, heard_words))
    best = Match()
    for first in range(len(heard_words) if spelling else 0):
        run_sound = run_spelling = ""
        for last in range(first, len(heard_words)):
            run_sound += heard_sounds[last]
            run_spelling += heard_spellings[last]
            if run_spelling == spelling and not _accents_differ(wanted_words, heard_words[first : last + 1]):
                return Match(1.0, first, last, certain=True)
            slips = Levenshtein.distance(sound, run_sound)
            similarity = 1 - slips / max(len(sound), len(run_sound), 1)
            if sound and similarity > best.similarity:
                best = Match(similarity, first, last, certain=slips <= len(sound) // _SOUNDS_PER_SLIP)
            # Silent words lengthen a run too.
            if len(run_sound) > 1.5 * len(sound) + 2 or last - first > 1.5 * len(spelling) + 2:
                break
    return best


def find_certain(wanted: str, heard: str, language: Language) -> Match | None:
    """Quick to rule a text out: cut in more pieces than it may have slips, one piece must be heard whole."""
    sound, spelling = _run_together(wanted, language)
    heard_sound, heard_spelling = _run_together(heard, language)
    count = len(sound) // _SOUNDS_PER_SLIP + 1
    pieces = (sound[len(sound) * n // count : len(sound) * (n + 1) // count] for n in range(count))
    if spelling not in heard_spelling and not any(piece in heard_sound for piece in pieces):
        return None
    return match if (match := find(wanted, heard, language)).certain else None


def essential(ending: str, language: Language) -> str:
    """An ending without what may be left out: its leading article, "à" or "de"."""
    parts = words(ending, language)
    leads = LEXICONS[language].optional_leads
    start = 0
    while start < min(2, len(parts) - 1) and parts[start] in leads:
        start += 1
    return joined(parts[start:], language)


@lru_cache(maxsize=4096)
def _run_together(text: str, language: Language) -> tuple[str, str]:
    """Its sounds, and its spelling."""
    parts = words(text, language)
    return "".join(word_sounds(word, language) for word in parts), "".join(map(_singular, parts))


@lru_cache(maxsize=4096)
def _singular(word: str) -> str:
    folded = fold(word).replace("'", "")
    return folded[:-1] if len(folded) > 3 and folded[-1] in "sx" and folded[-2] != "s" else folded


def _accents_differ(wanted: list[str], heard: list[str]) -> bool:
    """Typing "coule" for "coulé" is laziness; writing "pâté" for "pâte" means another word."""
    return any(
        not word.isascii() and fold(word) == fold(other) and word.count("é") > other.count("é")
        for other, word in zip(wanted, heard, strict=False)
    )
