"""Rule on a guess at a sign: every bold word, in any order, from one person in one go."""

from collections.abc import Sequence
from itertools import pairwise, product
from statistics import fmean

from assistant.languages.language import Language
from assistant.referee import wanted
from assistant.referee.cases import Case
from assistant.referee.voices import Voices, same_speaker
from assistant.rules.actions import Action
from assistant.rules.evidence import YES, Hit, Utterance, Voice
from assistant.rules.listening import Listening, Target

_LONGEST_GUESS = 7.0
_LONGEST_GAP = 2.2
_HEARINGS_KEPT = 3
# Plain words vouch for one doubtful word, but no word may be missing.
_WEAKEST_WORD, _PLAIN = -1.5, 2.5
_HANDOVER_SECONDS = 0.3
_ANOTHER_VOICE = -1.5


def rule(
    utterance: Utterance, target: Target, listening: Listening, case: Case, voices: Voices, language: Language
) -> list[Action]:
    required = wanted.required_words(target, language)
    fresh = [hit for hit in utterance.hits if hit.phrase in required and case.is_fresh(hit)]
    if utterance.source == "typed":
        case.parts.clear()
    case.parts = [hit for hit in case.parts if utterance.end - hit.start <= _LONGEST_GUESS] + fresh
    hearings = [[hit for hit in case.parts if hit.phrase == phrase][-_HEARINGS_KEPT:] for phrase in required]
    guess = next(filter(_is_one_guess, product(*hearings)), None) if fresh else None
    if guess is None:
        return []
    voice = _blended(guess)
    holder = target.holder or listening.holder
    if voices.certain_speaker((*listening.guessers, holder), voice) == (holder,):
        return []
    case.close(max(hit.end for hit in guess))
    finder = voices.certain_speaker(listening.guessers, voice)
    return [Action("found", max(hit.start for hit in guess), target.id, finder, how="heard")]


def _is_one_guess(hits: Sequence[Hit]) -> bool:
    weakest, *others = sorted(hit.score for hit in hits)
    if weakest < YES and (weakest < _WEAKEST_WORD or min(others, default=weakest) < _PLAIN):
        return False
    in_order = sorted(hits, key=lambda hit: hit.start)
    for earlier, later in pairwise(in_order):
        # One sound is not two words. Times are rough, though, so two plain words may seem to overlap.
        one_sound = later.within(earlier.start, earlier.end) and min(earlier.score, later.score) < _PLAIN
        if later.start - earlier.end > _LONGEST_GAP or one_sound:
            return False
    return not any(_changes_voice(in_order[:cut], in_order[cut:]) for cut in range(1, len(in_order)))


def _changes_voice(before: Sequence[Hit], after: Sequence[Hit]) -> bool:
    """Prints of single words are rough, so they are only believed where another could have taken over."""
    if after[0].start - before[-1].end < _HANDOVER_SECONDS:
        return False
    later = _blended(after)
    return (same_speaker(_blended(before), [later] if later else []) or 0) < _ANOTHER_VOICE


def _blended(hits: Sequence[Hit]) -> Voice | None:
    voices = [hit.voice for hit in hits if hit.voice]
    if not voices:
        return None
    seconds = [voice.seconds for voice in voices]
    centre = [fmean(values, seconds) for values in zip(*(voice.print for voice in voices), strict=True)]
    length = sum(value**2 for value in centre) ** 0.5 or 1
    pitch = fmean([voice.pitch for voice in voices if voice.pitch] or [0])
    timbre = tuple(fmean(values, seconds) for values in zip(*(voice.timbre for voice in voices), strict=True))
    return Voice(tuple(value / length for value in centre), pitch, sum(seconds), timbre=timbre)
