"""What the referee hears and speaks through: real devices, or a recording. It outlasts a game."""

import math
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.natural_voice_choice import open_natural_voice
from assistant.announcer.speaker import Speaker
from assistant.announcer.voice import Voice, open_voice
from assistant.audio.buffer import AudioBuffer
from assistant.audio.files import FileSource, read_audio
from assistant.audio.phones import PhoneMicrophones, PhoneSound
from assistant.audio.playback import Nowhere, Output, WavOutput
from assistant.audio.recordings import PlayersRecordings, Recordings
from assistant.audio.samples import RATE, Samples
from assistant.audio.sources import Silence, Source
from assistant.audio.trouble import DeviceError, Trouble
from assistant.hearing.registry import HearingOptions
from assistant.languages.language import Language
from assistant.rules.evidence import Phrase
from assistant.runtime.recognition import Hearing, LockstepRecognition, Recognition
from assistant.runtime.supervisor import WorkerRecognition
from assistant.runtime.system_commands import SystemCommands
from assistant.runtime.upgrade import EngineUpgrade
from assistant.settings import Settings

# Wireless loudspeakers can be this late. It is assumed until the real delay has been measured.
_LONGEST_ECHO = 1.2
_REVERBERATION = 0.2
# If this much speech has left no echo to measure, a speakerphone or a headset is removing it.
_SPEECH_TO_FIND_AN_ECHO = 10 * RATE
_USUAL_ECHO = 0.4


class Notices:
    """Carries a notice, from any thread, to whoever shows them at present. `recent` is for a new screen."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self.show = show
        self.recent: deque[str] = deque(maxlen=3)

    def __call__(self, text: str) -> None:
        self.recent.append(text)
        self.show(text)


@dataclass(frozen=True)
class SpeechOutput:
    speaker: Speaker
    output: Output


class AudioIO:
    """`now` is audio time: the seconds of sound heard so far."""

    def __init__(
        self,
        source: Source,
        recognition: Recognition,
        speech_output: SpeechOutput,
        notices: Notices,
        earpiece: SpeechOutput | None = None,
    ) -> None:
        self.source = source
        self.phones = source.phones if isinstance(source, PlayersRecordings) else PhoneMicrophones(source.now)
        self.recognition = recognition
        self.speaker = speech_output.speaker
        self.output = speech_output.output
        self.earpiece = earpiece
        self.notices = notices
        self.recent = AudioBuffer(seconds=20)
        self.system = SystemCommands(self.speaker, self.output, can_hear=lambda: self.can_hear)
        # Shown all that is heard: the index of its first sample, the table's sound, and each phone's.
        self.on_sound: Callable[[int, Samples, dict[str, Samples]], None] | None = None
        self.upgrade: EngineUpgrade | None = None
        self.wordings_used: Counter[str] = Counter()  # So that the next game does not repeat this one.
        self._count = self._spoken = 0
        self._echoes_until = -math.inf
        self.players: tuple[str, ...] = ()  # Those who could lend a phone.

    @property
    def now(self) -> float:
        return self._count / RATE

    @property
    def can_hear(self) -> bool:
        return self.source.live and self.recognition.state != Hearing.OFF

    @property
    def wants_phones(self) -> bool:
        """Whether a phone that lends its microphone should be sending."""
        return self.source.live and not self.system.asleep

    @property
    def trouble(self) -> Trouble | None:
        """What keeps it from hearing. The table's microphone is not needed while a phone lends its own."""
        return None if self.phones.streams else self.source.trouble

    @property
    def dropped(self) -> float:
        """The seconds of sound that a stall has lost."""
        return self.recognition.dropped + getattr(self.source, "dropped", 0.0)

    @property
    def silent_seconds(self) -> float:
        """For how long the microphone has given only zeros."""
        return getattr(self.source, "silent_seconds", 0.0)

    @property
    def hears_itself(self) -> bool:
        return self.source.live and self.output.audible

    @property
    def echo_seconds(self) -> float:
        """How long after it was played a sound may still reach the microphone."""
        measured: float | None = getattr(self.source, "echo_delay", None)
        if measured is not None:
            return measured + _REVERBERATION
        return _LONGEST_ECHO if self._spoken < _SPEECH_TO_FIND_AN_ECHO else _USUAL_ECHO

    def hear(self, samples: Samples, phrases: tuple[Phrase, ...]) -> None:
        if len(samples):
            if self.hears_itself and self.speaker.busy:
                self._echoes_until = self.source.now() + self.echo_seconds
            self._pass_on(*self.phones.align(samples), phrases)
            self._count += len(samples)
            self._spoken += len(samples) * self.speaker.busy

    def flush(self, phrases: tuple[Phrase, ...]) -> None:
        """Have what was said up to now judged, without waiting for a pause or for a late phone."""
        self._pass_on(*self.phones.align(np.zeros(0, np.float32), wait=False), phrases)
        self.recognition.flush(phrases)

    def _pass_on(self, table: Samples, phones: dict[str, Samples], phrases: tuple[Phrase, ...]) -> None:
        if len(table):
            if self.on_sound:
                self.on_sound(self.recent.end, table, phones)
            replayable = next((one for one in (table, *phones.values()) if one.any()), table)
            self.recent.add(np.nan_to_num(replayable))
            everybody = bool(self.players) and phones.keys() >= set(self.players)
            sound = PhoneSound(phones, self.now < self._echoes_until, everybody)
            self.recognition.hear(table, phrases, sound)


