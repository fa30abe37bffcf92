"""Read an order from the words after the wake word: the command that accounts for the most of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from assistant.languages.everyday import everyday, left_over
from assistant.languages.language import LEXICONS, Language
from assistant.languages.matching import find
from assistant.languages.spelling import words
from assistant.referee.talk import Place, Written, texts
from assistant.referee.understanding import other_words, vocabulary


@dataclass(frozen=True)
class Order:
    """`command` is a key of the wordings. `others` are the words of its clause that it does not explain."""

    command: str
    end: float
    others: tuple[str, ...]
    denied: bool


def order_in(
    said: tuple[Written, ...], offered: Mapping[str, Sequence[str]], language: Language
) -> Order | None:
    """Commands that are not on offer compete too: "on y va" must not pass for "on l'a"."""
    known, text = everyday(language), " ".join(texts(said))
    wordings = {name: (*own, *_usual(name, language)) for name, own in offered.items()}
    wordings |= {name: _usual(name, language) for name in known.commands if name not in offered}
    held = [
        (name, wording, match)
        for name, own in (wordings.items() if said else ())
        for wording in own
        if wording and (match := find(wording, text, language)).certain
    ]
    ranked = []
    for name, wording, match in held:
        place = Place(said[: match.first], said[match.first : match.last + 1], said[match.last + 1 :])
        others = _unexplained(place.before + place.after, wordings[name], language)
        clause = _unexplained(place.before + place.clause.after, wordings[name], language)
        denied = any(known.negations.spans(clause))
        # "Attends, on passe" is a pass: a hedge is only an order when there is no other.
        is_more_than_a_hedge = bool(left_over(words(wording, language), known.hedges))
        rank = (-len(others), is_more_than_a_hedge, match.similarity, len(wording), name in offered)
        ranked.append((rank, Order(name, place.inside[-1].end, tuple(clause), denied)))
    return max(ranked, key=lambda pair: pair[0], default=(None, None))[1]


def _usual(name: str, language: Language) -> tuple[str, ...]:
    known = everyday(language)
    return tuple(
        text for table in (known.commands, known.cues) if name in table for text in table[name].texts
    )


def _unexplained(written: tuple[Written, ...], wordings: Sequence[str], language: Language) -> list[str]:
    known = everyday(language)
    expected = vocabulary((*wordings, *known.requests.texts, *LEXICONS[language].function_words), language)
    rest = texts(written)
    # "Pas" is a small word, and is in some wordings, but only "je sais pas" and the like explain it.
    denials = [
        word for word in left_over(rest, known.giving_up, known.hedges) if known.negations.starts([word])
    ]
    return [*other_words(written, language, expected), *denials]
