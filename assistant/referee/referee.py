"""From what was heard to actions: gather the remarks on each target, decide, and obey commands."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from assistant.languages.language import Language
from assistant.referee import breaches, reactions
from assistant.referee.background import Background
from assistant.referee.cases import Case
from assistant.referee.commands import Commands
from assistant.referee.moment import Moment
from assistant.referee.numbers import COMMANDS, PARTS, SPEAKER, STRICTNESS
from assistant.referee.openings import note_readings, opening_phrase
from assistant.referee.own_voice import OwnVoice
from assistant.referee.policy import Decision, decide, weighed
from assistant.referee.remarks import Remark
from assistant.referee.rulings import Rulings
from assistant.referee.spoken import Spoken
from assistant.referee.talk import Talk
from assistant.referee.typed import as_utterance
from assistant.referee.understanding import vocabulary
from assistant.referee.voices import Voices
from assistant.rules.actions import Action
from assistant.rules.evidence import YES, Hit, Phrase, Utterance
from assistant.rules.listening import Listening, Target

Strictness: TypeAlias = Literal["lenient", "normal", "strict"]

_CASES_KEPT = 4096
_RECORDS_KEPT = 256
# With more targets than this, the openings are only there to tell which card is in hand.
_MOST_WATCHED = 8
_LEAD_SECONDS = 2.0


@dataclass(frozen=True)
class Record:
    """A decision and what it was based on. It holds secrets, and stays in memory."""

    target: str
    remark: Remark
    decision: Decision


class Referee:
    """It remembers evidence and voices, and knows nothing of scores or turns. It does no I/O.

    `rulings` are a game's `Rulings`, or None for the plain ones. `records` are the latest decisions.
    """

    def __init__(self, language: Language, strictness: Strictness = "normal", rulings: object = None) -> None:
        self.records: deque[Record] = deque(maxlen=_RECORDS_KEPT)
        self._language: Language = language
        self._rulings = rulings if isinstance(rulings, Rulings) else Rulings()
        self.follower = self._rulings.follower(language)
        self._handicap = STRICTNESS[strictness]
        self._commands = Commands(language, YES + max(self._handicap, 0))
        self._own_voice = OwnVoice(language)
        self._talk = Talk(language)
        self._voices = Voices()
        self._background = Background()
        self._cases: dict[str, Case] = {}
        # Finds that another player may still share, with the time until which they wait.
        self._waiting: dict[str, tuple[Action, float]] = {}
        # Each target gets one "almost" at most, once the rest of the guess has had time to come.
        self._near: dict[str, float] = {}
        self._heard_until = self._counted_until = self._found_until = -COMMANDS["after_find_seconds"]

    def phrases(self, listening: Listening, spoken: Sequence[Spoken] = ()) -> tuple[Phrase, ...]:
        """What the engine should listen for now."""
        more, listening = self.follower.phrases(listening), self.follower.listening(listening)
        phrases = self._commands.listened_for(spoken, self._unaddressed(listening, spoken))
        for target in listening.targets:
            phrases += self._phrases_of(target, listening)
        if listening.holder and any(self._case(target, listening).doubts for target in listening.targets):
            phrases += reactions.reply_phrases(self._language)
        return tuple(dict.fromkeys((*phrases, *more)))

    def weigh(
        self, utterance: Utterance, listening: Listening, spoken: Sequence[Spoken] = ()
    ) -> list[Action]:
        if utterance.source != "typed":
            stops = self._commands.phrases([one for one in spoken if one.choice.action.name == "stop"])
            utterance = self._own_voice.removed_from(utterance, harmless=stops)
        self._talk.add(utterance)
        self._background.note(utterance)
        hits = (self._discounted(hit, utterance) for hit in utterance.hits)
        utterance = replace(utterance, hits=tuple(hits))
        moment = Moment(utterance, listening, self._talk, self._voices, self._background, self._language)
        commands = self._commands.heard(moment, spoken)
        hits = (hit for hit in utterance.hits if not hit.within(*self._commands.taken))
        moment = replace(moment, utterance=replace(utterance, hits=tuple(hits)))
        moment = self.follower.follow(moment, self._cases)
        cases = {target.id: self._case(target, listening) for target in moment.listening.targets}
        actions = self._rule(moment, cases) + commands
        actions = self.follower.amended(actions, moment)
        self._found_until = max([self._found_until, *(one.at for one in actions if one.name == "found")])
        if not actions and not self._commands.is_called(utterance):
            actions = self._unaddressed_command(moment, spoken) or self._wrong_guess(moment, cases)
        self._heard_until = max(self._heard_until, utterance.end)
        return actions

    def due(self, now: float) -> list[Action]:
        """The rulings that waited for more speech, where none has come by now."""
        finds = [target for target, (_, until) in self._waiting.items() if until <= now]
        for target in finds:
            self._cases[target].close(self._heard_until)
        near = [Action("almost", at, target) for target, at in self._near.items() if at < now < math.inf]
        self._near |= {action.target: math.inf for action in near}
        return [*(self._waiting.pop(target)[0] for target in finds), *near, *self._commands.overdue(now)]

    def typed(
        self, text: str, at: float, listening: Listening, spoken: Sequence[Spoken] = ()
    ) -> list[Action]:
        """Rule on a typed line. Whoever types is not the reader, and nobody need read an opening first."""
        targets = [target for target in self.follower.listening(listening).targets if not target.found]
        phrases = self._commands.listened_for(spoken)
        phrases += [phrase for target in targets for phrase in self._rulings.phrases(target, self._language)]
        return self.weigh(
            as_utterance(text, max(at, self._heard_until), phrases, self._language), listening, spoken
        )

    def said(self, text: str, start: float, end: float) -> None:
        """Note a line of the loudspeaker's."""
        self._own_voice.note(text, start, end)

    def meet(self, player: str, greeting: Utterance) -> None:
        self._voices.learn(player, "greeting", greeting.voice)

    def _discounted(self, hit: Hit, utterance: Utterance) -> Hit:
        handicap = 0 if hit.phrase.role in ("opening", "command") else self._handicap
        faintness = self._background.faintness(utterance, hit.start, hit.end)
        return replace(hit, score=hit.score - handicap - faintness)

    def _case(self, target: Target, listening: Listening) -> Case:
        if target.id not in self._cases:
            is_read = bool(target.opening and (target.holder or listening.holder))
            self._cases[target.id] = Case(self._heard_until, is_open=not is_read)
            if len(self._cases) > _CASES_KEPT:
                del self._cases[next(iter(self._cases))]
        return self._cases[target.id]

    def _phrases_of(self, target: Target, listening: Listening) -> list[Phrase]:
        language = self._language
        phrases = [opening_phrase(target.opening, language)] if target.opening else []
        if target.found:
            return phrases
        if not self._case(target, listening).is_open:
            answers = (
                self._rulings.phrases(target, language) if len(listening.targets) <= _MOST_WATCHED else ()
            )
            return phrases + [replace(phrase, role="watched") for phrase in answers]
        phrases += self._rulings.phrases(target, language)
        if target.holder or listening.holder:
            phrases += breaches.watched(
                target, self._rulings.hidden_words(target, language), listening, language
            )
        return phrases

    def _rule(self, moment: Moment, cases: dict[str, Case]) -> list[Action]:
        readings = note_readings(moment, cases)
        actions = [Action("opened", hit.start, target.id) for target, hit in readings]
        targets = [target for target in moment.listening.targets if not target.found]
        for target in targets:
            case = cases[target.id]
            remarks = list(filter(case.is_fresh, self._remarks(target, case, moment, readings)))
            for remark in remarks:
                taken = self._take(target, remark, case, moment)
                actions += taken
                if any(action.name != "suspect" for action in taken):
                    break
            if not (moment.utterance.unfinished or moment.utterance.transcript.endswith("...")):
                case.note_other_talk(remarks, moment.utterance.end)
            case.tries += not moment.is_faint(moment.utterance.start, moment.utterance.end)
            if self._rulings.is_near(target, moment):
                self._near.setdefault(target.id, moment.utterance.end + PARTS["gap_seconds"])
        return sorted(actions, key=lambda action: action.at)

    def _remarks(
        self, target: Target, case: Case, moment: Moment, readings: list[tuple[Target, Hit]]
    ) -> Iterator[Remark]:
        """The answer first: a guess and the reply to it may share an utterance."""
        openings = [hit for hit in moment.utterance.hits if hit.phrase.role == "opening" and hit.score >= YES]
        gives_clues = self._rulings.gives_clues(moment.listening)
        holder = moment.holder_of(target)
        heard = list(self._rulings.remarks(target, case, moment))
        if holder and case.is_open and not moment.typed:
            heard += breaches.breaches(target, self._rulings.hidden_words(target, self._language), moment)
            heard += reactions.replies(moment, holder, vocabulary([target.answer], self._language))
        for remark in heard:
            if not any(hit.start <= (remark.start + remark.end) / 2 <= hit.end for hit in openings):
                yield remark if gives_clues else _of_a_silent_holder(remark)
        for other, hit in readings:
            if other is not target and case.reading and moment.player in ("", holder):
                yield Remark("moving_on", hit.start, hit.start)

    def _take(self, target: Target, remark: Remark, case: Case, moment: Moment) -> list[Action]:
        """Decide on a remark, and keep the case up to date. A typed guess needs no opening."""
        actions: list[Action] = []
        judged = replace(case, is_open=True, reading=None, tries=0) if moment.typed else case
        for decision in decide(remark, judged):
            self.records.append(Record(target.id, remark, decision))
            action = Action(decision.verdict, remark.end, target.id, how=decision.how, why=decision.why)
            if decision.verdict == "doubt":
                case.doubt(replace(remark, score=weighed(remark, judged)), moment.utterance.end)
            elif decision.verdict == "dropped":
                case.doubts.clear()
            elif decision.verdict == "found":
                # A guess that is also suspected is found after the suspicion, which would else come too late.
                at = remark.end if actions else _said_at(remark, case)
                actions += self._found(replace(action, at=at), target, remark, moment)
            elif decision.verdict == "guess":
                actions.append(action)
            elif decision.verdict == "foul" or (decision.verdict == "suspect" and not case.suspected):
                actions.append(_charged(action, remark, case, moment))
                case.suspected = True
                if decision.verdict == "foul":
                    case.close(remark.end)
        return actions

    def _found(self, action: Action, target: Target, remark: Remark, moment: Moment) -> list[Action]:
        """A find on a guesser's own microphone waits a moment, in case another found it too."""
        # The same words may come again, in a longer stretch.
        self._counted_until, self._found_until = moment.utterance.end, remark.end
        player, guessers = remark.speaker.player, moment.listening.guessers
        if remark.kind == "answer" and remark.speaker.voice and remark.speaker.holder <= SPEAKER["guesser"]:
            self._voices.learn_guesser(moment.holder_of(target), remark.speaker.voice)
        action = replace(action, players=(player,) if player in guessers else ())
        if action.target in self._waiting:
            first, until = self._waiting[action.target]
            self._waiting[action.target] = (
                replace(first, players=tuple(dict.fromkeys(first.players + action.players))),
                until,
            )
        elif moment.player in guessers and len(guessers) > 1:
            self._waiting[action.target] = action, moment.utterance.end + SPEAKER["together_seconds"]
        else:
            self._cases[action.target].close(remark.end)
            return [action]
        return []

    def _unaddressed(self, listening: Listening, spoken: Sequence[Spoken]) -> list[Spoken]:
        names = self._rulings.unaddressed if listening.holder else ()
        return [one for one in spoken if one.choice.action.name in names]

    def _unaddressed_command(self, moment: Moment, spoken: Sequence[Spoken]) -> list[Action]:
        listening = moment.listening
        guessing = any(not one.found and self._case(one, listening).is_open for one in listening.targets)
        if not guessing and moment.utterance.start < self._found_until + COMMANDS["after_find_seconds"]:
            return []
        return self._commands.unaddressed(moment, self._unaddressed(listening, spoken))

    def _wrong_guess(self, moment: Moment, cases: dict[str, Case]) -> list[Action]:
        """Where guesses are counted: an attempt that is not the loudspeaker's, and cannot have been right."""
        utterance, listening = moment.utterance, moment.listening
        targets = [
            one for one in listening.targets if not one.found and (moment.typed or cases[one.id].is_open)
        ]
        if not (listening.count_guesses and targets) or utterance.start < self._counted_until:
            return []
        remark = reactions.attempt(moment, listening.holder, self._rulings.giving_up_is_a_guess)
        doubtful = any(doubt.end > utterance.start for one in targets for doubt in cases[one.id].doubts)
        echo = self._own_voice.spoke_during(utterance.start, utterance.end)
        if remark is None or (not moment.typed and (doubtful or echo)):
            return []
        self._counted_until = utterance.end
        latest = max(targets, key=lambda one: reading.end if (reading := cases[one.id].reading) else 0)
        return self._take(latest, remark, cases[latest.id], moment)


def _of_a_silent_holder(remark: Remark) -> Remark:
    speaker = remark.speaker
    by_voice = speaker.evidence == "sentence"
    return replace(
        remark, speaker=replace(speaker, evidence="silent") if by_voice else speaker, arguable=True
    )


def _said_at(remark: Remark, case: Case) -> float:
    """When the answer came, which decides whether it beat the bell."""
    if remark.kind != "answer" and (doubt := case.doubt_before(remark)):
        return doubt.start
    return max((part.hit.start for part in case.parts), default=remark.start)


def _charged(action: Action, remark: Remark, case: Case, moment: Moment) -> Action:
    """With the kind of breach, and the time from which the table should hear it again."""
    reading, since = case.reading, min(remark.start, moment.utterance.start)
    if reading and remark.start - reading.end < _LEAD_SECONDS:
        since = min(since, reading.start)
    return replace(action, value="ending" if remark.kind == "answer" else remark.kind, since=since)
