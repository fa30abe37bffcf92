"""Fit the weights that tell a reader who runs on from a quick guesser, into referee/fitted/run_on.json.

    python -m training.fit_run_on --corpus fr FOLDER SPEAKERS --corpus en ... --rooms FOLDER --noise FILE

Running on is a sentence whose last word stands for the ending. In a quick guess, another voice treads on a
sentence's end. Both are heard by the engine, so its rough times are learnt too. Fit the voices first.
"""

import argparse
from collections.abc import Iterator

import numpy as np

from assistant.audio.buffer import AudioBuffer
from assistant.audio.samples import RATE, Samples
from assistant.hearing.engine import Transcribed
from assistant.hearing.finder import PhraseFinder
from assistant.hearing.registry import HearingOptions
from assistant.hearing.segmenter import Speech
from assistant.hearing.speakers.attribution import with_voices
from assistant.hearing.speakers.voice_print import VoiceEncoder
from assistant.languages.language import Language
from assistant.referee.run_on import terms
from assistant.referee.talk import Talk
from assistant.rules.evidence import YES, Phrase
from assistant.store import models
from benchmarks.recognition_cache import cached_listener
from benchmarks.rooms import audible, heard_from, seat, with_noise
from benchmarks.simulation import Recording
from training.speakers import NOISE_LEVELS, fit, parser_for_fit, speech_by_language

# In seconds.
_READ, _MARGIN, _PAUSES = 2.0, 0.2, (-0.2, 0.2)
_OPENING_WORDS, _SHORTEST_ENDING = 3, 5
_GUESS_DB = (-6, 6)


def staged(
    reader: Recording, guess: Recording | None, arguments: argparse.Namespace, rng: np.random.Generator
) -> tuple[Samples, str, str]:
    """The sound, the opening and the ending."""
    margin, opening, ending = int(_MARGIN * RATE), reader.text.split(), guess.text.split() if guess else []
    mix = heard_from(seat(arguments.rooms, rng), audible(reader.samples), margin)
    mix = mix[-int(_READ * RATE) - margin :]
    if guess:
        said = heard_from(seat(arguments.rooms, rng), audible(guess.samples), margin)
        at = len(mix) - margin + int(rng.uniform(*_PAUSES) * RATE)
        mix = np.pad(mix, (0, at + len(said) - len(mix)))
        mix[at:] += said * 10 ** (rng.uniform(*_GUESS_DB) / 20)
    while not guess and len("".join(ending)) < _SHORTEST_ENDING:
        ending.insert(0, opening.pop())
    sound = with_noise(np.pad(mix, (margin, 0)), arguments.noise, rng.choice(NOISE_LEVELS), rng)
    return sound, " ".join(opening[-_OPENING_WORDS:]), " ".join(ending)


def heard(
    sound: Samples, opening: str, ending: str, language: Language, encoder: VoiceEncoder
) -> dict[str, float] | None:
    recogniser = cached_listener(HearingOptions(language, "parakeet")).transcriber.recogniser
    speech = Speech(sound, 0.0, _MARGIN, len(sound) / RATE - _MARGIN)
    phrases = Phrase((opening,), "opening"), Phrase((ending,), follows=opening)
    utterance = PhraseFinder(language).utterance(Transcribed(speech, recogniser.recognise(speech)), phrases)
    buffer = AudioBuffer(seconds=10)
    buffer.add(sound)
    hits = [hit for hit in with_voices(utterance, buffer, encoder).hits if hit.score >= YES]
    talk = Talk(language)
    talk.add(utterance)
    return terms(hits[0], hits[1], utterance, talk) if len(hits) == len(phrases) else None


def examples(arguments: argparse.Namespace) -> Iterator[tuple[dict[str, float], bool]]:
    """With whether the reader ran on."""
    encoder, rng = VoiceEncoder(models.ensure("voice-encoder", print)), np.random.default_rng(arguments.seed)
    for language, speech in speech_by_language(arguments).items():
        for number, reader in enumerate(np.resize(rng.permutation(speech.sentences), arguments.examples)):
            guess = speech.guess(reader.speaker, rng) if number % 2 else None
            if found := heard(*staged(reader, guess, arguments, rng), language, encoder):
                yield found, guess is None


def main() -> None:
    arguments = parser_for_fit(__doc__, examples=240).parse_args()
    fit("run_on", *zip(*examples(arguments), strict=True), freedom=3)


if __name__ == "__main__":
    main()
