"""Choose the stretches of an utterance whose voice matters, and add their prints to it."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

from assistant.audio.buffer import AudioBuffer
from assistant.hearing.speakers.voice_print import VoiceEncoder
from assistant.rules.evidence import UNSURE, YES, Hit, Utterance, Voice

# In seconds. A quick guesser treads on the end of an opening.
_OPENING_END = 0.2
_SENTENCE, _SAME_STRETCH, _HANDOVER = 2.0, 0.3, 0.35
# A print takes time, so it is only made of a hit that scores enough to be ruled on.
_WORTH_A_PRINT = {"answer": UNSURE, "opening": YES, "watched": YES}


def with_voices(utterance: Utterance, sound: AudioBuffer, encoder: VoiceEncoder) -> Utterance:
    @cache
    def voice(start: float, end: float) -> Voice | None:
        return encoder.voice(sound.during(start, end))

    def with_voice(hit: Hit) -> Hit:
        if hit.phrase.role == "command" or hit.score < _WORTH_A_PRINT[hit.phrase.role]:
            return hit
        if hit.phrase.role != "opening":
            # A word's end is often placed early, and a scrap of sound tells nothing of a voice.
            end = utterance.end if utterance.end - hit.end < _SAME_STRETCH else hit.end
            return replace(hit, voice=voice(max(min(hit.start, end - _SAME_STRETCH), utterance.start), end))
        if utterance.unfinished and utterance.end - hit.end < _SAME_STRETCH:
            return hit  # The next stretch holds more of it.
        return replace(hit, voice=voice(hit.start, hit.end - _OPENING_END * (hit.end < utterance.end)))

    hits = tuple(map(with_voice, utterance.hits))
    start, end = _last_sentence(utterance)
    for hit in hits:
        if hit.voice and abs(hit.start - start) + abs(end - hit.end) < _SAME_STRETCH:
            return replace(utterance, hits=hits, voice=hit.voice)
    return replace(utterance, hits=hits, voice=voice(start, end))


def _last_sentence(utterance: Utterance) -> tuple[float, float]:
    """The words since somebody else could have taken over, without the room's noise round them."""
    words, start, end = utterance.words, utterance.start, utterance.end
    if words:
        resumed = (
            later.start for earlier, later in pairwise(words) if later.start - earlier.end >= _HANDOVER
        )
        start, end = max(resumed, default=words[0].start), min(words[-1].end + _SAME_STRETCH / 2, end)
    read = (hit.end for hit in utterance.hits if hit.phrase.role == "opening" and hit.score >= YES)
    start = max([start, *(at for at in read if end - at > _SAME_STRETCH)])
    return max(min(start, end - _SAME_STRETCH), end - _SENTENCE, utterance.start), end
