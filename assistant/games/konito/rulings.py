"""The same word is a point from a teammate, a foul from the reader, and nothing in chatter."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from assistant.languages.answers import alternatives, one_by_one
from assistant.languages.bold import plain
from assistant.languages.dictionary import look_up
from assistant.languages.families import same_root
from assistant.languages.key_words import bare_forms, key_words, short_forms
from assistant.languages.language import Language
from assistant.languages.matching import find
from assistant.languages.sounds import sounds
from assistant.languages.spelling import content_words, fold
from assistant.referee.cases import Case
from assistant.referee.moment import Moment
from assistant.referee.numbers import BREACH, DOUBT, PARTS, SPEAKER, TALK
from assistant.referee.reactions import attempt, follows_yes
from assistant.referee.remarks import Kind, Manner, Remark, Speaker
from assistant.referee.rulings import Rulings
from assistant.referee.run_on import ran_on
from assistant.referee.talk import texts
from assistant.referee.understanding import manner_of, other_words, vocabulary
from assistant.rules.evidence import UNSURE, YES, Hit, Phrase
from assistant.rules.listening import Target

# On the Zipf scale.
_EVERY_WORD = 9


@dataclass(frozen=True)
class _Wording:
    """A way to give the ending. The reader may not know that a `variant` counts, so it is no sure foul."""

    phrase: Phrase
    distinctive: bool
    shortened: bool = False
    variant: bool = False


class KonitoRulings(Rulings):
    unaddressed = ("pass",)

    def suits(self, target: Target) -> bool:
        return bool(target.opening)

    def phrases(self, target: Target, language: Language) -> tuple[Phrase, ...]:
        return tuple(wording.phrase for wording in _wordings(target, language))

    def hidden_words(self, target: Target, language: Language) -> tuple[str, ...]:
        return _hidden_words(target, language)

    def remarks(self, target: Target, case: Case, moment: Moment) -> Iterator[Remark]:
        wordings = _wordings(target, moment.language)
        hits = [(wording, hit) for wording in wordings if (hit := moment.hit(wording.phrase))]
        for wording, hit in hits:
            if _is_telling(wording, hit, wordings, hits):
                yield (remark := _remark(wording, hit, target, case, moment))
                if case.reading and _may_be_offered(remark, moment):
                    yield replace(remark, manner="muffled", score=DOUBT["muffled"], unlike=True)
        if case.reading and all(hit.score < UNSURE for _, hit in hits):
            yield from _muffled_guess(target, moment)


RULINGS = KonitoRulings()


@lru_cache(maxsize=4096)
def _wordings(target: Target, language: Language) -> tuple[_Wording, ...]:
    """The fullest first."""
    wordings, taken = [], set[str]()
    for variant, endings in (
        (False, (target.answer,)),
        (True, one_by_one(target.also, target.answer, language)),
    ):
        written = [form for ending in endings for form in alternatives(ending, language)]
        whole, short = (
            list(map(plain, written)),
            [one for form in written for one in short_forms(form, language)],
        )
        distinctive = all(_is_distinctive(ending, language) for ending in endings)
        for shortened, all_forms in ((False, whole), (True, short)):
            if forms := tuple(form for form in dict.fromkeys(all_forms) if form not in taken):
                taken.update(forms)
                wordings.append(
                    _Wording(Phrase(forms, follows=target.opening), distinctive, shortened, variant)
                )
    bare = (form for text in alternatives(target.answer, language) for form in bare_forms(text, language))
    if forms := tuple(form for form in dict.fromkeys(bare) if form not in taken):
        wordings.append(_Wording(Phrase(forms, follows=target.opening), distinctive=False, shortened=True))
    return tuple(sorted(wordings, key=lambda wording: wording.shortened))


def _is_telling(
    wording: _Wording, hit: Hit, wordings: tuple[_Wording, ...], hits: list[tuple[_Wording, Hit]]
) -> bool:
    """Key words are heard in a plain whole ending too, which says more. A doubtful one needs them."""
    if wording.shortened:
        plainly = min(max(hit.score, YES), PARTS["plain"])
        wholes = (other for one, other in hits if not one.shortened and other.score >= plainly)
        return not any(hit.within(whole.start, whole.end) for whole in wholes)
    has_key_words = any(one.shortened and one.variant == wording.variant for one in wordings)
    return hit.score >= YES or not has_key_words or any(one.shortened for one, _ in hits)


def _is_distinctive(ending: str, language: Language) -> bool:
    """Words that go together are less rare than each alone, so all but the rarest count for half."""
    entries = (look_up(word, language) for word in key_words(ending, language))
    *others, rarest = sorted(_EVERY_WORD - (entry.commonness if entry else 0) / 10 for entry in entries) or [
        0
    ]
    return rarest + sum(others) / 2 >= TALK["distinctive"]


@lru_cache(maxsize=256)
def _hidden_words(target: Target, language: Language) -> tuple[str, ...]:
    """Small words, and those of the opening, are never a breach."""
    hidden = content_words(plain(target.answer), language)
    return tuple(word for word in hidden if not find(word, target.opening, language).certain)


def _remark(wording: _Wording, hit: Hit, target: Target, case: Case, moment: Moment) -> Remark:
    language, place = moment.language, moment.place(hit.start, hit.end)
    expected = vocabulary((target.opening, target.answer, *target.also), language)
    if reading := case.reading:
        # However the opening was written, it is no other talk.
        garbled = (word for word in place.before if reading.start <= word.middle <= reading.end)
        unexpected = {word for word in garbled if fold(word.text) not in expected}
        place = replace(place, before=tuple(word for word in place.before if word not in unexpected))
    manner = manner_of(place, hit.phrase.forms, expected, language)
    said = " ".join(texts(place.clause.words))
    kind = _kind(hit, texts(place.inside), target, language)
    return Remark(
        kind,
        hit.start,
        hit.end,
        hit.score,
        manner,
        _speaker(hit, manner, target, case, moment),
        said,
        distinctive=wording.distinctive,
        shortened=wording.shortened,
        arguable=wording.variant or kind == "root",
        after_yes=follows_yes(moment, hit.start, hit.end),
        unlike=moment.is_unlike(hit),
    )


def _kind(hit: Hit, written: list[str], target: Target, language: Language) -> Kind:
    """An ending is also heard in its letters, and in longer relatives: "conseil" in "conseiller"."""
    if sum(len(word) == 1 for word in written) >= BREACH["letters"]:
        return "spelt"
    in_a_relative = any(
        same_root(word, hidden, language) and len(sounds(word, language)) > len(sounds(hidden, language))
        for word in written
        for hidden in _hidden_words(target, language)
    )
    itself = any(find(form, " ".join(written), language).certain for form in hit.phrase.forms)
    return "root" if in_a_relative and not itself else "answer"


def _speaker(hit: Hit, manner: Manner, target: Target, case: Case, moment: Moment) -> Speaker:
    """An ending in the same breath as the opening's first reading is the reader's, however short it is."""
    holder, reading = moment.holder_of(target), case.reading
    if moment.player or moment.rules_out(holder):
        return moment.speaker(holder, hit.voice, "word")
    if hit.start < case.unanswered_until < hit.end:
        # An engine may stretch a word back over sound in which it had heard none.
        hit = replace(hit, start=case.unanswered_until)
    if reading and case.said_again and abs(hit.start - reading.end) <= SPEAKER["breath_seconds"]:
        both = (moment.speaker(holder, voice, "said_again") for voice in (reading.voice, hit.voice))
        return min(both, key=lambda speaker: speaker.holder)
    if reading and (odds := ran_on(reading, hit, moment.utterance, moment.talk)) is not None:
        return Speaker(odds, "run_on" if hit.voice and reading.voice else "no_break")
    if manner == "in_talk":
        return moment.speaker(holder, moment.voice_round(hit), "sentence")
    # With hedges round it, the sentence tells more than the word. Both must point to the reader.
    both = (moment.speaker(holder, voice, "word") for voice in (hit.voice, moment.voice_round(hit)))
    return min(both, key=lambda speaker: speaker.holder)


def _may_be_offered(remark: Remark, moment: Moment) -> bool:
    """A sentence that ends on the answer may be a guess in words that we do not know. Only a yes can tell."""
    said = remark.kind == "answer" and remark.manner == "in_talk" and remark.score >= YES
    after = moment.place(remark.start, remark.end).clause.after
    ends_on_it = not (moment.utterance.unfinished or other_words(after, moment.language))
    return said and ends_on_it and remark.speaker.holder <= SPEAKER["guesser"]


def _muffled_guess(target: Target, moment: Moment) -> Iterator[Remark]:
    """A try that the engine could not write, or wrote much like the ending, could have been it."""
    if guess := attempt(moment, moment.holder_of(target)):
        likeness = find(plain(target.answer), guess.words, moment.language).similarity
        if not guess.words or likeness >= DOUBT["alike"]:
            longest = DOUBT["seconds_a_sound"] * (len(sounds(plain(target.answer), moment.language)) + 2)
            too_long = not guess.words and guess.end - guess.start > longest
            yield replace(guess, kind="answer", manner="muffled", score=DOUBT["muffled"], unlike=too_long)
