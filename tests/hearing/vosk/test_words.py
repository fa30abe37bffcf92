"""Spelling, grammar and scores in French, on a small vocabulary written the way Vosk's are."""

import json

import numpy as np
import pytest

from assistant.hearing.engine import Transcribed
from assistant.hearing.finder import PhraseFinder
from assistant.hearing.segmenter import Speech
from assistant.hearing.vosk.decoder import Alternative
from assistant.hearing.vosk.grammar import common_words, grammar
from assistant.hearing.vosk.scoring import VoskTranscription
from assistant.hearing.vosk.vocabulary import Vocabulary
from assistant.languages.language import LANGUAGES
from assistant.rules.evidence import Phrase, Word

TOKENS = """<eps> [unk] le la les de l' d' l'eau d'eau eau été cœur arc-en-ciel vingt-deux poisson poissons
poison boisson coulé couler vilain ville chausse trappe mirliton carabine Paris arbitre passe pause souris
dansent"""
VOCABULARY = Vocabulary(TOKENS.split(), "fr")


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("L’eau", "l'eau"),
        ("d'e\u0301te\u0301", "d' été"),
        ("le coeur", "le cœur"),
        ("Arc en ciel", "arc-en-ciel"),
        ("chausse-trappe", "chausse trappe"),
        ("22", "vingt-deux"),
        ("paris", "Paris"),
    ],
)
def test_text_is_spelt_as_the_model_spells(text, tokens):
    assert VOCABULARY.spell(text) == tokens.split()
    assert VOCABULARY.unknown_words(text) == []


@pytest.mark.parametrize(
    ("word", "stand_in", "reported"),
    [
        ("mirlitons", "mirliton", False),
        ("chaussetrappe", "chausse trappe", False),
        ("carabin", "carabine", True),
        ("xylophone", "", True),
    ],
)
def test_a_missing_word_gets_a_stand_in_that_sounds_like_it(word, stand_in, reported):
    assert VOCABULARY.spell(word) == stand_in.split()
    assert VOCABULARY.unknown_words(f"le {word}") == [word] * reported


def test_the_grammar_holds_the_answers_their_rivals_and_only_known_words():
    text = grammar([Phrase(("poisson", "été")), Phrase(("eau",))], ["ville", "absent"], VOCABULARY)
    sentences = json.loads(text)

    assert "été" in text
    assert {"poisson", "poison", "boisson", "ville", "l'eau", "[unk]"} <= set(sentences)
    assert not {"absent", "poissons", ""} & set(sentences)
    assert sentences.count("poisson") > sentences.count("poison")


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_a_thousand_decoys(language):
    decoys = common_words(language)

    assert len(set(decoys)) == len(decoys) > 1000
    assert all(word == word.lower() for word in decoys)


def timed(text, start=0):
    return tuple(Word(word, start + n, start + n + 1) for n, word in enumerate(text.split()))


def hits(phrases, alternatives, before, vocabulary):
    words = alternatives[0].words
    speech = Speech(np.zeros(0, np.float32), words[0].start, words[0].start, words[-1].end)
    heard = Transcribed(speech, VoskTranscription(alternatives, before, vocabulary))
    return PhraseFinder("fr").utterance(heard, phrases).hits


def verdict(form, readings, role="answer"):
    found = hits(
        [Phrase((form,), role)], [Alternative(timed(text), lag) for text, lag in readings], (), VOCABULARY
    )
    return "no" if not found else "yes" if found[0].score >= 0 else "unsure"


@pytest.mark.parametrize(
    ("form", "readings", "expected"),
    [
        ("poisson", [("le poisson [unk]", 0)], "yes"),
        ("poisson", [("poison", 0)], "no"),
        ("poisson", [("poison", 0), ("poisson", 1)], "unsure"),
        ("poisson", [("poison", 0), ("poisson", 4)], "no"),
        ("vilain", [("ville", 0)], "no"),
        ("coulé", [("couler", 0), ("coulé", 0.1)], "yes"),
        ("eau", [("l'eau", 0)], "yes"),
        ("eau", [("eau", 0), ("le", 1)], "unsure"),
        ("mirlitons", [("mirliton", 0)], "yes"),
        ("carabin", [("carabine", 0)], "unsure"),
        ("les souris dansent", [("les souris [unk] [unk] dansent", 0)], "no"),
        ("poisson", [("[unk]", 0), ("poisson", 1)], "unsure"),
        ("eau", [("eau", 0)], "yes"),
        ("eau", [("eau" + " le" * n, n / 10) for n in range(8)], "unsure"),
        ("le xylophone", [("le [unk]", 0)], "no"),
        ("les souris dansent", [("les souris pensent", 0)], "unsure"),
    ],
)
def test_an_answer_is_scored_against_the_rival_readings(form, readings, expected):
    assert verdict(form, readings) == expected


def test_unknown_speech_stays_among_the_words_so_that_other_talk_shows():
    heard = VoskTranscription([Alternative(timed("[unk] poisson [unk]"), 0)], (), VOCABULARY)

    assert ([word.start for word in heard.words], heard.text) == ([0, 1, 2], "… poisson …")


def test_roles_ask_for_more_or_less():
    assert verdict("quand le chat n'est pas là", [("quand le rat est pas là", 0)], "opening") == "yes"
    assert verdict("Arbitre, passe", [("arbitre pause", 0)], "command") == "no"
    assert verdict("les souris dansent", [("les souris pensent", 0)], "watched") == "no"


def test_a_word_of_the_previous_stretch_is_not_reported_again_but_its_repeat_is():
    def starts(text):
        found = hits([Phrase(("vilain",))], [Alternative(timed(text, 5), 0)], timed("vilain", 3), VOCABULARY)
        return [hit.start for hit in found]

    assert starts("ville") == []
    assert starts("le vilain") == [6]
