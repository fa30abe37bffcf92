"""A sound server of our own, with a virtual microphone ("mic.monitor") and loudspeaker ("spk")."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import pytest

from assistant.audio import portaudio
from assistant.audio.samples import RATE

RAW = ["--raw", "--format=float32le", f"--rate={RATE}"]


def wait_until(condition, timeout=60):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return value


class Recording:
    """What the left channel of a source gives, from now until the server stops."""

    def __init__(self, process):
        self._bytes = bytearray()
        threading.Thread(target=self._read, args=[process.stdout], daemon=True).start()
        wait_until(lambda: self._bytes)

    @property
    def samples(self):
        data = bytes(self._bytes)
        return np.frombuffer(data, "<f4", count=len(data) // 4)[::2]

    def _read(self, pipe):
        with pipe:
            while data := pipe.read1():
                self._bytes += data


class VirtualAudio:
    """PulseAudio. A program run with `environment` has these devices as its defaults."""

    def __init__(self, folder):
        self._folder = Path(folder)
        self.environment = {
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_SOURCE": "mic.monitor",
            "PULSE_SINK": "spk",
        }
        self._processes = []

    def start(self):
        modules = [f"module-native-protocol-unix socket={self._folder}/socket auth-anonymous=1"]
        modules += [_sink_module("spk"), _sink_module("mic")]
        options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes"]
        self._server = self._spawn("pulseaudio", *options, *(f"--load={module}" for module in modules))
        wait_until(lambda: "mic.monitor" in self.pactl("list", "short", "sources", check=False))

    def stop(self):
        """Kills the server, as a crash would."""
        for process in self._processes:
            process.kill()
            process.wait()
        self._processes.clear()

    @contextlib.contextmanager
    def frozen(self):
        """The server hangs, with its connections open."""
        self._server.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._server.send_signal(signal.SIGCONT)

    def pactl(self, *arguments, check=True):
        command = ["pactl", *arguments]
        return subprocess.run(command, env=self._env(), capture_output=True, text=True, check=check).stdout

    def add_sink(self, name):
        """Returns the module's number, for `unplug`."""
        return self._add(f"{name}.monitor", *_sink_module(name).split())

    def add_microphone(self, name):
        """A source that is no monitor, and hears what "mic" is played."""
        return self._add(name, "module-remap-source", "master=mic.monitor", f"source_name={name}")

    def unplug(self, module):
        self.pactl("unload-module", module)

    def add_echo(self, milliseconds):
        """Loops the loudspeaker into the microphone."""
        loop = ["source=spk.monitor", "sink=mic", f"latency_msec={milliseconds}", "adjust_time=0"]
        return self.pactl("load-module", "module-loopback", *loop).strip()

    def add_room_noise(self, seconds=300):
        """Without it the microphone gives exact zeros between sounds, and is reported as dead."""
        return self.speak(np.random.default_rng(0).normal(0, 3e-4, seconds * RATE), wait=False)

    def speak(self, samples, wait=True):
        """Plays samples into the microphone. Returns the process that does."""
        with tempfile.TemporaryFile() as file:
            file.write(np.asarray(samples, "<f4").tobytes())
            file.seek(0)
            process = self._spawn(
                "pacat", "--device=mic", "--latency-msec=200", "--channels=1", *RAW, stdin=file
            )
        if wait:
            assert process.wait() == 0
        return process

    def record(self, source="spk.monitor"):
        options = ["--record", f"--device={source}", "--latency-msec=30", "--channels=2", *RAW]
        return Recording(self._spawn("pacat", *options, stdout=subprocess.PIPE))

    def _add(self, source, *module):
        number = self.pactl("load-module", *module).strip()
        wait_until(lambda: source in self.pactl("list", "short", "sources").split())
        return number

    def _spawn(self, *command, **streams):
        process = subprocess.Popen(command, env=self._env(), stderr=subprocess.DEVNULL, **streams)
        self._processes.append(process)
        return process

    def _env(self):
        private = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"], str(self._folder))
        return {**os.environ, **self.environment, **private}


class VirtualPipeWire(VirtualAudio):
    """PipeWire as the Raspberry Pi has it, with its session manager and PulseAudio's protocol."""

    def __init__(self, folder):
        super().__init__(folder)
        self.environment |= {"PULSE_SERVER": f"unix:{folder}/pulse/native", "PIPEWIRE_RUNTIME_DIR": folder}

    def start(self):
        bus, socket = self._folder / "bus", self._folder / "pipewire-0"
        for stale in (bus, socket, self._folder / "pulse" / "native"):
            stale.unlink(missing_ok=True)
        self._spawn("dbus-daemon", "--session", f"--address=unix:path={bus}")
        wait_until(bus.exists)
        self._server = self._spawn("pipewire")
        wait_until(socket.exists)
        self._spawn("wireplumber")
        self._spawn("pipewire-pulse")
        wait_until(lambda: self.pactl("info", check=False))
        for name in ("spk", "mic"):
            self.add_sink(name)
        wait_until(lambda: self.pactl("get-default-sink").strip() in ("spk", "mic"))

    def _env(self):
        return super()._env() | {
            "XDG_STATE_HOME": str(self._folder),
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self._folder}/bus",
            "DBUS_SYSTEM_BUS_ADDRESS": "unix:path=/nonexistent",  # Keeps the machine's Bluetooth out.
        }


def _sink_module(name):
    return (
        f"module-null-sink sink_name={name} rate=48000 norewinds=1 sink_properties=device.description={name}"
    )


@contextlib.contextmanager
def running_virtual_audio(server=VirtualAudio):
    """The devices are the defaults of this process, and of those it starts."""
    # A socket's path must be short, which pytest's folders are not.
    with tempfile.TemporaryDirectory(prefix="pulse-") as folder, pytest.MonkeyPatch.context() as patch:
        audio = server(folder)
        try:
            audio.start()
            for name, value in audio.environment.items():
                patch.setenv(name, value)
            portaudio.rescan()
            yield audio
        finally:
            audio.stop()


@pytest.fixture
def virtual_audio(request):
    if sys.platform != "linux":
        pytest.skip("the virtual devices need Linux")
    with running_virtual_audio(getattr(request, "param", VirtualAudio)) as audio:
        yield audio


on_both_servers = pytest.mark.parametrize(
    "virtual_audio",
    [
        pytest.param(VirtualAudio, id="pulseaudio"),
        pytest.param(VirtualPipeWire, id="pipewire", marks=pytest.mark.pipewire),
    ],
    indirect=True,
)
