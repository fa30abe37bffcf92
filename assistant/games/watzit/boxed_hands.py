"""A hand of cards from the box. The referee knows a sign from its cards' numbers, or from what was typed."""

import re
from collections.abc import Sequence
from dataclasses import replace

from assistant.games.watzit.cards import LINES_PER_CARD, PILES, Line, Pile, WatzitCard
from assistant.languages.bold import bold_words
from assistant.languages.everyday import everyday
from assistant.languages.language import Language
from assistant.languages.spelling import content_words, words

_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*'?")


def missing_piles(cards: Sequence[WatzitCard]) -> list[Pile]:
    return [pile for pile in PILES if all(card.pile != pile for card in cards)]


def numbered_as(numbers: dict[Pile, int], typed: Sequence[WatzitCard]) -> tuple[WatzitCard, ...]:
    """The cards with those numbers, 0 for none. A sign with a line that was not typed is left all blank."""
    known = {(card.pile, card.number): card.lines for card in typed}
    lines = {pile: known.get((pile, numbers.get(pile, 0)), ()) for pile in PILES}
    rounds = min(map(len, lines.values()))
    return tuple(
        WatzitCard(
            numbers[pile], pile, (*lines[pile][:rounds], *[Line(pile, "")] * (LINES_PER_CARD - rounds))
        )
        for pile in PILES
        if pile in numbers
    )


def written(text: str, language: Language) -> tuple[Line, ...]:
    """Slashes part the piles. Stars mark a part's bold words; with none, all that carry sense are bold."""
    text = " ".join(text.replace("’", "'").split())
    lead = everyday(language).signs.starts(words(text, language))
    text = text[[0, *(found.end() for found in _WORD.finditer(text))][lead] :].strip(" :!.")
    parts = (_in_bold(part.strip(), language) for part in text.split("/", len(PILES) - 1))
    return tuple(Line(pile, part) for pile, part in zip(PILES, parts, strict=False) if bold_words(part))


def _in_bold(part: str, language: Language) -> str:
    if "*" in part:
        return re.sub(r"\*+ *([^*]+?) *\*+|\*+", lambda m: f"**{m[1]}**" if m[1] else "", part)
    return _WORD.sub(lambda m: f"**{m[0]}**" if content_words(m[0], language) else m[0], part)


def with_sign(cards: Sequence[WatzitCard], round_: int, sign: Sequence[Line]) -> tuple[WatzitCard, ...]:
    lines = {pile: Line(pile, "") for pile in PILES} | {line.pile: line for line in sign}
    return tuple(
        replace(card, lines=(*card.lines[:round_], lines[card.pile], *card.lines[round_ + 1 :]))
        for card in cards or numbered_as(dict.fromkeys(PILES, 0), ())
    )
