"""The French and English models, when they are there: `arbitre models fetch vosk-fr vosk-en`."""

import pytest

from assistant.hearing.listener import Listener
from assistant.hearing.vosk.transcriber import VoskTranscriber
from assistant.rules.evidence import Phrase
from assistant.store.models import installed
from tests.support.speech import FACES, fair_face, mix_lines

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["fr", "en"])
def language(request):
    return request.param


@pytest.fixture(scope="module")
def hear(language):
    if (folder := installed(f"vosk-{language}")) is None:
        pytest.skip(f"vosk-{language} has not been fetched")
    engine = Listener("vosk", VoskTranscriber(folder, language), language)

    def accepted(lines, phrases):
        engine.restart()
        utterances = engine.feed(mix_lines(lines, language), phrases) + engine.flush(phrases)
        return {hit.phrase for utterance in utterances for hit in utterance.hits if hit.score >= 0}

    return accepted


@pytest.fixture
def openings(language):
    return {Phrase((opening,), "opening") for opening, _ in FACES[language]}


@pytest.fixture
def answers(language):
    return {Phrase((ending,)) for _, ending in FACES[language]}


def test_a_face_is_heard(hear, language, openings, answers):
    assert hear(fair_face(language), [*openings, *answers]) == openings | answers


def test_openings_and_wrong_guesses_give_no_answer(hear, language, openings, answers):
    wrong = {"fr": ["fromage", "passe-moi le sel"], "en": ["cheese", "pass me the salt"]}[language]
    lines = fair_face(language)[::2] + [(3 + 4 * n, "other", words) for n, words in enumerate(wrong)]

    assert not hear(lines, [*openings, *answers]) & answers


def test_commands_are_told_apart(hear, language):
    said, other = {"fr": ("Arbitre, passe", "Arbitre, stop"), "en": ("Referee, pass", "Referee, stop")}[
        language
    ]
    commands = [Phrase((words,), "command") for words in (said, other)]

    assert hear([(1, "reader", said)], commands) == {commands[0]}
