"""A guess is every bold word, in any order, from one person in one go, and none denied or in a list."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, product

from assistant.languages.bold import bold_words
from assistant.languages.inflection import inflections
from assistant.languages.language import Language
from assistant.languages.matching import find
from assistant.languages.spelling import content_words, fold
from assistant.languages.synonyms import everyday_names
from assistant.referee.cases import Case, Part
from assistant.referee.moment import Moment
from assistant.referee.numbers import PARTS, SPEAKER
from assistant.referee.remarks import Manner, Remark
from assistant.referee.rulings import Rulings
from assistant.referee.talk import Written, texts
from assistant.referee.understanding import is_denied, is_listed, is_taken_back, vocabulary
from assistant.referee.voices import blended, same_speaker
from assistant.rules.evidence import TABLE, UNSURE, YES, Hit, Phrase
from assistant.rules.listening import Listening, Target

_HEARINGS_KEPT = 3


class WatzitRulings(Rulings):
    giving_up_is_a_guess = True

    def suits(self, target: Target) -> bool:
        return bool(bold_words(target.answer)) and not target.opening

    def phrases(self, target: Target, language: Language) -> tuple[Phrase, ...]:
        return _required_words(target, language)

    def hidden_words(self, target: Target, language: Language) -> tuple[str, ...]:
        return tuple(content_words(" ".join(bold_words(target.answer)), language))

    def gives_clues(self, listening: Listening) -> bool:
        return listening.describing

    def is_near(self, target: Target, moment: Moment) -> bool:
        hits = (moment.hit(phrase) for phrase in _required_words(target, moment.language))
        said = [bool(hit and hit.score >= YES) for hit in hits]
        return said.count(False) == 1 and said.count(True) > 1

    def remarks(self, target: Target, case: Case, moment: Moment) -> Iterator[Remark]:
        required, utterance = _required_words(target, moment.language), moment.utterance
        fresh = [hit for phrase in required if (hit := moment.hit(phrase)) and hit.score >= UNSURE]
        fresh = list(filter(case.is_fresh, fresh))
        recent = (part for part in case.parts if utterance.end - part.hit.start <= PARTS["seconds"])
        case.parts = [*(() if moment.typed else recent), *(Part(hit, utterance.microphone) for hit in fresh)]
        if fresh and (guess := _whole_guess(required, target, case, moment)):
            yield guess


RULINGS = WatzitRulings()


@lru_cache(maxsize=256)
def _required_words(target: Target, language: Language) -> tuple[Phrase, ...]:
    """A phrase for each bold word, in every number and tense, with its synonyms."""
    bold = bold_words(target.answer)
    names = {word: [word, *everyday_names(word, language)] for word in bold}
    for item in target.also:
        owner, _, synonym = item.rpartition("=")
        for word in [word for word in bold if fold(word) == fold(owner.strip())] or bold[-1:]:
            names[word].append(synonym.strip())
    return tuple(
        Phrase(tuple(dict.fromkeys(form for name in own for form in inflections(name, language))))
        for own in names.values()
    )


def _whole_guess(required: Sequence[Phrase], target: Target, case: Case, moment: Moment) -> Remark | None:
    """The best way to take one hearing of each word from this microphone."""
    own = [part.hit for part in case.parts if part.microphone == moment.utterance.microphone]
    own.sort(key=lambda hit: (hit.score >= YES, hit.start))
    hearings = [[hit for hit in own if hit.phrase.forms == one.forms][-_HEARINGS_KEPT:] for one in required]
    expected = vocabulary((form for phrase in required for form in phrase.forms), moment.language)
    faults = {hit: _fault(hit, expected, moment) for each in hearings for hit in each}
    guesses = []
    for choice in product(*hearings):
        hits = sorted(choice, key=lambda hit: hit.start)
        if _is_one_go(hits, moment):
            changes = moment.utterance.microphone == TABLE and _changes_voice(hits, moment)
            manner = next(filter(None, map(faults.get, hits)), "several_voices" if changes else "guess")
            guesses.append((manner == "guess", _score(hits), manner, hits))
    if not guesses:
        return None
    _, score, manner, hits = max(guesses, key=lambda guess: guess[:2])
    start, end, voice = hits[0].start, max(hit.end for hit in hits), blended(hit.voice for hit in hits)
    holder, guessers = moment.holder_of(target), moment.listening.guessers
    speaker = moment.speaker(holder, voice, "sentence")
    if not moment.player:
        # Everybody's voice is weighed, so that a guesser who sounds like the drawer is not silenced.
        player = moment.voices.certain_speaker((*guessers, holder), voice)
        speaker = replace(speaker, player=player, evidence=speaker.evidence if player == holder else "none")
    said = " ".join(texts(moment.talk.place(start, end).inside))
    return Remark("answer", start, end, score, manner, speaker, said, distinctive=True)


def _score(hits: Sequence[Hit]) -> float:
    """That of the weakest word, for which plain ones vouch."""
    weakest, *others = sorted(hit.score for hit in hits)
    vouched = (
        weakest >= PARTS["weakest"] and min(others, default=weakest) >= YES and sum(others) >= PARTS["plain"]
    )
    return max(weakest, YES) if vouched else weakest


def _fault(hit: Hit, expected: frozenset[str], moment: Moment) -> Manner | None:
    language, place = moment.language, moment.talk.place(hit.start, hit.end)
    place = place.between(hit.start - PARTS["seconds"] / 2, hit.end + PARTS["seconds"] / 2)
    if is_denied(place, expected, language) or is_taken_back(place, language):
        # "Not a cat, a kitten" denies one name of the word, and gives another.
        later = " ".join(texts(place.after))
        return None if any(find(form, later, language).certain for form in hit.phrase.forms) else "denied"
    return "listed" if is_listed(place, expected, language) else None


def _pause(earlier: Hit, later: Hit, moment: Moment) -> float:
    """The longest time between the two in which no word was heard."""
    between = moment.talk.place(earlier.end, later.start).inside
    spans: list[Hit | Written] = [earlier, *between, later]
    return max(two.start - one.end for one, two in pairwise(spans))


def _is_one_go(hits: Sequence[Hit], moment: Moment) -> bool:
    for earlier, later in pairwise(hits):
        # One sound is not two words. Times are rough, though, so two plain words may seem to overlap.
        one_sound = (
            later.within(earlier.start, earlier.end) and min(earlier.score, later.score) < PARTS["plain"]
        )
        if _pause(earlier, later, moment) > PARTS["gap_seconds"] or one_sound:
            return False
    return True


def _changes_voice(hits: Sequence[Hit], moment: Moment) -> bool:
    """Prints of single words are rough, so they are only believed where another could have taken over."""
    turns = [[hits[0]]]
    for earlier, later in pairwise(hits):
        if _pause(earlier, later, moment) >= SPEAKER["handover_seconds"]:
            turns.append([])
        turns[-1].append(later)
    for turn in turns if len(turns) > 1 else ():
        rest = blended(hit.voice for hit in hits if hit not in turn)
        if (same_speaker(blended(hit.voice for hit in turn), [rest] if rest else []) or 0) < SPEAKER["same"]:
            return True
    return False
