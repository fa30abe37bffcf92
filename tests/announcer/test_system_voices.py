from types import SimpleNamespace

import pytest

from assistant.announcer.voice_worker import best_voice

MACOS = {
    "com.apple.speech.synthesis.voice.Albert": "en_US",
    "com.apple.speech.synthesis.voice.BadNews": "en_US",
    "com.apple.eloquence.fr-FR.Eddy": "fr_FR",
    "com.apple.eloquence.fr-FR.Grandma": "fr_FR",
    "com.apple.voice.compact.en-US.Samantha": "en_US",
    "com.apple.voice.compact.fr-FR.Thomas": "fr_FR",
}
VOICES = [SimpleNamespace(id=name, languages=[tag]) for name, tag in MACOS.items()]


@pytest.mark.parametrize(
    ("default", "language", "expected"),
    [("Thomas", "en", "Samantha"), ("Samantha", "fr", "Thomas"), ("Grandma", "fr", "Grandma")],
)
def test_a_novelty_voice_is_taken_only_if_it_is_the_users_own(default, language, expected):
    own = next(name for name in MACOS if name.endswith(default))
    assert best_voice(VOICES, own, language).endswith(expected)


def test_windows_names_the_language_in_the_id():
    voices = [SimpleNamespace(id=f"TTS_MS_{name}", languages=[]) for name in ("EN-US_ZIRA", "FR-FR_HORTENSE")]
    assert best_voice(voices, voices[0].id, "fr") == voices[1].id
    with pytest.raises(LookupError):
        best_voice(voices[:1], None, "fr")
