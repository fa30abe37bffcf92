"""Typed text as an utterance, so that it is ruled on like speech."""

from collections.abc import Sequence

from assistant.languages.answers import spelt_out
from assistant.languages.language import Language
from assistant.languages.matching import essential, find
from assistant.languages.sounds import sounds
from assistant.languages.spelling import words
from assistant.languages.typos import as_meant
from assistant.rules.evidence import UNSURE, Hit, Phrase, Utterance

_CERTAIN = 8.0
_NEARLY = 0.85
# Words are given instants of their own, as a ruling looks at their order.
_SECONDS_PER_WORD = 0.001


def as_utterance(text: str, at: float, phrases: Sequence[Phrase], language: Language) -> Utterance:
    answers = (phrase.forms for phrase in phrases if phrase.role == "answer")
    said = as_meant(spelt_out(text, language), answers, language)
    hits = (_hit(phrase, said, at, language) for phrase in phrases)
    end = at + len(words(said, language)) * _SECONDS_PER_WORD
    return Utterance(at, end, said, tuple(hit for hit in hits if hit), source="typed")


def _hit(phrase: Phrase, text: str, at: float, language: Language) -> Hit | None:
    said = dict.fromkeys(each for form in phrase.forms for each in (form, spelt_out(form, language)))
    forms = [form if phrase.role == "command" else essential(form, language) for form in said]
    matches = [(find(form, text, language), len(sounds(form, language))) for form in forms]
    match, length = max(matches, key=lambda pair: (pair[0].certain, pair[0].similarity, pair[1]))
    if not match.certain and match.similarity < _NEARLY:
        return None
    # Of two commands that both fit, the longer is meant.
    score = _CERTAIN + length / 100 if match.certain else UNSURE * 0.75
    return Hit(phrase, score, at + match.first * _SECONDS_PER_WORD, at + (match.last + 1) * _SECONDS_PER_WORD)
