"""Everything that a deck's author should know, found in one pass."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from assistant.decks.cards import Entry, identity
from assistant.decks.entries import ParsedDeck
from assistant.decks.formats import FORMATS
from assistant.languages.language import Language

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
    form = FORMATS[parsed.game]
    problems = [*parsed.faults, *_duplicates(parsed), *form.problems(parsed.entries, language)]
    warnings = [*parsed.doubts, *parsed.warnings]
    if vocabulary:
        warnings += (
            text for place, entry in parsed.entries for text in _unknown_words(place, entry, vocabulary)
        )
    warnings += form.warnings(parsed.entries, language)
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
            text = " ".join(entry.parts)
            yield f'{place}: "{text}" is a duplicate of {first[key]}. Delete one.'


def _unknown_words(place: str, entry: Entry, vocabulary: Vocabulary) -> Iterator[str]:
    if unknown := [word for answer in entry.answers for word in vocabulary(answer)]:
        yield (
            f"{place}: outside the engine's vocabulary: {', '.join(unknown)}. "
            "It will be matched by sound, which is less sure."
        )
