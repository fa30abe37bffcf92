"""Fit the weights that turn voice prints into log-odds, into referee/fitted/voices.json.

    python -m training.fit_voices --corpus fr FOLDER SPEAKERS --corpus en ... --rooms FOLDER --noise FILE

A voice is learnt from one half of a sentence. It is compared with stretches of the other half, with a lone
word by the same speaker if there is one, and with the same of other people. Each sound gets a colour of its
own, so that a speaker is not known by their microphone.
"""

import argparse
from collections.abc import Iterator

import numpy as np

from assistant.audio.samples import RATE, Samples
from assistant.hearing.speakers.voice_print import VoiceEncoder
from assistant.referee.voices import comparison
from assistant.rules.evidence import Voice
from assistant.store import models
from benchmarks.rooms import audible, heard_from, seat, with_noise
from benchmarks.simulation import Recording
from training.speakers import NOISE_LEVELS, Speech, fit, parser_for_fit, speech_by_language

# In seconds.
_KNOWN, _STRETCHES = (0.25, 2.4), ((0.3, 0.8), (0.8, 2.0))
_STRANGERS = 4
_COLOUR_DB = 1.5


def sounds(
    sentence: Recording, speech: Speech, arguments: argparse.Namespace, rng: np.random.Generator
) -> Iterator[Samples]:
    """One half, stretches of the other, and perhaps a lone word, all from one seat."""
    response, noise = seat(arguments.rooms, rng), rng.choice(NOISE_LEVELS)

    def heard(samples: Samples) -> Samples:
        return with_noise(heard_from(response, _coloured(samples, rng)), arguments.noise, noise, rng)

    known, other = map(heard, np.array_split(audible(sentence.samples), 2)[:: rng.choice([-1, 1])])
    yield known[-int(np.exp(rng.uniform(*np.log(_KNOWN))) * RATE) :]
    for seconds in _STRETCHES:
        length = min(int(rng.uniform(*seconds) * RATE), len(other) - 1)
        # The louder of two, so that it is seldom a pause.
        yield max((other[at : at + length] for at in rng.integers(len(other) - length, size=2)), key=np.std)
    if own := speech.guesses.get(sentence.speaker):
        yield heard(audible(rng.choice(own).samples))


def _coloured(samples: Samples, rng: np.random.Generator) -> Samples:
    spectrum, gains = np.fft.rfft(samples), rng.normal(0, _COLOUR_DB, 6)
    decibels = np.interp(np.linspace(0, 1, len(spectrum)) ** 0.5, np.linspace(0, 1, len(gains)), gains)
    return np.fft.irfft(spectrum * 10 ** (decibels / 20)).astype(np.float32)


def examples(arguments: argparse.Namespace) -> Iterator[tuple[Voice, Voice, bool]]:
    """A voice, the one that is known, and whether they are one person's."""
    encoder, rng = VoiceEncoder(models.ensure("voice-encoder", print)), np.random.default_rng(arguments.seed)
    for speech in speech_by_language(arguments).values():
        chosen = np.resize(rng.permutation(speech.sentences), arguments.examples)
        heard = [(one, list(map(encoder.voice, sounds(one, speech, arguments, rng)))) for one in chosen]
        heard = [(one, voices) for one, voices in heard if all(voices)]
        for sentence, (known, *voices) in heard:
            others = [theirs[0] for one, theirs in heard if one.speaker != sentence.speaker]
            for voice in voices:
                yield voice, known, True
                yield from ((voice, others[n], False) for n in rng.integers(len(others), size=_STRANGERS))


def main() -> None:
    found = list(examples(parser_for_fit(__doc__, examples=400).parse_args()))
    terms = [comparison(voice, [known]) for voice, known, _ in found]
    # Likeness varies little, so it needs a large weight.
    fit("voices", terms, [same for *_, same in found], freedom=1000)


if __name__ == "__main__":
    main()
