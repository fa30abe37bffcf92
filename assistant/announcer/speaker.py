"""Says lines one after another and sounds tones at once, without ever making its caller wait."""

import threading
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from assistant.announcer import tones
from assistant.announcer.clauses import clauses
from assistant.announcer.natural_voice import NaturalVoice
from assistant.announcer.voice import Voice, sentences
from assistant.audio.playback import Output, Sound
from assistant.audio.samples import RATE, Samples

_BREATH = np.zeros(RATE // 8, np.float32)


@dataclass(frozen=True)
class Spoken:
    """News of a line, in audio time: once as it starts, with its expected end, and once `finished`.

    A slow voice's line is reported again at each sentence, with a better guess at its end.
    A line that was never heard is only reported finished, with no length.
    """

    line: int
    text: str
    start: float
    end: float
    finished: bool
    interrupted: bool = False


@dataclass(eq=False)
class _Line:
    number: int
    text: str
    asked_at: float
    rate: float
    opening: Samples | None  # A tone or a clip, until it is given to the output.
    # Each sound given to the output, with the share of the text that has been said by its end.
    sounds: dict[Sound, float] = field(default_factory=dict)
    whole: bool = False
    interrupted_at: float | None = None
    share_reported: float = 0.0


class Speaker:
    """With no voice, only tones and clips are played. Closing it leaves the output and the voices open.

    The `natural` voice takes the other's place whenever it is ready at the start of a line.
    """

    def __init__(self, output: Output, voice: Voice | None, rate: float = 1.0) -> None:
        self.natural: NaturalVoice | None = None
        self.rate = rate  # 1 is the voice's natural speed.
        self.muted = False  # Lines then keep their tones, and lose their speech.
        self._output = output
        self._voice = voice
        self._count = 0
        self._unreported: list[_Line] = []
        self._to_render: deque[_Line] = deque()
        self._to_prepare: deque[str] = deque()
        self._changed = threading.Condition()
        self._closed = False
        threading.Thread(target=self._work, name="speaker", daemon=True).start()

    def say(self, text: str, tone: str | None = None) -> int:
        """Queue a line, led by a tone if one is named. Returns its number, as `poll` will give it."""
        return self._queue(text, tones.tone(tone) if tone else None)

    def replay(self, clip: Samples) -> int:
        """Queue a recording, as a line with no text."""
        return self._queue("", clip)

    def tone(self, name: str) -> None:
        """Sound a tone now, over any speech."""
        self._output.play(tones.tone(name))

    def prepare(self, texts: Iterable[str]) -> None:
        """Render lines ahead, whenever there is nothing to say."""
        with self._changed:
            self._to_prepare.extend(texts)
            self._changed.notify_all()

    def interrupt(self) -> None:
        """Cut the line being said, and drop those that wait."""
        now = self._output.clock()
        with self._changed:
            for line in self._unreported:
                if line.interrupted_at is None:
                    line.interrupted_at = now
                    for sound in line.sounds:
                        self._output.stop(sound, at=now)

    @property
    def speaks(self) -> bool:
        return self._voice is not None and not self.muted

    @property
    def busy(self) -> bool:
        now = self._output.clock()
        with self._changed:
            return any(self._end(line, now) is None for line in self._unreported)

    def poll(self) -> list[Spoken]:
        """What has started or finished since the last call. Call it regularly."""
        now = self._output.clock()
        news = []
        with self._changed:
            for line in list(self._unreported):
                end = self._end(line, now)
                start = next((sound.start for sound in line.sounds), None)
                if start is not None and (expected := self._newly_expected_end(line, start, now)) is not None:
                    news.append(Spoken(line.number, line.text, start, expected, finished=False))
                if end is not None:
                    self._unreported.remove(line)
                    start = end if start is None else min(start, end)
                    cut = not line.whole or any(sound.cut for sound in line.sounds)
                    news.append(Spoken(line.number, line.text, start, end, True, cut))
        return news

    def close(self, timeout: float = 30.0) -> None:
        """Let what is queued be played or placed, then stop. Call `interrupt` first to leave at once."""
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline and (self.busy if self._output.audible else self._to_render):
            time.sleep(0.02)
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _queue(self, text: str, opening: Samples | None) -> int:
        now = self._output.clock()
        with self._changed:
            self._count += 1
            line = _Line(self._count, text, now, self.rate, opening)
            # A bell must not wait for a slow or hung voice to finish a line that nobody will hear.
            if self._output.audible and all(map(self._too_late, list(self._to_render))):
                self._open(line)
            self._unreported.append(line)
            self._to_render.append(line)
            self._changed.notify_all()
        return line.number

    def _newly_expected_end(self, line: _Line, start: float, now: float) -> float | None:
        """None unless more of the line has begun since the last call."""
        expected = None
        for sound, share in line.sounds.items():
            # A device announces a start just ahead, by its latency; a timeline, any time ahead.
            if (
                share > line.share_reported
                and sound.start is not None
                and (self._output.audible or start <= now)
            ):
                line.share_reported = share
                expected = start + (sound.start + len(sound.samples) / RATE - start) / share
        return expected

    def _end(self, line: _Line, now: float) -> float | None:
        """When the line ended, if it has."""
        if not line.whole:
            return line.interrupted_at if self._output.audible else None
        if self._output.trouble:
            for sound in line.sounds:
                self._output.stop(sound)
        ends = [sound.end for sound in line.sounds if sound.end is not None and sound.end <= now]
        return max(ends) if len(ends) == len(line.sounds) else None

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._to_render or self._to_prepare)
                if self._closed:
                    return
            if self._to_render:
                self._play(self._to_render[0])
                self._to_render.popleft()
            else:
                self._speech(self._to_prepare.popleft(), self.rate)

    def _play(self, line: _Line) -> None:
        with self._changed:
            self._open(line)
        piecemeal = self._output.audible and getattr(self._voice, "slow", False)
        natural = self.natural if self.natural and self.natural.ready and not self.muted else None
        cut = clauses(line.text) if natural else sentences(line.text) if piecemeal else []
        pieces = cut or [line.text]
        for count, piece in enumerate(pieces, 1):
            if self._too_late(line):
                return
            samples = None
            if natural and cut:
                samples = natural.render(piece, line.rate, lambda: not self._too_late(line))
            if samples is None:
                samples = self._speech(piece, line.rate)
            if len(samples):
                samples = np.concatenate([samples, _BREATH])
            last = count == len(pieces)
            with self._changed:
                self._give(line, samples, 1.0 if last else len("".join(pieces[:count])) / len(line.text))
                line.whole = last and not self._too_late(line)

    def _open(self, line: _Line) -> None:
        opening, line.opening = line.opening, None
        if opening is not None:
            self._give(line, opening, 0.0 if line.text else 1.0)

    def _give(self, line: _Line, samples: Samples, share: float) -> None:
        if not self._too_late(line) and (len(samples) or not line.sounds):
            sound = self._output.play(samples, at=line.asked_at, in_turn=True)
            line.sounds[sound] = share
            if line.interrupted_at is not None:
                self._output.stop(sound, at=line.interrupted_at)

    def _too_late(self, line: _Line) -> bool:
        """A timeline can still place the part of a line that came before its interruption."""
        return line.interrupted_at is not None and self._output.audible

    def _speech(self, text: str, rate: float) -> Samples:
        return self._voice.render(text, rate) if self._voice and not self.muted else np.zeros(0, np.float32)
