"""Rule on endings: the same word is a point from a teammate and a foul from the reader."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from assistant.languages.language import Language
from assistant.languages.matching import essential, find
from assistant.languages.sounds import sounds
from assistant.referee import wanted
from assistant.referee.blame import blame_for
from assistant.referee.cases import Case
from assistant.referee.voices import Voices
from assistant.rules.actions import Action, How
from assistant.rules.evidence import UNSURE, Hit, Phrase, Utterance
from assistant.rules.listening import Listening, Target

# An ending whose opening was not heard counts only if it is plain.
_UNPROMPTED = 2.0
_CONFIRMATION_SECONDS = 4.0
_AGREEMENT_LEADS_BY = 1.2
_SHORTEST_GUESS = 0.3
_PLAINER = 1.5
_FEW_SOUNDS, _OTHER_TALK_SECONDS = 4, 0.6


class Endings:
    """The rulings on one utterance."""

    def __init__(
        self,
        utterance: Utterance,
        listening: Listening,
        cases: Mapping[str, Case],
        voices: Voices,
        language: Language,
    ) -> None:
        self._utterance = utterance
        self._hits: dict[Phrase, Hit] = {hit.phrase: hit for hit in utterance.hits}
        self._targets = listening.targets
        self._reader = listening.holder
        self._cases = cases
        self._voices = voices
        self._language: Language = language

    @cached_property
    def _agreement(self) -> Hit | None:
        hit = self._hits.get(wanted.agreement(self._language))
        return hit if hit and hit.score >= 0 and not self._is_part_of_an_opening(hit) else None

    def rulings(self) -> list[Action]:
        opened = self._openings()
        actions = [Action("opened", hit.start, target.id) for target, hit in opened]
        for target in self._targets:
            if not target.found:
                actions += (
                    self._on_ending(target)
                    or self._on_agreement(target)
                    or self._on_moving_on(target, opened)
                )
        return sorted(actions, key=lambda action: action.at)

    def _openings(self) -> list[tuple[Target, Hit]]:
        """Note the openings that were read, and give those that are news."""
        heard = [
            (target, hit)
            for target in self._targets
            if target.opening and (hit := self._hits.get(wanted.opening(target, self._language)))
            if hit.score >= 0 and self._cases[target.id].is_fresh(hit)
        ]
        taken: list[Hit] = []
        news = []
        for target, hit in sorted(heard, key=lambda pair: -pair[1].score):
            if any(hit.within(other.start, other.end) for other in taken):
                continue
            taken.append(hit)
            case = self._cases[target.id]
            if not target.found and (case.opening is None or hit.start > case.opening.end):
                news.append((target, hit))
            # A teammate may well echo an opening: the first reading teaches the voice.
            if case.opening is None or hit.start < case.opening.end:
                self._voices.learn(self._reader, target.id, hit.voice)
                case.tries = 0
            case.opening = hit if hit.voice or not case.opening else replace(hit, voice=case.opening.voice)
        return news

    def _on_ending(self, target: Target) -> list[Action]:
        case = self._cases[target.id]
        hit = self._hits.get(wanted.ending(target, self._language)) or self._hits.get(
            wanted.ending(target, self._language, "watched")
        )
        if hit and self._utterance.source != "typed":
            hit = replace(hit, score=hit.score + case.allowance(hit, self._is_buried(hit, target)))
        case.tries += 1
        if hit is None or hit.score < UNSURE or not case.is_fresh(hit) or self._is_part_of_an_opening(hit):
            self._note_guess(case)
            return []
        if self._is_only_a_relative(hit, target):
            return []
        if target.opening and case.opening is None and hit.score < _UNPROMPTED:
            return []
        blame = self._blame(hit, case)
        if not case.is_convincing(hit) or (blame and hit.score < 0):
            if not blame:
                case.doubt(hit, self._utterance.end)
            return []
        if not blame or any(doubt.end < hit.start for doubt in case.doubts):
            return [self._found(target, hit.start, hit.end, "heard")]
        agreement = self._agreement
        leads = agreement and 0 <= hit.start - agreement.start <= _AGREEMENT_LEADS_BY
        # An ending may itself be a word of agreement.
        if agreement and leads and not agreement.within(hit.start, hit.end):
            return [self._found(target, hit.start, hit.end, "told")]
        since = case.opening.start if case.opening and hit.start - case.opening.end < 2 else hit.start
        charge = Action(blame, hit.end, target.id, value="ending", how="heard", since=since)
        if blame == "foul":
            case.close(hit.end)
            return [charge]
        return [charge, self._found(target, hit.end, hit.end, "heard")]

    def _blame(self, hit: Hit, case: Case) -> str:
        if not self._reader or self._utterance.source == "typed":
            return ""
        # A pause for breath would have ended the utterance.
        unbroken = case.opening if case.opening and self._utterance.start < case.opening.end else None
        return blame_for(hit, unbroken, self._voices.odds(self._reader, hit.voice))

    def _is_buried(self, hit: Hit, target: Target) -> bool:
        opening = self._cases[target.id].opening
        since = max(self._utterance.start, opening.end if opening else 0)
        other_talk = max(hit.start - since, 0) + self._utterance.end - hit.end
        length = len(sounds(essential(target.answer, self._language), self._language))
        return length <= _FEW_SOUNDS and other_talk > _OTHER_TALK_SECONDS

    def _is_part_of_an_opening(self, hit: Hit) -> bool:
        openings = (self._cases[target.id].opening for target in self._targets)
        return any(opening and hit.within(opening.start, opening.end) for opening in openings)

    def _is_only_a_relative(self, hit: Hit, target: Target) -> bool:
        """The ending is heard in its longer relatives: "conseil" in "conseiller"."""
        breaches = wanted.breaches(target, self._language)
        relative = next((self._hits.get(one.phrase) for one in breaches if one.kind == "root"), None)
        if relative is None or relative.score < hit.score + _PLAINER:
            return False

        def written(text: str) -> float:
            return find(text, self._utterance.transcript, self._language).similarity

        ending = max(written(essential(form, self._language)) for form in hit.phrase.forms)
        return any(written(word) > ending for word in target.forbidden)

    def _note_guess(self, case: Case) -> None:
        utterance = self._utterance
        if case.opening is None or utterance.end - case.opening.end < _SHORTEST_GUESS:
            return
        openings = [hit for hit in utterance.hits if hit.phrase.role == "opening" and hit.score >= 0]
        if openings:
            case.guessed |= case.opening in openings and not utterance.unfinished
        elif not utterance.unfinished:
            case.guessed |= (self._voices.odds(self._reader, utterance.voice) or 0) <= 0

    def _on_agreement(self, target: Target) -> list[Action]:
        """The reader's "oui" settles a doubtful guess."""
        agreement = self._agreement
        if agreement is None or not self._reader:
            return []
        if (self._voices.odds(self._reader, agreement.voice) or 0) < -2:
            return []
        for doubt in self._cases[target.id].doubts:
            if -0.1 <= agreement.start - doubt.end <= _CONFIRMATION_SECONDS:
                return [self._found(target, doubt.start, agreement.end, "heard")]
        return []

    def _on_moving_on(self, target: Target, opened: list[tuple[Target, Hit]]) -> list[Action]:
        """So does going on to another opening. With no likely guess but some guess, the find is assumed."""
        case = self._cases[target.id]
        for other, hit in opened:
            if other is target or case.opening is None or case.opening.start > hit.start:
                continue
            if any(0 <= hit.start - doubt.start <= _CONFIRMATION_SECONDS for doubt in case.doubts):
                return [self._found(target, hit.start - 0.01, hit.start, "heard")]
            if case.guessed or case.doubts:
                return [self._found(target, hit.start - 0.01, hit.start, "assumed")]
        return []

    def _found(self, target: Target, at: float, until: float, how: How) -> Action:
        self._cases[target.id].close(until)
        return Action("found", at, target.id, how=how)
