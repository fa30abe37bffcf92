"""A family's few cards, mixed into the built-in deck, come up in the very next game."""

from pathlib import Path

import pytest

from assistant.decks.reading import Upload
from assistant.runtime.preparing import Request, prepare
from assistant.settings import Settings
from tests.decks.test_editions import NOUNS


def dealt(game, rows, seed):
    decks = Upload("family.csv", "\n".join(rows).encode()), Path(game)
    return prepare(Request(game, decks=decks, seed=seed), Settings(language="en")).deal


@pytest.mark.parametrize("seed", range(3))
def test_ten_sayings_are_spread_over_the_first_green_faces(seed):
    rows = ["opening,ending", *(f"Granny's riddle {rank} is,{noun}" for rank, noun in enumerate(NOUNS[:10]))]
    green = [face for face in dealt("konito", rows, seed).faces if face.level == "easy"]
    ours = [sum("riddle" in row.opening for row in face.expressions) for face in green]
    assert sum(ours[:10]) == 10
    assert len(green) > 100
    assert sum(map(bool, ours)) > 4


@pytest.mark.parametrize("seed", range(3))
def test_nine_lines_are_in_the_first_hands(seed):
    rows = ["pile,text", *(f"{'ABC'[rank % 3]},Granny's **{noun}**" for rank, noun in enumerate(NOUNS[:9]))]
    cards = dealt("watzit", rows, seed).cards
    assert sum("Granny's" in line.text for card in cards if card.number <= 4 for line in card.lines) == 9
    assert len(cards) > 150
