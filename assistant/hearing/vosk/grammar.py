"""The grammar given to Vosk: the expected phrases among decoys.

Vosk writes whatever it hears with the grammar's words, so a wrong guess needs something nearer than the
answer to land on. It only counts words and pairs of words, so repeating a sentence makes it likelier.
"""

import json
from collections.abc import Iterable, Sequence

from assistant.hearing.vosk.vocabulary import UNKNOWN, Vocabulary
from assistant.languages.language import LEXICONS, Language, folder_of
from assistant.languages.sounds import sounds
from assistant.languages.spelling import content_words
from assistant.rules.evidence import Phrase, Role

_WEIGHT: dict[Role, int] = {"answer": 4, "opening": 2, "command": 1, "watched": 1}
_FUNCTION_WORD_WEIGHT = 8
_UNKNOWN_WEIGHT = 20
_RIVALS = 4


def common_words(language: Language) -> list[str]:
    return (folder_of(language) / "decoys.txt").read_text(encoding="utf-8").split()


def grammar(phrases: Sequence[Phrase], decoys: Sequence[str], vocabulary: Vocabulary) -> str:
    """`decoys` must hold a known word: an empty grammar crashes Vosk."""
    lexicon = LEXICONS[vocabulary.language]
    sentences = vocabulary.known(decoys)
    sentences += vocabulary.known(lexicon.function_words.intersection(decoys)) * _FUNCTION_WORD_WEIGHT
    sentences += vocabulary.known([UNKNOWN]) * _UNKNOWN_WEIGHT
    companions: set[str] = set()
    for phrase in set(phrases):
        # An ending whose opening is awaited counts as an answer already, so the grammar lasts a whole face.
        role = "answer" if phrase.follows else phrase.role
        for form in phrase.forms:
            if tokens := vocabulary.spell(form):
                sentences += [" ".join(tokens)] * _WEIGHT[role]
                companions.update(vocabulary.elided(tokens[0]))
            if role == "answer":
                companions.update(_rivals(form, vocabulary))
    sentences += companions.difference(sentences)
    # Vosk does not decode \u escapes. Sorted, the same phrases always give the same grammar.
    return json.dumps(sorted(sentences), ensure_ascii=False)


def _rivals(answer: str, vocabulary: Vocabulary) -> Iterable[str]:
    """The sound-alikes of an answer's words, such as "poison" for "poisson". A homophone is no rival."""
    language = vocabulary.language
    for word in content_words(answer, language):
        by_sound = {sounds(word, language): word}
        for neighbour in vocabulary.neighbours(word):
            by_sound.setdefault(sounds(neighbour, language), neighbour)
        yield from list(by_sound.values())[1 : 1 + _RIVALS]
