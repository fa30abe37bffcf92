"""Keep apart the answers that could be taken for each other, or that give each other away."""

from collections.abc import Callable, Iterator
from functools import cache

from assistant.games.konito.cards import Expression
from assistant.languages.language import Language
from assistant.languages.sounds import sound_alike
from assistant.languages.spelling import content_words, words

# How far away a row to swap with is sought. The bound keeps dealing linear.
_REACH = 24


def essence(ending: str, language: Language) -> list[str]:
    """The words that carry an ending: "bœuf" in "un bœuf"."""
    return content_words(ending, language) or words(ending, language)


def clash_test(language: Language) -> Callable[[Expression, Expression], bool]:
    """A test of whether two expressions should not share a face. It remembers each one's words."""

    @cache
    def answers(row: Expression) -> list[list[str]]:
        return [essence(ending, language) for ending in (row.ending, *row.also)]

    @cache
    def spoken(row: Expression) -> set[str]:
        return {*words(row.opening, language), *words(row.ending, language)}

    def gives_away(one: Expression, other: Expression) -> bool:
        return any(spoken(one).issuperset(answer) for answer in answers(other))

    def clash(one: Expression, other: Expression) -> bool:
        return (
            one.opening.casefold() == other.opening.casefold()
            or gives_away(one, other)
            or gives_away(other, one)
            or sound_alike(one.ending, other.ending, language)
            or any(
                sound_alike(" ".join(first), " ".join(second), language)
                for first in answers(one)
                for second in answers(other)
            )
        )

    return clash


def separate_expressions(
    rows: list[Expression], size: int, language: Language
) -> tuple[list[list[Expression]], list[list[Expression]]]:
    """Full faces, in about the rows' order: those free of clashes, then those that no swap could mend."""
    clash = cache(clash_test(language))
    rows = list(rows)
    dealt = len(rows) - len(rows) % size

    def fits(row: Expression, place: int) -> bool:
        start = place - place % size
        mates = (rows[index] for index in range(start, start + size) if index != place)
        return place >= dealt or not any(clash(*sorted((row, mate), key=id)) for mate in mates)

    for place in range(dealt):
        if fits(rows[place], place):
            continue
        for other in _nearby(place, len(rows)):
            if other // size != place // size and fits(rows[other], place) and fits(rows[place], other):
                rows[place], rows[other] = rows[other], rows[place]
                break

    clear: list[list[Expression]] = []
    clashing: list[list[Expression]] = []
    for start in range(0, dealt, size):
        sound = all(fits(rows[place], place) for place in range(start, start + size))
        (clear if sound else clashing).append(rows[start : start + size])
    return clear, clashing


def _nearby(place: int, count: int) -> Iterator[int]:
    yield from range(place + 1, min(place + _REACH, count))
    yield from range(place - 1, max(place - _REACH, -1), -1)
