"""How well phones tell who spoke, and hear an answer under a rival, beside the table's microphone alone.

    python -m benchmarks.microphones CORPUS ROOMS names [--trials N]     needs no recogniser
    python -m benchmarks.microphones CORPUS ROOMS answers [--trials N]

Four people sit at the table. In `names`, one answers just after another's sentence, over it, or over the
referee's. In `answers`, one gives a short answer while a rival as loud speaks for 1.2 s, starting within
0.5 s of it.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from assistant.audio.phones import PhoneMicrophones, PhoneSound
from assistant.audio.samples import RATE, Samples
from assistant.hearing.segmented import SegmentedTranscriber
from assistant.rules.evidence import TABLE, YES, Phrase
from benchmarks.phone_mixer import Conditions, Material, clip
from benchmarks.simulation import listener_for, parser_for, print_table, share

PEOPLE = SPEAKER, RIVAL, *_ = ("speaker", "rival", "third", "fourth")
SEATINGS = {
    "everybody has a phone": (TABLE, *PEOPLE),
    "phones alone": PEOPLE,
    "only the speaker has one": (TABLE, SPEAKER),
    "only the speaker has none": (TABLE, *PEOPLE[1:]),
    "only the rival has one": (TABLE, RIVAL),
}
_OVER_REFEREE = "over the referee"
_TICK, _PACKET = RATE // 50, RATE * 6 // 100


@dataclass(frozen=True)
class Trial:
    """`start` and `end` are the answer's, in seconds."""

    answer: str
    start: float
    end: float
    heard: dict[str, Samples]


def trial(material: Material, overlapping: bool, rng: np.random.Generator, referee: bool = False) -> Trial:
    """If the rival is the `referee`, the loudspeaker is by their phone. The table has no echo of it."""

    def pick(suits):
        while True:
            own = material.clips[rng.choice(list(material.clips))]
            if suits(one := own[rng.integers(len(own))]):
                return one

    answer = pick(lambda one: len(one.text.split()) <= 3 and len(clip(one.path)) < 1.5 * RATE)
    rival = pick(lambda one: one.speaker != answer.speaker and answer.text.lower() not in one.text.lower())
    voice, other = clip(answer.path), clip(rival.path)[: int((1.2 if overlapping else 2) * RATE)]
    rival_at = int(rng.uniform(0.7, 1.7) * RATE)
    at = int(1.2 * RATE) if overlapping else rival_at + len(other) + int(rng.uniform(0, 0.6) * RATE)
    said = {
        person: np.zeros(max(at + len(voice), rival_at + len(other)) + RATE, np.float32) for person in PEOPLE
    }
    said[SPEAKER][at : at + len(voice)], said[RIVAL][rival_at : rival_at + len(other)] = voice, other
    start, end = np.searchsorted(np.cumsum(voice**2) / np.sum(voice**2), [0.02, 0.98]) + at
    heard = material.heard(said, PEOPLE, Conditions(), rng)[0]
    if referee:
        heard |= material.heard({SPEAKER: said[SPEAKER]}, (), Conditions(), rng)[0]
    return Trial(answer.text, start / RATE, end / RATE, heard)


def over_the_network(
    heard: Mapping[str, Samples], rng: np.random.Generator, jitter: float = 0, loss: float = 0
) -> Iterator[tuple[float, Samples, PhoneSound]]:
    """Each block as the listener would get it, with the time at which it would."""
    size, now = len(next(iter(heard.values()))), 0.0
    microphones, packets = PhoneMicrophones(lambda: now), []
    for name in (name for name in heard if name != TABLE):
        stream, arrival = microphones.open(name, RATE), 0.0
        for first in range(0, size, _PACKET):
            arrival = max(arrival, (first + _PACKET) / RATE + rng.uniform(0, jitter))
            if rng.random() >= loss:
                packets.append((arrival, first, name, stream))
    packets.sort(key=lambda packet: packet[:2], reverse=True)
    table = heard.get(TABLE, np.zeros(size, np.float32))
    for at in range(0, size, _TICK):
        while packets and packets[-1][0] <= (at + _TICK) / RATE:
            now, first, name, stream = packets.pop()
            microphones.receive(stream, first, heard[name][first : first + _PACKET])
        block, phones = microphones.align(table[at : at + _TICK])
        if len(block):
            yield (at + _TICK) / RATE, block, PhoneSound(phones, everybody=set(PEOPLE) <= set(phones))


