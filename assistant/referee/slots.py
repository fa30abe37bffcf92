"""Read the number or the name that a command takes, from the transcript."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.languages.everyday import everyday
from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import find
from assistant.languages.numbers import number_in, numbers_in
from assistant.languages.spelling import joined, words
from assistant.referee.orders import unexplained
from assistant.referee.talk import Written, texts
from assistant.rules.actions import Action, Choice

_MISHEARD = 0.75


def filled(choice: Choice, phrases: Sequence[str], transcript: str, language: Language) -> Action | None:
    def fit(text: str) -> float:
        return find(text.partition("{")[0].strip(), transcript, language).similarity

    # "Carte" is loosely found in "quarante", so the phrase that fits best goes first.
    for text in sorted(phrases, key=fit, reverse=True):
        slot = _slot(text, transcript, language)
        if choice.several and slot and (numbers := numbers_in(transcript, language)):
            return replace(choice.action, value=" ".join(map(str, numbers)))
        if choice.takes == "number":
            if (number := number_in(" ".join(slot), language)) is not None:
                return replace(choice.action, value=str(number))
        elif slot:
            return replace(choice.action, players=(joined(_name_in(slot, language), language).title(),))
    return None


def only_number(said: tuple[Written, ...], phrases: Sequence[str], language: Language) -> int | None:
    """Unless anything else was said, but for small words and those of the phrases."""
    number, others = number_in(" ".join(texts(said)), language), unexplained(said, phrases, language)
    return number if others and set(others) <= set(words(str(number), language)) else None


def closing_length(phrases: Sequence[str], transcript: str, language: Language) -> int:
    """That of the longest words after a slot that were plainly said."""
    closings = filter(None, (text.partition("}")[2].strip() for text in phrases))
    return max((len(one) for one in closings if find(one, transcript, language).certain), default=0)


def _name_in(slot: list[str], language: Language) -> list[str]:
    """Up to the rest of the sentence, as in "add Zoe to the game" or "add Zoe please"."""
    ends = (
        rank
        for rank in range(1, len(slot))
        if slot[rank] in LEXICONS[language].function_words or everyday(language).hedges.starts(slot[rank:])
    )
    return slot[: next(ends, None)]


def _slot(text: str, transcript: str, language: Language) -> list[str]:
    """The transcript's words between the fixed parts of the text."""
    before, _, rest = text.partition("{")
    after = rest.partition("}")[2]
    heard = _once(words(transcript, language))
    lead = find(before.strip() or LEXICONS[language].wake_word, " ".join(heard), language)
    if lead.similarity >= _MISHEARD:
        heard = heard[lead.last + 1 :]
    elif before.strip():
        return []
    if not after.strip():
        return heard
    close = find(after, " ".join(heard), language)
    return heard[: close.first] if close.similarity >= _MISHEARD else []


def _once(heard: list[str]) -> list[str]:
    """Whisper may write the end of a short sentence again and again."""
    for length in range(1, len(heard) // 2 + 1):
        if heard[-length:] == heard[-2 * length : -length]:
            return _once(heard[:-length])
    return heard
