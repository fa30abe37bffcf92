"""What is said about a guess: the holder's yes or no, and guesses at something else."""

from collections.abc import Collection, Iterator
from typing import Literal

from assistant.languages.everyday import Wordings, everyday, left_over
from assistant.languages.language import Language
from assistant.referee.moment import Moment, watching
from assistant.referee.numbers import SPEAKER, TALK
from assistant.referee.remarks import Remark
from assistant.referee.talk import texts
from assistant.referee.understanding import other_words
from assistant.rules.evidence import YES, Phrase

_SHORTEST_GUESS = 0.2


def reply_phrases(language: Language) -> list[Phrase]:
    return [watching(everyday(language).yes), watching(everyday(language).no)]


def replies(moment: Moment, holder: str, expected: Collection[str]) -> Iterator[Remark]:
    """A yes or a no that is a clause of its own, in what may be the holder's voice."""
    known = everyday(moment.language)
    kinds: dict[Literal["no", "yes"], Wordings] = {"no": known.no, "yes": known.yes}
    for kind, phrases in kinds.items():
        hit = moment.hit(watching(phrases))
        speaker = moment.speaker(holder, (hit and hit.voice) or moment.utterance.voice, "word")
        for start, end in moment.said(phrases) if speaker.holder >= SPEAKER["holder"] else ():
            clause = moment.place(start, end).clause
            if not other_words(clause.before + clause.after, moment.language, expected):
                yield Remark(kind, start, end, speaker=speaker, words=" ".join(texts(clause.words)))
                # "C'est pas ça" also sounds like "c'est ça".
                return


def follows_yes(moment: Moment, start: float, end: float) -> bool:
    """An answer may itself be a word of agreement, so the yes must lie before it."""
    spans = moment.said(everyday(moment.language).yes)
    return any(
        start - TALK["yes_seconds"] <= first and (first + last) / 2 < start < end for first, last in spans
    )


def attempt(moment: Moment, holder: str, or_giving_up: bool = False) -> Remark | None:
    """A whole utterance that may be a guesser's try at the answer, whatever its words."""
    utterance, known = moment.utterance, everyday(moment.language)
    said = texts(moment.talk.place(utterance.start, utterance.end).inside)
    speaker = moment.speaker(holder, utterance.voice, "word")
    brief = not moment.typed and utterance.end - utterance.start < _SHORTEST_GUESS
    reading = any(hit.phrase.role == "opening" and hit.score >= YES for hit in utterance.hits)
    faint = moment.is_faint(utterance.start, utterance.end)
    if utterance.unfinished or brief or faint or reading or speaker.holder > SPEAKER["guesser"]:
        return None
    no_guess = (known.hedges, known.yes, known.no, *(() if or_giving_up else (known.giving_up, known.asides)))
    if said and not left_over(said, known.leads, *no_guess):
        return None
    return Remark("wrong_guess", utterance.start, utterance.end, speaker=speaker, words=" ".join(said))
