"""Notices the microphone, the earpiece and the engine failing or coming back, and says what to do."""

import math
from collections.abc import Iterator

from assistant.audio.trouble import Trouble
from assistant.runtime.audio_io import AudioIO
from assistant.runtime.recognition import Hearing
from assistant.runtime.updates import Incident

# A microphone that keeps falling dead silent and coming back is not failing: it has a noise gate.
_GATED_AFTER = 3
_BRIEF_SECONDS = 15
# Zeros for this long may still be a noise gate in a quiet room, so they are told once and pause nothing.
_SUSPECT_SILENCE = 20
_SHORTEST_ANSWER = 0.5
_SAME_STALL = 30


class FaultMonitor:
    def __init__(self, audio_io: AudioIO) -> None:
        self._audio_io = audio_io
        self._microphone: Trouble | None = None
        self._lost_at = 0.0
        self._brief_silences = 0
        self._loudspeaker_lost = self._earpiece_lost = self._said_behind = False
        self._hearing = audio_io.recognition.state
        self._dropped, self._stalled_at = audio_io.dropped, -math.inf
        self._said_silence = False

    def incidents(self, between_turns: bool = True, may_ask: bool = False) -> Iterator[Incident]:
        """What has changed since the last call. It `may_ask` while the game awaits no reply of its own."""
        audio_io = self._audio_io
        if audio_io.upgrade:
            quiet = between_turns and not (
                audio_io.speaker.busy or audio_io.system.asking or audio_io.system.asleep
            )
            yield from audio_io.upgrade.step(audio_io.now, between_turns, may_ask and quiet)
        yield from self._microphone_incidents()
        yield from self._stall()
        if audio_io.silent_seconds > _SUSPECT_SILENCE and not (self._said_silence or self._microphone):
            self._said_silence = True
            yield Incident("microphone.long_silence", "say")
        if bool(audio_io.output.trouble) != self._loudspeaker_lost:
            self._loudspeaker_lost = not self._loudspeaker_lost
            yield Incident("loudspeaker_lost" if self._loudspeaker_lost else "loudspeaker_back")
        if audio_io.earpiece and bool(audio_io.earpiece.output.trouble) != self._earpiece_lost:
            self._earpiece_lost = not self._earpiece_lost
            yield Incident("earpiece_lost", "halt") if self._earpiece_lost else Incident("earpiece_back")
        yield from self._engine()

    def _microphone_incidents(self) -> Iterator[Incident]:
        before, trouble, now = self._microphone, self._audio_io.trouble, self._audio_io.now
        if trouble == Trouble.SILENT and self._brief_silences >= _GATED_AFTER:
            trouble = None
        self._microphone = trouble
        if trouble and not before:
            self._lost_at = now
            yield Incident(f"microphone.{trouble}", "pause")
        elif before and not trouble:
            brief = before == Trouble.SILENT and now - self._lost_at < _BRIEF_SECONDS
            self._brief_silences = self._brief_silences + 1 if brief else 0
            yield Incident(
                "noise_gate" if self._brief_silences == _GATED_AFTER else "microphone_back", "resume"
            )

    def _stall(self) -> Iterator[Incident]:
        dropped, now = self._audio_io.dropped, self._audio_io.now
        if dropped - self._dropped > _SHORTEST_ANSWER:
            if now - self._stalled_at > _SAME_STALL:
                yield Incident("stalled", "halt")
                self._stalled_at = now
            self._dropped = dropped

    def _engine(self) -> Iterator[Incident]:
        before, self._hearing = self._hearing, self._audio_io.recognition.state
        if self._hearing == before:
            return
        if self._hearing in (Hearing.RESTARTING, Hearing.OFF):
            yield Incident(f"engine_{self._hearing}", "say" if self._hearing == Hearing.OFF else "")
        elif before == Hearing.OFF:
            yield Incident("microphone_found", "say")
        elif before == Hearing.RESTARTING:
            yield Incident("engine_back")
        elif self._hearing == Hearing.BEHIND and not self._said_behind:
            self._said_behind = True
            yield Incident("engine_behind")