class _Deaf:
    def recognise(self, speech):
        return True


def names(trials: Mapping[str, Sequence[Trial]]) -> None:
    transcriber, rows = SegmentedTranscriber(_Deaf()), []
    for when, some in trials.items():
        for seating, microphones in SEATINGS.items():
            outcomes = []
            for one in some:
                transcriber.restart()
                transcriber.microphones.restart()
                named, cleared, size = set(), [], len(one.heard[TABLE])
                phones = PhoneSound(
                    {name: one.heard[name] for name in microphones if name},
                    loudspeaker=when == _OVER_REFEREE,
                    everybody=set(PEOPLE) <= set(microphones),
                )
                for at in range(0, size, 2 * _PACKET):
                    part = slice(at, at + 2 * _PACKET)
                    table = one.heard[TABLE][part] * (TABLE in microphones)
                    for each in transcriber.feed(
                        transcriber.microphones.best_stream(table, phones[part]), ()
                    ):
                        # The phones may all be early.
                        shared = min(each.speech.speech_end, one.end) - max(
                            each.speech.speech_start, one.start - 0.1
                        )
                        if shared > (one.end - one.start) / 2:
                            named.add(each.speech.microphone)
                            cleared += [each.speech.silent] * (each.speech.microphone == TABLE)
                if when == "over" and (SPEAKER in named or TABLE in named):
                    named.discard(RIVAL)  # Who did speak then.
                outcomes.append(
                    (
                        SPEAKER in named,
                        named == {TABLE},
                        bool(named - {SPEAKER, TABLE}),
                        not named,
                        SPEAKER not in named and any(SPEAKER in some for some in cleared),
                        any(PEOPLE[2] in some for some in cleared),
                    )
                )
            rows.append((when, seating, *map(share, zip(*outcomes, strict=True))))
    cleared = ("Speaker cleared", "Bystander cleared")
    print_table(("Answer", "Microphones", "Named", "Unnamed", "Given to another", "Lost", *cleared), rows)


def answers(trials: Sequence[Trial], arguments: argparse.Namespace, rng: np.random.Generator) -> None:
    listener, outcomes = listener_for(arguments), defaultdict(list)
    setups = {
        "the table's alone": ((TABLE,), 0, 0),
        "four phones and the table's": ((TABLE, *PEOPLE), 0, 0),
        "the same, with 200 ms of jitter and 5% lost": ((TABLE, *PEOPLE), 0.2, 0.05),
        "only the rival has a phone": ((TABLE, RIVAL), 0, 0),
    }
    for one in trials:
        for setup, (microphones, jitter, loss) in setups.items():
            if arguments.only and arguments.only not in setup:
                continue
            listener.restart()
            phrases = (Phrase((one.answer,)),)
            blocks = over_the_network({name: one.heard[name] for name in microphones}, rng, jitter, loss)
            heard = [each for _, table, phones in blocks for each in listener.feed(table, phrases, phones)]
            heard += listener.flush(phrases)
            by = {each.microphone for each in heard if any(hit.score >= YES for hit in each.hits)}
            outcomes[setup].append((bool(by), SPEAKER in by, bool(by - {SPEAKER, TABLE})))
    rows = [
        (setup, share([one[0] for one in some]), *(share([one[n] for one in some if one[0]]) for n in (1, 2)))
        for setup, some in outcomes.items()
    ]
    print_table(("Microphones", "Heard", "Of those, named", "Given to another too"), rows)


def main() -> None:
    parser = parser_for(__doc__)
    Material.add_arguments(parser)
    parser.add_argument("measure", choices=("names", "answers"))
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--only", help="For `answers`: only the rows whose name holds this.")
    arguments = parser.parse_args()
    material, rng = Material(arguments), np.random.default_rng(arguments.seed)
    over = [trial(material, True, rng) for _ in range(arguments.trials)]
    if arguments.measure == "names":
        after = [trial(material, False, rng) for _ in over]
        names({"after": after, "over": over, _OVER_REFEREE: [trial(material, True, rng, True) for _ in over]})
    else:
        answers(over, arguments, rng)


if __name__ == "__main__":
    main()
