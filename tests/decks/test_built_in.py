import pytest

from assistant.decks.reading import load_decks
from assistant.languages.language import LANGUAGES
from assistant.languages.matching import find

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_ending_can_be_heard_in_its_own_opening_or_clue(language):
    given_away = [
        (said, ending)
        for row in load_decks([], "konito", language).rows
        for said in (row.opening, row.clue)
        for ending in (row.ending, *row.also)
        if find(ending, said, language).certain
    ]
    assert given_away == []
