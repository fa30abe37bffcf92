"""The numbers of cards. One that the deck's owner typed is the one that the table says."""

import re
from collections.abc import Collection, Sequence
from itertools import count

from assistant.decks.columns import label

# Up to three digits, as a longer number could not be called out.
_NUMBER = re.compile(r"(?:(?:card|carte|no?) ?)?0*(\d{1,3})")


def card_number(cell: str) -> int:
    """0 if the cell only names a group of rows."""
    found = _NUMBER.fullmatch(label(cell))
    return int(found[1]) if found else 0


def numbers_for(wanted: Sequence[int], taken: Collection[int] = (), after: int = 0) -> list[int]:
    """A card that wants 0, or a number already given, gets the first free one past `after`."""
    given, reserved = {0, *taken}, {*taken, *wanted}
    free = (number for number in count(after + 1) if number not in reserved)
    numbers = []
    for number in wanted:
        numbers.append(next(free) if number in given else number)
        given.add(number)
    return numbers
