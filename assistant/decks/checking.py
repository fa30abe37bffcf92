"""Everything that a deck's author should know, found in one pass."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations

from assistant.decks.cards import FACE_SIZES, Expression, Line, identity
from assistant.decks.clashes import clash_test, essence
from assistant.decks.entries import ParsedDeck
from assistant.languages.bold import bold_words
from assistant.languages.language import Language
from assistant.languages.spelling import fold, words

# Of this text's words, those that the engine cannot recognise.
Vocabulary = Callable[[str], list[str]]


@dataclass(frozen=True)
class Report:
    """A problem should be mended. A warning may be what the author meant."""

    game: str | None
    entries: list[dict[str, object]]
    problems: list[str]
    warnings: list[str]


def check(parsed: ParsedDeck, language: Language, vocabulary: Vocabulary | None = None) -> Report:
    problems = [*parsed.faults, *_duplicates(parsed)]
    warnings = [*parsed.doubts, *parsed.warnings]
    cards: dict[str, list[tuple[str, Expression]]] = {}
    for place, entry in parsed.entries:
        if isinstance(entry, Line):
            problems += _stray_synonyms(place, entry)
        else:
            problems += _given_away(place, entry, language)
            if entry.card:
                cards.setdefault(entry.card, []).append((place, entry))
        if vocabulary:
            warnings += _unknown_words(place, entry, vocabulary)
    for name, rows in cards.items():
        problems += _mixed_levels(name, rows)
        warnings += _odd_card(name, rows, language)
    warnings += _never_dealt(parsed)
    entries = [dict(vars(entry)) for _, entry in parsed.entries]
    return Report(parsed.game, entries, sorted(problems, key=_position), warnings)


def _position(message: str) -> tuple[str, int]:
    sheet, row = re.findall(r"^(.*?)row (\d+):", message, re.DOTALL)[0]
    return sheet, int(row)


def _duplicates(parsed: ParsedDeck) -> Iterator[str]:
    first: dict[str, str] = {}
    for place, entry in parsed.entries:
        key = identity(entry)
        if key and first.setdefault(key, place) != place:
            text = entry.text if isinstance(entry, Line) else f"{entry.opening} {entry.ending}"
            yield f'{place}: "{text}" is a duplicate of {first[key]}. Delete one.'


def _given_away(place: str, row: Expression, language: Language) -> Iterator[str]:
    if set(words(row.opening, language)).issuperset(essence(row.ending, language)):
        yield (
            f'{place}: the ending "{row.ending}" is contained in its opening, '
            "so the reader would give it away. Cut the expression elsewhere."
        )


def _stray_synonyms(place: str, line: Line) -> Iterator[str]:
    bold = set(map(fold, bold_words(line.text)))
    for item in line.also:
        word, sign, _ = item.partition("=")
        if sign and fold(word.strip()) not in bold:
            yield f'{place}: in "{item}", "{word}" is not a bold word of this line. Write it as in the text.'


def _unknown_words(place: str, entry: Expression | Line, vocabulary: Vocabulary) -> Iterator[str]:
    answers = bold_words(entry.text) if isinstance(entry, Line) else [entry.ending]
    if unknown := [word for answer in answers for word in vocabulary(answer)]:
        yield (
            f"{place}: outside the engine's vocabulary: {', '.join(unknown)}. "
            "It will be matched by sound, which is less sure."
        )


def _never_dealt(parsed: ParsedDeck) -> Iterator[str]:
    loose = [(place, row) for place, row in parsed.entries if isinstance(row, Expression) and not row.card]
    for level, size in FACE_SIZES.items():
        places = [place for place, row in loose if row.level == level]
        if 0 < len(places) < size:
            yield f"{', '.join(places)}: never dealt, because it takes {size} {level} rows to make a face."


def _mixed_levels(name: str, rows: list[tuple[str, Expression]]) -> Iterator[str]:
    (top, first), *others = rows
    for place, row in others:
        if row.level != first.level:
            yield f'{place}: {row.level}, but card "{name}" is {first.level} in {top}. Give a card one level.'


def _odd_card(name: str, rows: list[tuple[str, Expression]], language: Language) -> Iterator[str]:
    top, first = rows[0]
    if len(rows) != (usual := FACE_SIZES[first.level]):
        yield f'{top}: card "{name}" has {len(rows)} of the {usual} expressions usual when {first.level}.'
    clash = clash_test(language)
    for (earlier, one), (place, other) in combinations(rows[: max(FACE_SIZES.values())], 2):
        if clash(one, other):
            yield f'{place}: "{other.ending}" shares a card with {earlier}, and could be mixed up with it.'
