"""The choice of microphone, on synthetic voices. No recogniser is needed to tell who spoke."""

import numpy as np
import pytest

from assistant.audio.phones import PhoneSound
from assistant.audio.samples import RATE
from assistant.hearing.segmented import SegmentedTranscriber
from assistant.rules.evidence import TABLE
from tests.support.speech import round_the_table

OPENING = (0.6, "reader", "Jeux de mains, jeux de")
ANSWER = (2.6, "guesser", "Le beau temps")
BLOCK = RATE // 10


class Deaf:
    def recognise(self, speech):
        return True


def parts(heard, **facts):
    """The speech that would be recognised, once each is finished."""
    transcriber, found = SegmentedTranscriber(Deaf()), []
    phones = PhoneSound({name: sound for name, sound in heard.items() if name != TABLE}, **facts)
    table = heard.get(TABLE, np.zeros(len(next(iter(heard.values()))), np.float32))
    for at in range(0, len(table), BLOCK):
        best = transcriber.microphones.best_stream(table[at : at + BLOCK], phones[at : at + BLOCK])
        found += [one.speech for one in transcriber.feed(best, ()) if not one.speech.cut]
    return found


def speakers(heard, **facts):
    return [speech.microphone for speech in parts(heard, **facts)]


def test_each_utterance_is_heard_once_and_named_whatever_the_gains_and_the_delays():
    heard = round_the_table([OPENING, ANSWER], ["reader", "guesser", "other"])
    heard["reader"] = np.roll(heard["reader"], -RATE // 5) * 4
    assert speakers(heard, everybody=True) == ["reader", "guesser"]
    del heard[TABLE]
    assert speakers(heard, everybody=True) == ["reader", "guesser"]


def test_two_who_speak_at_once_are_each_heard_on_their_own_phone():
    lines = [(0.8, "guesser", "Le beau temps"), (0.7, "other", "Passe-moi le sel")]
    assert sorted(speakers(round_the_table(lines, ["guesser", "other"]), everybody=True)) == [
        "guesser",
        "other",
    ]


@pytest.mark.parametrize("phones", [["reader"], ["reader", "other"]])
def test_a_player_with_no_phone_is_not_taken_for_a_neighbour(phones):
    *_, answer = parts(round_the_table([OPENING, ANSWER], phones))
    assert answer.microphone == TABLE and answer.speech_start == pytest.approx(ANSWER[0], abs=0.25)


@pytest.mark.parametrize("loudspeaker", [False, True])
def test_an_unnamed_answer_clears_the_owners_who_kept_silent_and_no_other(loudspeaker):
    phones = ["reader", "other", *["guesser"] * loudspeaker]
    opening, answer = parts(round_the_table([OPENING, ANSWER], phones), loudspeaker=loudspeaker)
    assert (opening.silent - {"guesser"}, answer.silent) == ({"other"}, {"reader", "other"})


def test_a_phone_that_has_locked_clears_nobody():
    heard = round_the_table([OPENING, ANSWER], ["reader", "guesser", "other"])
    heard["guesser"][int(2.3 * RATE) :] = np.nan
    assert "guesser" not in parts(heard)[-1].silent


def test_one_phone_alone_names_nobody():
    assert speakers({"reader": round_the_table([OPENING, ANSWER], ["reader"])["reader"]}) == [TABLE, TABLE]


def test_a_phone_that_locks_leaves_its_owner_to_the_others():
    heard = round_the_table([OPENING, ANSWER], ["reader", "guesser", "other"])
    heard["guesser"][int(2.3 * RATE) :] = np.nan
    assert speakers(heard) == ["reader", TABLE]


def test_the_referees_voice_is_nobodys_even_beside_a_phone():
    heard = round_the_table([OPENING], ["reader", "guesser"])
    assert speakers({name: heard[name] for name in ("reader", "guesser")}, loudspeaker=True) == [TABLE]
    heard[TABLE] = round_the_table([], [], seconds=len(heard[TABLE]) / RATE)[TABLE]  # Its echo is removed.
    assert speakers(heard, loudspeaker=True) == []
