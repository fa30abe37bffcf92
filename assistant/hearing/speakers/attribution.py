"""Choose the stretches of an utterance whose voice matters, and add their prints to it."""

from dataclasses import replace
from functools import cache

from assistant.audio.buffer import AudioBuffer
from assistant.hearing.speakers.voice_print import VoiceEncoder
from assistant.rules.evidence import UNSURE, Hit, Utterance, Voice

# In seconds. A quick guesser treads on the end of an opening.
_OPENING_END = 0.2
_NEWS, _SAME_STRETCH = 1.6, 0.3


def with_voices(utterance: Utterance, sound: AudioBuffer, encoder: VoiceEncoder) -> Utterance:
    @cache
    def voice(start: float, end: float) -> Voice | None:
        return encoder.voice(sound.during(start, end))

    def with_voice(hit: Hit) -> Hit:
        if hit.score < UNSURE - 1 or hit.phrase.role == "command":
            return hit
        if hit.phrase.role != "opening":
            # A word's end is often placed early, and a scrap of sound tells nothing of a voice.
            end = utterance.end if utterance.end - hit.end < _SAME_STRETCH else hit.end
            return replace(hit, voice=voice(max(min(hit.start, end - _SAME_STRETCH), utterance.start), end))
        if utterance.unfinished and utterance.end - hit.end < _SAME_STRETCH:
            return hit  # The next stretch holds more of it.
        return replace(hit, voice=voice(hit.start, hit.end - _OPENING_END * (hit.end < utterance.end)))

    hits = tuple(map(with_voice, utterance.hits))
    # Of a long stretch, the last words are the news.
    start = max(utterance.start, utterance.end - _NEWS)
    for hit in hits:
        if hit.voice and max(hit.start - start, 0) + utterance.end - hit.end < _SAME_STRETCH:
            return replace(utterance, hits=hits, voice=hit.voice)
    return replace(utterance, hits=hits, voice=voice(start, utterance.end))
