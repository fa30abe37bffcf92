"""Commands about one player, through the real finder."""

import pytest

from assistant.runtime.preparing import Request, prepare
from assistant.settings import Settings
from tests.support.clear_ear import ClearEar
from tests.support.evidence import GUESSER
from tests.support.tables import NAMES, Table


@pytest.mark.parametrize("written", ["Arbitre Max va bouder", "Arbitre masque va bouder"])
def test_a_name_that_starts_another_sentence_chooses_no_reader(written):
    ear = ClearEar(Table(prepare(Request("konito", players=NAMES[:4], seed=1), Settings(language="fr"))))
    assert ear.say((GUESSER, "Arbitre Max va bouder"), written=written) == []
    assert ear.say((GUESSER, "Arbitre Max"), pause=20) != []
