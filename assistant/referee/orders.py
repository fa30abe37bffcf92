"""Read an order from the words after the wake word: the command that accounts for the most of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from assistant.languages.everyday import Wordings, everyday, left_over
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
    known, ranked = everyday(language), []
    for name in dict.fromkeys((*offered, *known.commands)) if said else ():
        usual, cues = (table.get(name, Wordings((), language)) for table in (known.commands, known.cues))
        wordings = (*filter(None, offered.get(name, ())), *usual.texts)
        for wording, span, similarity in _held(wordings, cues, texts(said), language):
            place = Place(said[: span.start], said[span.start : span.stop], said[span.stop :])
            others = unexplained(place.before + place.after, wordings + cues.texts, language)
            clause = unexplained(place.before + place.clause.after, wordings + cues.texts, language)
            denied = any(known.negations.spans(clause))
            # "Attends, on passe" is a pass: a hedge is only an order when there is no other.
            is_more_than_a_hedge = bool(left_over(words(wording, language), known.hedges))
            rank = (-len(others), is_more_than_a_hedge, similarity, len(wording), name in offered)
            ranked.append((rank, set(span), Order(name, place.inside[-1].end, tuple(clause), denied)))
    # "Attends" may be written "à temps", which also holds "temps".
    whole = [(rank, order) for rank, span, order in ranked if not any(span < other for _, other, _ in ranked)]
    return max(whole, key=lambda pair: pair[0], default=(None, None))[1]


def _held(
    wordings: Sequence[str], cues: Wordings, said: list[str], language: Language
) -> Iterator[tuple[str, range, float]]:
    """A wording is found by its sound. A cue is short, so it must be written: "hein" sounds like "un"."""
    for wording in wordings:
        if (match := find(wording, " ".join(said), language)).certain:
            yield wording, range(match.first, match.last + 1), match.similarity
    for span in cues.spans(said):
        yield " ".join(said[span.start : span.stop]), span, 1.0


def unexplained(written: tuple[Written, ...], wordings: Sequence[str], language: Language) -> list[str]:
    known = everyday(language)
    expected = vocabulary((*wordings, *known.requests.texts, *LEXICONS[language].function_words), language)
    rest = texts(written)
    # "Pas" is a small word, and is in some wordings, but only "je sais pas" and the like explain it.
    denials = [
        word for word in left_over(rest, known.giving_up, known.hedges) if known.negations.starts([word])
    ]
    return [*other_words(written, language, expected), *denials]
