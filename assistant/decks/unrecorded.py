"""Find again the sets that version 0.1.0 printed from people's own decks, of which it kept no record."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from assistant.decks.cards import Deal, Deck
from assistant.decks.dealing import edition, printed_deal

# Each row tried is one more chance in 9,000 of other cards with the same digits.
_ROWS_ADDED = 20
_LARGEST_PRINTOUT = 20_000_000
# A PDF's title, in which UTF-16 puts \000 before each digit, or a text's first line.
_DIGITS = re.compile(rb"/Creator \(Arbitre\)[\s\S]*?/Title \(.*((?:(?:\\000)?\d){4})\)|\A.*dition (\d{4})\n")


def dealt_again(deck: Deck[Any], number: int) -> Deal | None:
    """The first printing with those digits, if the deck has at most gained a few rows at its end since."""
    rows = len(deck.rows)
    for kept in range(rows, max(rows - _ROWS_ADDED - 1, 0), -1):
        deal = printed_deal(replace(deck, rows=deck.rows[:kept]))
        if edition(deck.game, deal) == str(number):
            return deal
    return None


def digits_of_printout(deck: Path) -> int | None:
    """Those of the latest file that `deck print` left under its usual name, here or beside the deck."""
    found = []
    for folder in (Path(), deck.parent):
        for ending in ("cards.pdf", "large.pdf", "cards.txt"):
            path = folder / f"{deck.stem}-{ending}"
            with suppress(OSError):
                status = path.stat()
                if 0 < status.st_size < _LARGEST_PRINTOUT and (match := _DIGITS.search(path.read_bytes())):
                    found.append((status.st_mtime_ns, int((match[1] or match[2]).replace(rb"\000", b""))))
    return max(found)[1] if found else None
