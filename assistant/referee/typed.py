"""Typed text as an utterance, so that it is ruled on like speech."""

from collections.abc import Sequence

from assistant.languages.answers import spelt_out
from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import Match, essential, find
from assistant.languages.sounds import sounds
from assistant.languages.spelling import joined, words
from assistant.languages.typos import as_meant
from assistant.referee.numbers import PARTS
from assistant.rules.evidence import Hit, Phrase, Utterance

_CERTAIN = 8.0
_NEARLY = 0.85
# Words are given instants of their own, as a ruling looks at their order.
_SECONDS_PER_WORD = 0.001


def as_utterance(text: str, at: float, phrases: Sequence[Phrase], language: Language) -> Utterance:
    answers = (phrase.forms for phrase in phrases if phrase.role == "answer")
    said = as_meant(spelt_out(text, language), answers, language)
    hits = (_hit(phrase, said, at, language) for phrase in phrases if phrase.forms)
    end = at + len(words(said, language)) * _SECONDS_PER_WORD
    return Utterance(at, end, said, tuple(hit for hit in hits if hit), source="typed")


def _hit(phrase: Phrase, text: str, at: float, language: Language) -> Hit | None:
    said = dict.fromkeys(each for form in phrase.forms for each in (form, spelt_out(form, language)))
    forms = [form if phrase.role == "command" else essential(form, language) for form in said]
    look_for = _find_among_light_words if phrase.role == "answer" else find
    matches = [(look_for(form, text, language), len(sounds(form, language))) for form in forms]
    match, length = max(matches, key=lambda pair: (pair[0].certain, pair[0].similarity, pair[1]))
    if not match.certain and match.similarity < _NEARLY:
        return None
    # Of two commands that both fit, the longer is meant.
    score = _CERTAIN + length / 100 if match.certain else PARTS["weakest"]
    return Hit(phrase, score, at + match.first * _SECONDS_PER_WORD, at + (match.last + 1) * _SECONDS_PER_WORD)


def _find_among_light_words(form: str, text: str, language: Language) -> Match:
    """An article or a pronoun may have been added: "breaking some eggs"."""
    match = find(form, text, language)
    if match.certain or " " not in form:
        return match
    said = words(text, language)
    kept = [n for n, word in enumerate(said) if word not in LEXICONS[language].light_words]
    tight = find(form, joined([said[n] for n in kept], language), language)
    return Match(tight.similarity, kept[tight.first], kept[tight.last], True) if tight.certain else match
