"""Follow the reading of the openings, which tells what is being guessed and teaches the reader's voice."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from assistant.languages.language import Language
from assistant.languages.matching import find
from assistant.languages.sounds import sounds
from assistant.referee.cases import Case
from assistant.referee.moment import Moment
from assistant.referee.numbers import BACKGROUND, DOUBT
from assistant.referee.talk import texts
from assistant.rules.evidence import UNSURE, YES, Hit, Phrase
from assistant.rules.listening import Target

# An opening may outlast what an engine hears at once, so its last words are listened for too.
_LONG_OPENING, _LAST_SOUNDS = 28, 16
_ALIKE = 0.8


@lru_cache(maxsize=4096)
def opening_phrase(text: str, language: Language) -> Phrase:
    if len(sounds(text, language)) < _LONG_OPENING:
        return Phrase((text,), "opening")
    parts = text.split()
    tails = (" ".join(parts[first:]) for first in reversed(range(len(parts))))
    return Phrase(
        (text, next(tail for tail in tails if len(sounds(tail, language)) >= _LAST_SOUNDS)), "opening"
    )


def note_readings(moment: Moment, cases: Mapping[str, Case]) -> list[tuple[Target, Hit]]:
    """Note the openings that were said, and give those that are news."""
    heard = [
        (target, hit)
        for target in moment.listening.targets
        if target.opening and (hit := moment.hit(opening_phrase(target.opening, moment.language)))
        if hit.score >= UNSURE and cases[target.id].is_fresh(hit)
    ]
    taken: list[Hit] = []
    news = []
    for target, hit in sorted(heard, key=lambda pair: -pair[1].score):
        if any(hit.within(other.start, other.end) for other in taken):
            continue
        if hit.score < YES:
            if moment.place(hit.start, hit.end).inside and moment.utterance.levels:
                cases[target.id].half_read = hit.end, moment.utterance.peak(hit.start, hit.end)
        else:
            taken.append(hit)
            if _note(target, hit, cases[target.id], moment) and not target.found:
                news.append((target, hit))
    return news


def _note(target: Target, hit: Hit, case: Case, moment: Moment) -> bool:
    """Whether it is a new reading, and not the last one seen through another window."""
    last = case.reading
    same = last is not None and (hit.within(last.start, last.end) or last.within(hit.start, hit.end))
    if last and not same and hit.start < last.start:
        return False
    if not same:
        earlier = " ".join(texts(moment.talk.place(hit.start, hit.end).before))
        case.said_again = bool(last) or find(target.opening, earlier, moment.language).similarity >= _ALIKE
        case.said_again |= _follows_half_reading(hit, case, moment)
        case.tries = 0
    case.reading = replace(hit, voice=last.voice) if last and same and not hit.voice else hit
    case.is_open = True
    # A teammate may well echo an opening, so only its first reading teaches the voice.
    if not case.said_again and moment.player in ("", holder := moment.holder_of(target)):
        moment.voices.learn(holder, target.id, hit.voice)
    return not same


def _follows_half_reading(hit: Hit, case: Case, moment: Moment) -> bool:
    """If the reader was barely heard, a teammate's whole saying must not pass for their running on."""
    if case.half_read is None or not moment.utterance.levels:
        return False
    end, loudness = case.half_read
    as_loud = loudness >= moment.utterance.peak(hit.start, hit.end) - BACKGROUND["decibels"]
    return as_loud and 0 < hit.start - end <= DOUBT["reading_seconds"]
