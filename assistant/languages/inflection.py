"""The numbers, genders and tenses in which a word of a card may be said."""

from functools import lru_cache

from assistant.languages.dictionary import lemmas, look_up
from assistant.languages.language import LEXICONS, Language
from assistant.languages.sounds import sounds
from assistant.languages.spelling import joined, words


@lru_cache(maxsize=1024)
def inflections(text: str, language: Language) -> tuple[str, ...]:
    """The text itself, then each usual form that sounds different, likeliest first."""
    parts, lexicon = words(text, language), LEXICONS[language]
    # A verb that leads may be a function word: "faire du surf".
    heads = [
        n
        for n, word in enumerate(parts)
        if word not in (lexicon.function_words if n else lexicon.light_words | lexicon.links)
    ]
    by_sound = {sounds(text, language): text}
    for n in dict.fromkeys(heads[:1] + heads[-1:]):
        # Only the first word of a compound may be a verb: "teddy bears" changes in number alone.
        for form in _forms(parts[n], language)[: None if n == heads[0] else 2]:
            inflected = joined([*parts[:n], form, *parts[n + 1 :]], language)
            by_sound.setdefault(sounds(inflected, language), inflected)
    return tuple(by_sound.values())


def _forms(word: str, language: Language) -> tuple[str, ...]:
    lemma = look_up(lemmas(word, language)[0], language)
    if lemma and (lemma.forms or lemma.in_lexicon):
        return lemma.word, *lemma.forms
    for ending, replacements in LEXICONS[language].regular_endings.items():
        if word.endswith(ending):
            return tuple(word.removesuffix(ending) + replacement for replacement in replacements)
    return ()
