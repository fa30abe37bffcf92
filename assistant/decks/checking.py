"""Everything that a deck's author should know, found in one pass."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from typing import Any

from assistant.decks.cards import Entry, identity
from assistant.decks.entries import ParsedDeck
from assistant.decks.formats import FORMATS
from assistant.decks.remarks import at, position, say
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
    entries = [_columns(entry) for _, entry in parsed.entries]
    return Report(parsed.game, entries, sorted(problems, key=position), warnings)


def _columns(entry: Any) -> dict[str, object]:
    cells = {field.name: getattr(entry, field.name) for field in fields(entry) if field.repr}
    return {name: cell for name, cell in cells.items() if cell is not None}


def _duplicates(parsed: ParsedDeck) -> Iterator[str]:
    first: dict[str, str] = {}
    for place, entry in parsed.entries:
        key = identity(entry)
        if key and first.setdefault(key, place) != place:
            text = " ".join(entry.parts)
            yield at(place, say("duplicate", text=text, first=first[key]))


def _unknown_words(place: str, entry: Entry, vocabulary: Vocabulary) -> Iterator[str]:
    if unknown := [word for answer in entry.answers for word in vocabulary(answer)]:
        yield at(place, say("unknown_words", words=", ".join(unknown)))
