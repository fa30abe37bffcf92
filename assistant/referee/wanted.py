"""The phrases to listen for, for one target."""

from dataclasses import dataclass
from functools import lru_cache

from assistant.languages.answers import alternatives
from assistant.languages.bold import bold_words
from assistant.languages.inflection import inflections
from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import find
from assistant.languages.sounds import sounds
from assistant.languages.spelling import content_words, fold
from assistant.rules.evidence import Phrase, Role
from assistant.rules.listening import Target

# An opening may outlast what an engine hears at once, so its last words are listened for too.
_LONG_OPENING, _LAST_SOUNDS = 28, 16
_LETTERS_SPELT = 4
_SHORTEST_FORBIDDEN = 3


@dataclass(frozen=True)
class Breach:
    """Something that only the holder of the secret may not say. `kind` goes into a foul's value."""

    kind: str
    phrase: Phrase


def opening(target: Target, language: Language) -> Phrase:
    return Phrase(_opening_forms(target.opening, language), "opening")


def ending(target: Target, language: Language, role: Role = "answer") -> Phrase:
    return Phrase((*alternatives(target.answer, language), *target.also), role, follows=target.opening)


@lru_cache(maxsize=256)
def required_words(target: Target, language: Language) -> tuple[Phrase, ...]:
    """A phrase for each bold word, in every number and tense, with its synonyms."""
    bold = bold_words(target.answer)
    names = {word: [word] for word in bold}
    for item in target.also:
        owner, _, synonym = item.rpartition("=")
        for word in [word for word in bold if fold(word) == fold(owner.strip())] or bold[-1:]:
            names[word].append(synonym.strip())
    return tuple(
        Phrase(tuple(dict.fromkeys(form for name in own for form in inflections(name, language))))
        for own in names.values()
    )


@lru_cache(maxsize=256)
def hidden_words(target: Target, language: Language) -> tuple[str, ...]:
    """The words whose families the holder may not use. Those of the opening are never a breach."""
    hidden = content_words(" ".join(bold_words(target.answer)) or target.answer, language)
    return tuple(word for word in hidden if not find(word, target.opening, language).certain)


@lru_cache(maxsize=256)
def breaches(target: Target, language: Language) -> tuple[Breach, ...]:
    hidden = hidden_words(target, language)
    # One word of a longer ending is not the ending, but it is of its family.
    parts = hidden if len(hidden) > 1 and not bold_words(target.answer) else ()
    relatives = tuple(
        word
        for word in (*parts, *target.forbidden)
        if len(sounds(word, language)) >= _SHORTEST_FORBIDDEN
        and word.lower() not in LEXICONS[language].function_words
        and not find(word, target.opening, language).certain
    )
    spelt = tuple("-".join(fold(word)[:_LETTERS_SPELT].upper()) for word in hidden if len(word) > 2)
    kinds = {"root": relatives, "spelt": spelt}
    return tuple(Breach(kind, Phrase(forms, "watched")) for kind, forms in kinds.items() if forms)


def agreement(language: Language) -> Phrase:
    return Phrase(tuple(sorted(LEXICONS[language].agreements)), "watched")


@lru_cache(maxsize=1024)
def _opening_forms(text: str, language: Language) -> tuple[str, ...]:
    if len(sounds(text, language)) < _LONG_OPENING:
        return (text,)
    parts = text.split()
    tails = (" ".join(parts[first:]) for first in reversed(range(len(parts))))
    return text, next(tail for tail in tails if len(sounds(tail, language)) >= _LAST_SOUNDS)
