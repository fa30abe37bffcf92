"""Pick out spoken commands, and replies to the referee's questions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import find
from assistant.languages.numbers import number_in
from assistant.languages.spelling import joined, words
from assistant.rules.actions import Action, Choice
from assistant.rules.evidence import Hit, Phrase, Utterance

# "Oui" answers a question when it is about all that was said, and not in the middle of a story.
_WORDS_AROUND_A_REPLY = 3
_MISHEARD = 0.75


@dataclass(frozen=True)
class Spoken:
    """A choice, and what can be said to take it, without the wake word.

    "{number}" or "{name}" stands for what the choice takes.
    """

    choice: Choice
    phrases: tuple[str, ...]


@dataclass(frozen=True)
class Command:
    action: Action
    start: float
    end: float


class Commands:
    def __init__(self, language: Language) -> None:
        self._language: Language = language
        self._wake_word = LEXICONS[language].wake_word

    def phrases(self, spoken: Sequence[Spoken]) -> list[Phrase]:
        return [self._phrase(one) for one in spoken if one.phrases]

    def heard(self, utterance: Utterance, spoken: Sequence[Spoken], threshold: float) -> Command | None:
        """The command that fits best, if one reaches the threshold."""
        hits = {hit.phrase: hit for hit in utterance.hits if hit.score >= threshold}
        matched = [(hit, one) for one in spoken if one.phrases and (hit := hits.get(self._phrase(one)))]
        matched.sort(key=lambda pair: (self._spelt_out(pair[1], utterance), pair[0].score), reverse=True)
        # "Carte 42" also sounds like "carte gagnée", but the number settles it.
        for hit, one in matched:
            if one.choice.takes and (action := self._filled(one, utterance)):
                return Command(replace(action, at=hit.start), hit.start, utterance.end)
        plain = [(hit, one) for hit, one in matched if not one.choice.takes]
        if not plain:
            return None
        best, chosen = plain[0]
        taken = _combined(plain) if chosen.choice.combinable else plain[:1]
        if chosen.choice.reply and not self._is_brief(utterance, [one for _, one in taken]):
            return None
        players = tuple(player for _, one in taken for player in one.choice.action.players)
        action = replace(chosen.choice.action, at=best.start, players=players)
        return Command(action, min(hit.start for hit, _ in taken), max(hit.end for hit, _ in taken))

    def _phrase(self, spoken: Spoken) -> Phrase:
        lead = "" if spoken.choice.reply else f"{self._wake_word}, "
        # What fills a slot cannot be known beforehand: the words before it are listened for.
        forms = (f"{lead}{text.partition('{')[0]}".strip(", ") for text in spoken.phrases)
        return Phrase(tuple(dict.fromkeys(form or self._wake_word for form in forms)), "command")

    def _spelt_out(self, spoken: Spoken, utterance: Utterance) -> int:
        """The length of its longest phrase in the transcript: "stop listening" also holds "stop"."""
        fixed = (text.partition("{")[0] for text in spoken.phrases)
        held = (text for text in fixed if find(text, utterance.transcript, self._language).certain)
        return max(map(len, held), default=0)

    def _is_brief(self, utterance: Utterance, replies: Sequence[Spoken]) -> bool:
        longest = sum(max(len(words(text, self._language)) for text in one.phrases) + 1 for one in replies)
        different = set(words(utterance.transcript, self._language))
        return len(different) < longest + _WORDS_AROUND_A_REPLY

    def _filled(self, spoken: Spoken, utterance: Utterance) -> Action | None:
        """The action with its number or name, which are read from the transcript."""
        if utterance.unfinished:
            return None
        action = spoken.choice.action

        def fit(text: str) -> float:
            return find(text.partition("{")[0].strip(), utterance.transcript, self._language).similarity

        # "Carte" is loosely found in "quarante", so the phrase that fits best goes first.
        for text in sorted(spoken.phrases, key=fit, reverse=True):
            slot = self._slot(text, utterance.transcript)
            if spoken.choice.takes == "number":
                if (number := number_in(" ".join(slot), self._language)) is not None:
                    return replace(action, value=str(number))
            elif slot:
                return replace(action, players=(joined(slot, self._language).title(),))
        return None

    def _slot(self, text: str, transcript: str) -> list[str]:
        """The transcript's words between the fixed parts of the text."""
        before, _, rest = text.partition("{")
        after = rest.partition("}")[2]
        heard = _once(words(transcript, self._language))
        lead = find(before.strip() or self._wake_word, " ".join(heard), self._language)
        if lead.similarity >= _MISHEARD:
            heard = heard[lead.last + 1 :]
        elif before.strip():
            return []
        if not after.strip():
            return heard
        close = find(after, " ".join(heard), self._language)
        return heard[: close.first] if close.similarity >= _MISHEARD else []


def _once(heard: list[str]) -> list[str]:
    """Whisper may write the end of a short sentence again and again."""
    for length in range(1, len(heard) // 2 + 1):
        if heard[-length:] == heard[-2 * length : -length]:
            return _once(heard[:-length])
    return heard


def _combined(ranked: Sequence[tuple[Hit, Spoken]]) -> list[tuple[Hit, Spoken]]:
    """The combinable replies, in the order said. Of two names heard in the same sound, the better stays."""
    taken: list[tuple[Hit, Spoken]] = []
    for hit, one in ranked:
        if one.choice.combinable and not any(hit.within(other.start, other.end) for other, _ in taken):
            taken.append((hit, one))
    return sorted(taken, key=lambda pair: pair[0].start)
