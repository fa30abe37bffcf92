"""From what was heard to actions: rulings on the targets, and commands."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, TypeAlias

from assistant.languages.bold import bold_words
from assistant.languages.language import Language
from assistant.referee import signs, slips, wanted
from assistant.referee.cases import Case
from assistant.referee.commands import Commands, Spoken
from assistant.referee.endings import Endings
from assistant.referee.own_voice import OwnVoice
from assistant.referee.typed import as_utterance
from assistant.referee.voices import Voices
from assistant.rules.actions import Action
from assistant.rules.evidence import UNSURE, YES, Phrase, Utterance
from assistant.rules.listening import Listening, Target

Strictness: TypeAlias = Literal["lenient", "normal", "strict"]

# Taken off every answer's score.
HANDICAPS: dict[Strictness, float] = {"lenient": -1.0, "normal": 0.0, "strict": 1.5}
_CASES_KEPT = 512
_MOST_ON_A_CARD = 5
_SHORTEST_GUESS = 0.2


class Referee:
    """It remembers evidence and voices, and knows nothing of scores or turns. It does no I/O."""

    def __init__(self, language: Language, strictness: Strictness = "normal") -> None:
        self._language: Language = language
        self._handicap = HANDICAPS[strictness]
        self._commands = Commands(language)
        self._own_voice = OwnVoice(language)
        self._voices = Voices()
        self._cases: dict[str, Case] = {}
        self._heard_until = self._commanded_until = self._counted_until = -1.0

    def phrases(self, listening: Listening, spoken: Sequence[Spoken] = ()) -> tuple[Phrase, ...]:
        """What the engine should listen for now."""
        phrases = self._commands.phrases(spoken)
        for target in listening.targets:
            phrases += self._phrases_of(target, listening)
        if listening.holder and listening.targets:
            phrases.append(wanted.agreement(self._language))
        return tuple(dict.fromkeys(phrases))

    def weigh(
        self, utterance: Utterance, listening: Listening, spoken: Sequence[Spoken] = ()
    ) -> list[Action]:
        cases = {target.id: self._case(target) for target in listening.targets}
        if utterance.source != "typed":
            stops = self._commands.phrases([one for one in spoken if one.choice.action.name == "stop"])
            utterance = self._own_voice.removed_from(utterance, harmless=stops)
        commands = self._command(utterance, spoken)
        hits = [
            hit if hit.phrase.role == "opening" else replace(hit, score=hit.score - self._handicap)
            for hit in utterance.hits
            if hit.phrase.role != "command" and not hit.within(utterance.start, self._commanded_until)
        ]
        utterance = replace(utterance, hits=tuple(hit for hit in hits if hit.score >= UNSURE))
        rulings = self._rulings(utterance, listening, cases)
        if any(action.name == "found" for action in rulings):
            # The same words may come again, in a longer stretch.
            self._counted_until = utterance.end
        if listening.count_guesses and not rulings and not commands:
            rulings = self._wrong_guess(utterance, listening)
        self._heard_until = max(self._heard_until, utterance.end)
        return rulings + commands

    def typed(
        self, text: str, at: float, listening: Listening, spoken: Sequence[Spoken] = ()
    ) -> list[Action]:
        """Rule on a typed line. Whoever types is not the reader, and nobody need read an opening first."""
        at = max(at, self._heard_until)
        unprompted = replace(listening, targets=tuple(replace(one, opening="") for one in listening.targets))
        utterance = as_utterance(text, at, self.phrases(unprompted, spoken), self._language)
        return self.weigh(utterance, unprompted, spoken)

    def said(self, text: str, start: float, end: float) -> None:
        """Note a line of the loudspeaker's."""
        self._own_voice.note(text, start, end)

    def meet(self, player: str, greeting: Utterance) -> None:
        self._voices.learn(player, "greeting", greeting.voice)

    def _case(self, target: Target) -> Case:
        if target.id not in self._cases:
            self._cases[target.id] = Case(ruled_until=self._heard_until)
            if len(self._cases) > _CASES_KEPT:
                del self._cases[next(iter(self._cases))]
        return self._cases[target.id]

    def _is_in_play(self, target: Target) -> bool:
        return not target.found and (not target.opening or self._case(target).opening is not None)

    def _phrases_of(self, target: Target, listening: Listening) -> list[Phrase]:
        language = self._language
        phrases = [wanted.opening(target, language)] if target.opening else []
        if not self._is_in_play(target):
            # Longer lists are the first openings of many printed cards.
            on_one_face = len(listening.targets) <= _MOST_ON_A_CARD
            return phrases + [wanted.ending(target, language, "watched")] * (on_one_face and not target.found)
        phrases += wanted.required_words(target, language) or [wanted.ending(target, language)]
        if target.holder or listening.holder:
            phrases += [breach.phrase for breach in slips.watched(target, listening, language)]
        return phrases

    def _command(self, utterance: Utterance, spoken: Sequence[Spoken]) -> list[Action]:
        fresh = tuple(hit for hit in utterance.hits if (hit.start + hit.end) / 2 > self._commanded_until)
        command = self._commands.heard(replace(utterance, hits=fresh), spoken, YES + max(self._handicap, 0))
        if command is None:
            return []
        self._commanded_until = command.end
        return [command.action]

    def _rulings(self, utterance: Utterance, listening: Listening, cases: dict[str, Case]) -> list[Action]:
        language, voices = self._language, self._voices
        endings = tuple(target for target in listening.targets if not bold_words(target.answer))
        actions = Endings(utterance, replace(listening, targets=endings), cases, voices, language).rulings()
        settled = {action.target for action in actions if action.name != "opened"}
        for target in filter(self._is_in_play, listening.targets):
            case = cases[target.id]
            found = []
            if target not in endings:
                found = signs.rule(utterance, target, listening, case, voices, language)
            if not found and target.id not in settled:
                actions += slips.rule(utterance, target, listening, case, voices, language)
            actions += found
        return actions

    def _wrong_guess(self, utterance: Utterance, listening: Listening) -> list[Action]:
        """A whole utterance that is not the reader's, the loudspeaker's or possibly right."""
        targets = list(filter(self._is_in_play, listening.targets))
        if not targets or utterance.unfinished or utterance.start < self._counted_until:
            return []
        self._counted_until = utterance.end
        if utterance.source != "typed":
            doubtful = any(self._case(target).doubts for target in targets)
            reading = any(hit.phrase.role == "opening" for hit in utterance.hits)
            reader = self._voices.odds(listening.holder, utterance.voice) or 0
            echo = self._own_voice.spoke_during(utterance.start, utterance.end)
            if doubtful or reading or reader > 0 or echo or utterance.end - utterance.start < _SHORTEST_GUESS:
                return []
        latest = max(targets, key=lambda one: opening.end if (opening := self._case(one).opening) else 0)
        return [Action("guess", utterance.end, latest.id, how="heard")]
