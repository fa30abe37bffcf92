"""Checks a phone that lends its microphone: its level, and how well its sound crosses the network."""

from collections.abc import Iterator

import numpy as np

from assistant.announcer.catalogue import Catalogue
from assistant.audio.phone_stream import PhoneStream, missing
from assistant.audio.phones import PhoneMicrophones
from assistant.audio.samples import RATE, Samples
from assistant.audio.sources import Silence
from assistant.doctor.acoustics import judge_level
from assistant.doctor.findings import Finding, finding

_WAIT_SECONDS = 300
_TALK_SECONDS = 6
_MOST_LOST, _MOST_JITTER = 0.05, 0.25


class PhoneCheck:
    """The phone's sound must be sent to `microphones`."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._clock = Silence()
        self.microphones = PhoneMicrophones(self._clock.now)

    def findings(self) -> Iterator[Finding]:
        catalogue = self._catalogue
        while not self.microphones.streams:
            self._read()
            if self._clock.now() > _WAIT_SECONDS:
                yield finding(catalogue, "fault", "no_phone")
                return
        yield finding(catalogue, "step", "phone_talk")
        began = self._clock.now()
        while len(self._read()) > RATE // 2:  # What was heard while that was being said.
            pass
        stream = next(iter(self.microphones.streams.values()), None)
        gaps = stream.lost + stream.late if stream else 0.0
        blocks = []
        while self._clock.now() < began + _TALK_SECONDS:
            blocks.append(self._read())
        if stream is None or stream.heard_at < self._clock.now() - 1:
            yield finding(catalogue, "fault", "phone_gone")
            return
        heard = np.concatenate(blocks)
        yield judge_level(heard[~np.isnan(heard)], catalogue)
        yield self._judge_network(stream, (stream.lost + stream.late - gaps) / _TALK_SECONDS)

    def _read(self) -> Samples:
        table, phones = self.microphones.align(self._clock.read())
        return next(iter(phones.values()), missing(len(table)))

    def _judge_network(self, stream: PhoneStream, lost: float) -> Finding:
        good = lost <= _MOST_LOST and stream.jitter <= _MOST_JITTER
        figures = {"lost": round(100 * min(lost, 1)), "jitter": round(1000 * stream.jitter)}
        return finding(self._catalogue, "good" if good else "warning", "phone_network", "", **figures)
