"""What is said of a deck's file, in the host's language."""

import re

from assistant.languages.messages import Messages

say = Messages("deck")


def place_of(sheet: str, row: int) -> str:
    return say("sheet_row", sheet=sheet, number=row) if sheet else say("row", number=row)


def at(place: str, text: str) -> str:
    return say("remark", place=place, text=text)


def position(remark: str) -> tuple[str, int]:
    """Its sheet and row, to sort by."""
    place = at(say("row", number=r"(\d+)"), "")
    sheet, row = re.findall(f"^(.*?){place}", remark, re.DOTALL)[0]
    return sheet, int(row)
