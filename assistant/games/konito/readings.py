"""Which of the sayings that an utterance resembles were really read from a card, and up to where."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.games.konito.box_card import BoxCard
from assistant.games.konito.numbers import MATCH, READING
from assistant.games.konito.rulings import RULINGS
from assistant.games.konito.sayings import known_sayings, sound_of
from assistant.games.konito.shortlist import Cut, cuts, rivals
from assistant.games.konito.unknown_sayings import Exchange
from assistant.languages.sounds import sounds
from assistant.referee.moment import Moment
from assistant.referee.numbers import BLAME
from assistant.referee.openings import opening_phrase
from assistant.referee.run_on import ran_on
from assistant.referee.talk import Written
from assistant.referee.understanding import other_words
from assistant.rules.evidence import UNSURE, YES, Hit


@dataclass(frozen=True)
class Reading:
    """An opening, with a cut for each saying that it may begin, the likeliest first.

    One that `is_sure` is too long to be an accident, and begins no other. A saying that came
    `in_one_breath` is `arguable` if it may be a clue to another, or may have had two speakers.
    """

    cuts: tuple[Cut, ...]
    is_sure: bool
    in_one_breath: bool = False
    arguable: bool = False

    @property
    def sounds(self) -> set[str]:
        return {cut.heard.saying.sound for cut in self.cuts}

    @property
    def handicap(self) -> float:
        """An ending is less likely for being one of several, or after an opening that was misheard."""
        return math.log(len(self.cuts)) + (0 if self.is_sure else READING["slip"] * self.cuts[0].heard.slips)

    def narrowed(self, later: "Reading") -> "Reading":
        """The words that came since have told which saying it is."""
        if not later.cuts[0].heard.is_whole:
            return self
        kept = tuple(cut for cut in self.cuts if cut.heard.saying.sound in later.sounds)
        return replace(self, cuts=kept or later.cuts)

    def is_answered(self, moment: Moment, start: float, end: float) -> bool:
        """Whether one of its endings was said then."""
        hits = (hit for cut in self.cuts if (hit := _ending(cut, moment)))
        return any(hit.score >= self.handicap and hit.start < end and start < hit.end for hit in hits)

    def answered_until(self, moment: Moment) -> float:
        """When its ending, if this utterance has it, is surely still being said."""
        hit = _ending(self.cuts[0], moment)
        return hit.end - READING["stop"] if hit and hit.score >= YES else 0.0

    def ranked(self, moment: Moment) -> "Reading":
        """The saying whose ending has just been heard comes first."""

        def score(cut: Cut) -> float:
            return max(hit.score, UNSURE) if (hit := _ending(cut, moment)) else UNSURE

        return replace(self, cuts=tuple(sorted(self.cuts, key=score, reverse=True)))


def readings_in(moment: Moment, card: BoxCard, exchange: Exchange) -> Iterator[Reading]:
    language, utterance = moment.language, moment.utterance
    words = moment.talk.place(exchange.since, utterance.end).inside
    on_it, played = ({sound_of(row, language) for row in rows} for rows in (card.on_it, card.played))

    def sound_score(opening: str) -> float:
        hit = moment.hit(opening_phrase(opening, language))
        return hit.score if hit else -math.inf

    for run in known_sayings(language, card.own).begun_in(words, utterance.start, sound_score):
        if any(one.saying.sound in on_it for one in run) or (
            run[0].is_whole and run[0].saying.sound in played
        ):
            continue
        heard = rivals([one for one in run if one.saying.sound not in played] or run)
        chosen = [
            cut
            for one in heard
            if (cut := _cut(cuts(one, words, language, not utterance.unfinished), moment))
        ]
        if not chosen or heard[0].saying.sound in played or not _is_read(chosen[0], words, moment):
            continue
        first = chosen[0]
        in_one_breath = first.heard.is_whole and not first.stopped
        length = (
            first.heard.fit
            if in_one_breath
            else min(first.heard.fit, len(sounds(first.row.opening, language)))
        )
        # A box that cuts it elsewhere would explain a break at another word.
        elsewhere = cuts(first.heard, words, language)[1:] if in_one_breath else []
        yield Reading(
            tuple(chosen),
            is_sure=length >= READING["distinctive"] and len(run) == 1,
            in_one_breath=in_one_breath,
            arguable=(in_one_breath and exchange.was_read_before(first.start))
            or any(_ran_on(cut, moment) < BLAME["run_on"]["suspect"] for cut in elsewhere),
        )


def _cut(possible: Sequence[Cut], moment: Moment) -> Cut | None:
    """With no break to show it, the cut is where somebody else is likeliest to have taken over."""

    def ran(cut: Cut) -> float:
        return _ran_on(cut, moment) + READING["other_cut"] * (cut.row is not cut.heard.saying.row)

    best = min(possible, key=ran, default=None)
    if best is None or best.stopped or ran(best) < math.inf:
        return best
    # Its last words may have been misheard, or trodden on by a wrong guess.
    return best if best.heard.fit >= READING["distinctive"] and not moment.utterance.unfinished else None


def _ran_on(cut: Cut, moment: Moment) -> float:
    """The odds that one person said both sides of the cut. They are infinite if one side was not heard."""
    opening, ending = moment.hit(opening_phrase(cut.row.opening, moment.language)), _ending(cut, moment)
    if not (opening and ending and ending.score >= UNSURE):
        return math.inf
    odds = ran_on(opening, ending, moment.utterance, moment.talk)
    return -math.inf if odds is None else odds


def _ending(cut: Cut, moment: Moment) -> Hit | None:
    hits = (moment.hit(phrase) for phrase in RULINGS.phrases(cut.target(), moment.language))
    return max((hit for hit in hits if hit and hit.end > cut.end), key=lambda hit: hit.score, default=None)


def _is_read(cut: Cut, words: Sequence[Written], moment: Moment) -> bool:
    """An opening starts a sentence, in the reader's voice. A saying in other talk has words round it."""
    heard, language = cut.heard, moment.language
    if not other_words(tuple(words[heard.first : heard.end]), language):
        return False
    clause = moment.talk.place(cut.start, words[heard.end - 1].end).clause
    before, after = (
        other_words(tuple(word for word in side if word in words), language)
        for side in (clause.before, clause.after)
    )
    in_one_breath = heard.is_whole and not cut.stopped
    if (before and (in_one_breath or heard.fit < READING["distinctive"])) or (after and in_one_breath):
        return False
    opening = moment.hit(opening_phrase(cut.row.opening, language))
    if heard.slips > heard.length * MATCH["plain_slips"] and not (opening and opening.score > YES):
        return False
    speaker = moment.speaker(moment.listening.holder, opening.voice if opening else None, "sentence")
    return speaker.holder >= READING["other_voice"]
