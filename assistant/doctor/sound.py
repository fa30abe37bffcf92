"""Checks the devices, the voice, the microphone's level and the echo."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from assistant import system_packages
from assistant.announcer.catalogue import Catalogue
from assistant.audio.echo import EchoCanceller
from assistant.audio.loudspeaker import Earpiece, Loudspeaker
from assistant.audio.microphone import Microphone
from assistant.audio.portaudio import Direction
from assistant.audio.routes import device_names
from assistant.audio.samples import RATE, Samples
from assistant.audio.trouble import DeviceError, Trouble
from assistant.doctor.acoustics import judge_echo, judge_level
from assistant.doctor.aloud import Aloud
from assistant.doctor.findings import Finding, finding
from assistant.settings import Settings

INPUT_DEVICES = Path("/dev/input")

_TALK_SECONDS = 4
_LONGEST_ECHO = 1.5


class SoundChecks:
    def __init__(self, settings: Settings, aloud: Aloud) -> None:
        self._settings = settings
        self._aloud = aloud
        self._catalogue = Catalogue(settings.spoken_language)

    def findings(self) -> Iterator[Finding]:
        """Each must have been said before the next is asked for: some checks listen to the room."""
        for need in system_packages.TO_PLAY:
            if not need.present():
                yield finding(
                    self._catalogue, "fault", "package", system_packages.advice([need]), name=need.name
                )
        yield self._loudspeaker()
        if self._settings.sound.earpiece:
            yield self._earpiece()
        yield from self._keys()
        sentence, voice = self._voice()
        yield voice
        try:
            with closing(self._open_microphone()) as microphone:
                name = microphone.id
            yield finding(self._catalogue, "good", "microphone", self._others("input", name), name=name)
            yield finding(self._catalogue, "step", "talk")
            yield (level := self._level())
            if level.grade != "fault" and self._aloud.loudspeaker and len(sentence):
                yield finding(self._catalogue, "step", "keep_quiet")
                yield self._echo(self._aloud.loudspeaker, sentence)
        except DeviceError as error:
            yield finding(self._catalogue, "fault", "microphone", str(error))

    def _loudspeaker(self) -> Finding:
        if loudspeaker := self._aloud.loudspeaker:
            others = self._others("output", loudspeaker.name)
            return finding(self._catalogue, "good", "loudspeaker", others, name=loudspeaker.name)
        return finding(self._catalogue, "fault", "loudspeaker", str(self._aloud.absence))

    def _others(self, direction: Direction, used: str) -> str:
        names = [name for name in device_names(direction) if name != used]
        return self._catalogue.text("doctor.others", names="; ".join(names)) if names else ""

    def _earpiece(self) -> Finding:
        sound = self._settings.sound
        try:
            with closing(Earpiece(sound.earpiece, loudspeaker=sound.loudspeaker or None)) as earpiece:
                return finding(self._catalogue, "good", "earpiece", name=earpiece.name)
        except DeviceError as error:
            return finding(self._catalogue, "warning", "earpiece", str(error))

    def _keys(self) -> Iterator[Finding]:
        """A desktop keeps its keyboard from programs, and has a terminal instead."""
        devices = list(INPUT_DEVICES.glob("event*"))
        on_a_desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if devices and not on_a_desktop and not any(os.access(device, os.R_OK) for device in devices):
            yield finding(self._catalogue, "warning", "keys", "sudo usermod -aG input $USER")

    def _voice(self) -> tuple[Samples, Finding]:
        catalogue, voice = self._catalogue, self._aloud.voice
        # The first line also starts the synthesiser.
        voice.render(catalogue.text("doctor.warm_up"))
        began = time.perf_counter()
        sentence = voice.render(catalogue.text("doctor.sentence"))
        seconds, length = time.perf_counter() - began, len(sentence) / RATE
        if not length:
            return sentence, finding(
                catalogue, "fault", "voice", system_packages.advice([system_packages.ESPEAK])
            )
        if self._settings.voice.synthesiser == "piper" and voice.name != "Piper":
            return sentence, finding(catalogue, "warning", "no_piper", name=voice.name)
        if seconds > length:
            return sentence, finding(catalogue, "warning", "slow_voice", name=voice.name)
        return sentence, finding(catalogue, "good", "voice", name=voice.name, times=round(length / seconds))

    def _open_microphone(self) -> Microphone:
        return Microphone(self._settings.sound.microphone or None)

    def _level(self) -> Finding:
        with closing(self._open_microphone()) as microphone:
            heard = _record(microphone, _TALK_SECONDS)
            if microphone.trouble == Trouble.MUTED:
                return finding(self._catalogue, "fault", "muted")
        return judge_level(heard, self._catalogue)

    def _echo(self, loudspeaker: Loudspeaker, sentence: Samples) -> Finding:
        canceller, cleaned = EchoCanceller(), []
        with closing(self._open_microphone()) as microphone:
            loudspeaker.tap = lambda block: canceller.played(block, microphone.now())
            try:
                loudspeaker.play(sentence)
                seconds = len(sentence) / RATE + _LONGEST_ECHO
                raw = _record(microphone, seconds, lambda block: cleaned.append(canceller.clean(block)))
            finally:
                loudspeaker.tap = None
        cancelling = self._settings.sound.cancel_echo
        return judge_echo(raw, np.concatenate(cleaned), canceller.delay, cancelling, self._catalogue)


def _record(microphone: Microphone, seconds: float, each: Callable[[Samples], None] | None = None) -> Samples:
    blocks: list[Samples] = []
    while sum(map(len, blocks)) < seconds * RATE and (block := microphone.read()) is not None:
        blocks.append(block)
        if each:
            each(block)
    # Until its first block comes, a microphone gives zeros.
    heard = np.concatenate(blocks)
    return heard if each or not heard.any() else np.trim_zeros(heard, "f")