@contextmanager
def live_audio_io(
    settings: Settings,
    language: Language,
    notify: Callable[[str], None],
    wav: Path | None = None,
    wait: bool = False,
) -> Iterator[AudioIO]:
    """Whatever devices there are: a missing one gets a notice or, with `wait`, is used once it comes.

    A microphone is used once it comes in either case. `wav` takes the loudspeaker's place.
    """
    from assistant.audio.loudspeaker import Earpiece, Loudspeaker
    from assistant.audio.microphone import Microphone

    sound, notices, catalogue = settings.sound, Notices(notify), Catalogue(language)

    def lacking(device: str, error: DeviceError) -> None:
        simply_absent = error.trouble == Trouble.NO_DEVICE and not getattr(sound, device)
        notices(catalogue.text(f"runtime.no_{device}") + ("" if simply_absent else f" {error}"))

    with ExitStack() as stack:
        loudspeaker = None
        try:
            if not wav:
                loudspeaker = stack.enter_context(closing(Loudspeaker(sound.loudspeaker or None, wait=wait)))
        except DeviceError as error:
            lacking("loudspeaker", error)

        recognition = stack.enter_context(
            closing(WorkerRecognition(hearing_options(settings, language), notices))
        )
        microphone = partial(
            Microphone,
            sound.microphone or None,
            echo_of=loudspeaker if sound.cancel_echo else None,
            report_zeros=sound.pause_on_dead_silence,
        )
        source: Source = Silence()
        try:
            source, heard = microphone(wait=wait), True
            recognition.start(awaited=True)
        except DeviceError as error:
            lacking("microphone", error)
            heard = False
            with suppress(DeviceError):
                source = microphone(wait=True, on_arrival=recognition.start)
        stack.callback(source.close)

        private = None
        try:
            if sound.earpiece:
                private = Earpiece(sound.earpiece, loudspeaker=sound.loudspeaker or None, wait=wait)
                stack.callback(private.close)
        except DeviceError as error:
            lacking("earpiece", error)

        output: Output = loudspeaker or Nowhere(source.now)
        if wav:
            output = stack.enter_context(closing(WavOutput(wav, source.now)))
        speaks = settings.voice.speak and bool(loudspeaker or wav)
        voice = _voice(stack, settings, language, notices) if speaks or private else None
        natural = None
        if speaks and loudspeaker and (natural := open_natural_voice(language, notices, settings)):
            stack.callback(natural.close)
        speech_output = _speech_output(stack, settings, source, output, voice if speaks else None)
        speech_output.speaker.natural = natural
        earpiece = _speech_output(stack, settings, source, private, voice) if private else None
        audio_io = AudioIO(source, recognition, speech_output, notices, earpiece)
        upgrade = EngineUpgrade(hearing_options(settings, language), recognition, audio_io.system)
        audio_io.upgrade = stack.enter_context(closing(upgrade))
        audio_io.phones.on_open = recognition.start
        while heard and not recognition.started():
            if (samples := source.read()) is not None:
                audio_io.hear(samples, ())
        yield audio_io


@contextmanager
def recorded_audio_io(
    recording: Path | Recordings,
    settings: Settings,
    language: Language,
    notify: Callable[[str], None],
    wav: Path | None = None,
    aloud: bool = False,
    with_recording: bool = False,
) -> Iterator[AudioIO]:
    """The referee's sounds go to `wav`, or `aloud` in real time (which may raise DeviceError), or nowhere.

    `with_recording` mixes the recording itself in with them. It and `aloud` are for a single recording.
    """
    from assistant.hearing.listener import open_listener  # In live play, only the worker loads its libraries.

    notices = Notices(notify)
    with ExitStack() as stack:
        source: Source
        if isinstance(recording, Recordings):
            source = PlayersRecordings(recording)
        else:
            source = _PacedFile(recording) if aloud else FileSource(recording)
        stack.callback(source.close)
        output: Output = Nowhere(source.now)
        if aloud:
            from assistant.audio.loudspeaker import Loudspeaker

            output = Loudspeaker(settings.sound.loudspeaker or None)
        elif wav:
            output = WavOutput(wav, source.now)
        stack.callback(output.close)
        voice = (
            _voice(stack, settings, language, notices) if settings.voice.speak and (wav or aloud) else None
        )
        recognition = LockstepRecognition(open_listener(hearing_options(settings, language), notices))
        speech_output = _speech_output(stack, settings, source, output, voice)
        if with_recording and isinstance(recording, Path):
            output.play(read_audio(recording), at=0.0)
        yield AudioIO(source, recognition, speech_output, notices)


class _PacedFile(FileSource):
    """A file read no faster than it would play. Its clock runs on from the first read."""

    _began: float | None = None

    def now(self) -> float:
        return 0.0 if self._began is None else time.monotonic() - self._began

    def read(self, timeout: float = 0.1) -> Samples | None:
        self._began = self._began or time.monotonic()
        samples = super().read()
        time.sleep(max(0.0, super().now() - self.now()))
        return samples


def hearing_options(settings: Settings, language: Language) -> HearingOptions:
    hearing = settings.hearing
    folder = Path(hearing.model_folder).expanduser() if hearing.model_folder else None
    return HearingOptions(language, engine=hearing.engine, profile=hearing.profile, model_folder=folder)


def _voice(stack: ExitStack, settings: Settings, language: Language, notices: Notices) -> Voice:
    return stack.enter_context(closing(open_voice(language, notices, settings.voice.synthesiser)))


def _speech_output(
    stack: ExitStack, settings: Settings, source: Source, output: Output, voice: Voice | None
) -> SpeechOutput:
    output.clock, output.volume = source.now, settings.sound.volume
    speaker = Speaker(output, voice, settings.voice.rate)

    def finish_speaking(failure: type[BaseException] | None, *_: object) -> None:
        if failure:
            speaker.interrupt()
        speaker.close()

    stack.push(finish_speaking)
    return SpeechOutput(speaker, output)
