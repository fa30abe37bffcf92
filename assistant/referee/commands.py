"""Pick out spoken commands, and replies to the referee's questions."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.languages.everyday import everyday, left_over
from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import find
from assistant.languages.sounds import sounds
from assistant.referee.moment import Moment, watching
from assistant.referee.numbers import ALLOWANCE, COMMANDS, COSTLY, SPEAKER
from assistant.referee.orders import read_order
from assistant.referee.replies import combined, is_other_talk, ranked_replies
from assistant.referee.slots import closing_length, filled, only_number
from assistant.referee.spoken import Spoken, names_as_replies, with_shared_words_apart, wordings_of
from assistant.referee.talk import Written, texts
from assistant.rules.actions import Action, Choice
from assistant.rules.evidence import YES, Hit, Phrase, Utterance

_LONGEST_ORDER = 10
# A hit that ends this much later holds more of what was said: "stop the clock" also holds "stop".
_LATER_SECONDS = 0.2


@dataclass(frozen=True)
class _Command:
    """If it fits several `choices`, the action is to ask which."""

    action: Action
    start: float
    end: float
    choices: tuple[Choice, ...] = ()


class Commands:
    """`taken` is when the last command was said: nothing else is ruled on in that sound."""

    def __init__(self, language: Language, threshold: float = YES) -> None:
        self.taken, self._obeyed = (-1.0, -1.0), ""
        self._language: Language = language
        self._threshold = threshold
        self._wake = Phrase((LEXICONS[language].wake_word,), "command")
        # A clear wake word whose order has not been understood yet, and when to say so.
        self._call: Hit | None = None
        self._pardon_at = math.inf
        self._asked_between: tuple[Choice, ...] = ()

    def phrases(self, spoken: Sequence[Spoken]) -> list[Phrase]:
        """One for each command that has any words."""
        return [self._phrase(one) for one in spoken if one.phrases]

    def listened_for(self, spoken: Sequence[Spoken], unaddressed: Sequence[Spoken] = ()) -> list[Phrase]:
        wake = [self._wake] * any(not one.choice.reply for one in spoken)
        wordings = (everyday(self._language).unaddressed[one.choice.action.name] for one in unaddressed)
        return [*self.phrases(self._heeded(spoken)), *wake, *map(watching, wordings)]

    def heard(self, moment: Moment, spoken: Sequence[Spoken]) -> list[Action]:
        if moment.utterance.start > self.taken[1] + COMMANDS["name_seconds"]:
            self._asked_between = ()
        spoken = self._heeded(spoken)
        hits = [
            (hit, one)
            for one in spoken
            if one.phrases and (hit := moment.hit(self._phrase(one)))
            if self._is_fresh(hit) or self._completes(hit, one, moment)
        ]
        hits.sort(key=lambda pair: -pair[0].score)
        plain = [(hit, one) for hit, one in hits if hit.score >= self._threshold]
        self._note_call(moment)
        orders = [(hit, one) for hit, one in hits if not (one.choice.reply or one.choice.takes)]
        command = (
            self._with_its_slot(moment, plain)
            or self._order(moment, spoken, orders)
            or self._with_a_bare_number(moment, spoken)
            or self._reply(moment, [(hit, one) for hit, one in plain if one.choice.reply])
        )
        if command:
            self.taken, self._call, self._pardon_at = (command.start, command.end), None, math.inf
            self._obeyed, self._asked_between = command.action.name, command.choices
        return [command.action] if command else []

    def unaddressed(self, moment: Moment, spoken: Sequence[Spoken]) -> list[Action]:
        """A command with no wake word, from what may be the holder, who said nothing else."""
        utterance, known = moment.utterance, everyday(self._language)
        speaker = moment.speaker(moment.listening.holder, utterance.voice, "word")
        if utterance.unfinished or utterance.start < self.taken[1] or speaker.holder < SPEAKER["holder"]:
            return []
        gave_up = known.giving_up.ends(texts(moment.talk.place(utterance.start, utterance.end).before))
        for one in spoken:
            wordings = known.unaddressed[one.choice.action.name]
            for start, end in moment.said(wordings, ALLOWANCE["given_up"] * bool(gave_up)):
                place = moment.place(start, end)
                around = (texts(side) for side in (place.before, place.after))
                if not any(left_over(side, wordings, known.hedges, known.giving_up) for side in around):
                    self.taken = (start, end)
                    return [replace(one.choice.action, at=start, why="holder_said_so")]
        return []

    def is_called(self, utterance: Utterance) -> bool:
        """Whether it is being spoken to, so that these words are no guess."""
        return bool(self._call and utterance.start < self._call.end + COMMANDS["wait_seconds"])

    def overdue(self, now: float) -> list[Action]:
        if self._call is None or self._pardon_at > min(now, self._call.end + COMMANDS["open_seconds"]):
            return []
        self._pardon_at = math.inf
        return [Action("unclear", self._call.start)]

    def _heeded(self, spoken: Sequence[Spoken]) -> list[Spoken]:
        asked = [one.choice for one in spoken if one.choice in self._asked_between]
        return with_shared_words_apart(spoken) + names_as_replies(asked, self._language)

    def _phrase(self, spoken: Spoken) -> Phrase:
        [wake_word] = self._wake.forms
        lead = "" if spoken.choice.reply else f"{wake_word}, "
        return Phrase(
            tuple(f"{lead}{text}" if text else wake_word for text in wordings_of(spoken, self._language)),
            "command",
        )

    def _is_fresh(self, hit: Hit) -> bool:
        """A later window may hold more of a command that was obeyed already."""
        return min((hit.start + hit.end) / 2, hit.start + _LATER_SECONDS) > self.taken[1]

    def _completes(self, hit: Hit, spoken: Spoken, moment: Moment) -> bool:
        """The rest may make it another command: "stop", a breath, "the clock"."""
        return (
            spoken.choice.action.name != self._obeyed
            and hit.end > self.taken[1] + _LATER_SECONDS
            and not spoken.choice.reply
            and any(
                find(form, moment.utterance.transcript, self._language).certain for form in hit.phrase.forms
            )
        )

    def _note_call(self, moment: Moment) -> None:
        """People also talk about the referee, in the middle of a sentence."""
        utterance, wake = moment.utterance, moment.hit(self._wake)
        if self._call and (moment.typed or utterance.start > self._call.end + COMMANDS["open_seconds"]):
            self._call, self._pardon_at = None, math.inf
        if wake and wake.score >= COMMANDS["wake"] and self._is_fresh(wake):
            before = texts(moment.place(wake.start, wake.end).clause.before)
            again = self._call and wake.start < self._call.end
            if not again and not left_over(before, everyday(self._language).hedges):
                self._call = wake
                self._pardon_at = math.inf if moment.typed else wake.end + COMMANDS["wait_seconds"]
        if self._call and self._pardon_at < math.inf:
            # It waits for the end of the sentence, and for an order that has not begun.
            begun = moment.talk.place(self._call.start, self._call.end).after
            waits = utterance.unfinished or not begun
            self._pardon_at = utterance.end + COMMANDS["wait_seconds"] * waits

    def _with_its_slot(self, moment: Moment, hits: Sequence[tuple[Hit, Spoken]]) -> _Command | None:
        """It goes first: "carte 42" also sounds like "carte gagnée", but the number settles it."""
        utterance = moment.utterance
        # "Ten seconds less" also holds "ten seconds".
        ranked = sorted(
            hits, key=lambda pair: -closing_length(pair[1].phrases, utterance.transcript, self._language)
        )
        for hit, one in () if utterance.unfinished else ranked:
            if one.choice.takes and (
                action := filled(one.choice, one.phrases, utterance.transcript, self._language)
            ):
                return _Command(replace(action, at=hit.start), hit.start, utterance.end)
        return None

    def _with_a_bare_number(self, moment: Moment, spoken: Sequence[Spoken]) -> _Command | None:
        """As in "j'ai la douze", where play waits for only one kind of number."""
        waiting = [one for one in spoken if one.choice.takes == "number" and one.choice.group == "play"]
        if not self._call or moment.utterance.unfinished or len(waiting) != 1 or waiting[0].choice.several:
            return None
        start, [one] = self._call.start, waiting
        number = only_number(self._after_the_wake_word(moment, start), one.phrases, self._language)
        action = replace(one.choice.action, value=str(number), at=start)
        return None if number is None else _Command(action, start, moment.utterance.end)

    def _order(
        self, moment: Moment, spoken: Sequence[Spoken], hits: Sequence[tuple[Hit, Spoken]]
    ) -> _Command | None:
        """By the transcript where it spells an order out, and else by the sound."""
        plain = [(hit, one) for hit, one in hits if hit.score >= self._threshold]
        start = self._call.start if self._call else plain[0][0].start if plain else None
        if start is None:
            return None
        rest = self._after_the_wake_word(moment, start)
        sounded = {one.choice.action.name: hit.score - self._threshold for hit, one in reversed(plain)}
        pardoned = self._pardon_at == math.inf and self._call and rest and self._call.end < rest[0].start - 1
        order = read_order(rest, spoken, moment.listening, self._language, sounded, wary=bool(pardoned))
        is_plain = bool(order and order.name in sounded)
        # One word of a garbled transcript proves less than the sound of a whole command.
        if order and (order.meant or is_plain or not (order.others and plain)):
            # At a cut, "stop" may be the start of "stop the clock".
            whole = not moment.utterance.unfinished or (order.end < rest[-1].start and is_plain)
            if order.command and order.meant and (self._call or is_plain) and whole:
                alike = self._sounding_like(order.command, spoken)
                return _command(alike, moment, start, order.end, order.named)
            return None
        if not plain:
            return None
        latest = max(hit.end for hit, _ in plain if hit.score >= plain[0][0].score - COMMANDS["lead"])
        (best, chosen), *rivals = [pair for pair in plain if pair[0].end > latest - _LATER_SECONDS]
        close = [one for hit, one in rivals if hit.score + COMMANDS["lead"] > best.score]
        if close and all(one.choice.action.name == chosen.choice.action.name for one in close):
            return _command([chosen, *close], moment, best.start, best.end)
        needed = self._threshold + COMMANDS["costly"] * (chosen.choice.action.name in COSTLY)
        after = moment.talk.place(best.start, best.end).clause.after
        goes_on = chosen.choice.action.players and left_over(texts(after), everyday(self._language).hedges)
        if close or best.score < needed or goes_on:
            return None
        return _command([chosen], moment, best.start, best.end)

    def _after_the_wake_word(self, moment: Moment, start: float) -> tuple[Written, ...]:
        """To the end of this utterance. After a "Pardon?", its own words are all that count."""
        utterance = moment.utterance
        answered = self._call and self._pardon_at == math.inf and self._call.end < utterance.start
        said = moment.talk.place(utterance.start if answered else start, utterance.end).inside
        match = find(self._wake.forms[0], " ".join(texts(said[:3])), self._language)
        return said[match.last + 1 if match.similarity >= COMMANDS["like_wake"] else 0 :][:_LONGEST_ORDER]

    def _sounding_like(self, chosen: Spoken, spoken: Sequence[Spoken]) -> list[Spoken]:
        """With it, the same command for any other player whose name sounds just the same."""
        said, name = sounds(chosen.phrases[0], self._language), chosen.choice.action.name
        alike = [one for one in spoken if one.phrases and one.choice.action.name == name]
        alike = [one for one in alike if sounds(one.phrases[0], self._language) == said]
        return alike if len({one.choice.action.players for one in alike}) > 1 else [chosen]

    def _reply(self, moment: Moment, hits: Sequence[tuple[Hit, Spoken]]) -> _Command | None:
        if not (ranked := ranked_replies(moment, [pair for pair in hits if not pair[1].choice.takes])):
            return None
        (best, chosen), taken = ranked[0], combined(ranked)
        if is_other_talk(moment, best, [one for _, one in taken]):
            return None
        alike = self._sounding_like(chosen, [one for _, one in ranked])
        start, end = min(hit.start for hit, _ in taken), max(hit.end for hit, _ in taken)
        if len(alike) > 1 or chosen.among:
            return _command(alike, moment, start, end)
        players = tuple(player for _, one in taken for player in one.choice.action.players)
        return _Command(replace(chosen.choice.action, players=players, at=best.start), start, end)


def _command(
    meant: Sequence[Spoken], moment: Moment, start: float, end: float, named: Sequence[str] = ()
) -> _Command:
    """Words that name nobody are about the speaker, if their own microphone says who that is."""
    choices = [choice for one in meant for choice in one.choices]
    if all(one.among for one in meant):
        choices = [choice for choice in choices if moment.player in choice.action.players] or choices
    if len(choices) == 1:
        action = replace(choices[0].action, at=start, why="command")
        finders = tuple(one for one in named if action.name == "found" and one in moment.listening.guessers)
        return _Command(replace(action, players=action.players or finders), start, end)
    personal = tuple(choice for choice in choices if choice.action.players)
    players = tuple(dict.fromkeys(choice.action.players[0] for choice in personal))
    return _Command(Action("unclear", start, players=players), start, end, personal)
