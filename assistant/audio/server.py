"""What the sound server (PulseAudio, or PipeWire in its place) knows and PortAudio hides."""

import contextlib
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from assistant.audio.portaudio import Direction
from assistant.audio.trouble import DeviceError, Trouble
from assistant.languages.messages import say

CONNECT_SECONDS = 5.0
_PLACEHOLDER = "auto_null"  # The "dummy output" that a server makes up when it has no device.


@dataclass(frozen=True)
class Endpoint:
    """A source or a sink."""

    name: str
    description: str
    muted: bool
    port: str | None
    monitor_of: str | None


def server_down() -> DeviceError:
    return DeviceError(Trouble.SERVER_DOWN, *say.fault("audio.server_stopped"))


class ServerHung(DeviceError):
    """A server is there, and so holds the devices, but does not answer."""

    def __init__(self) -> None:
        super().__init__(Trouble.SERVER_DOWN, *say.fault("audio.server_hung"))


class SoundServer:
    """A connection, for one thread at a time. Every call raises `DeviceError` once the server is gone."""

    def __init__(self) -> None:
        try:
            import pulsectl
        except (ImportError, OSError) as error:
            raise server_down() from error
        self._library = pulsectl

        class Pulse(pulsectl.Pulse):  # type: ignore[misc]
            def _pulse_state_cb(self, *arguments: object) -> None:
                super()._pulse_state_cb(*arguments)
                self.event_listen_stop()  # Or `connect` sits out its whole timeout, even once connected.

        self._pulse = Pulse("arbitre", connect=False)
        self._changed = True
        deadline = time.monotonic() + CONNECT_SECONDS
        try:
            with self._asking():
                self._pulse.connect(timeout=CONNECT_SECONDS)
                self._pulse.event_mask_set("source", "sink", "source_output")
                self._pulse.event_callback_set(self._on_event)
        except DeviceError as error:
            self.close()
            if time.monotonic() >= deadline:
                raise ServerHung from error
            raise

    def endpoints(self, direction: Direction) -> list[Endpoint]:
        with self._asking():
            listed = self._pulse.source_list() if direction == "input" else self._pulse.sink_list()
        return [_endpoint(found) for found in listed if not found.name.startswith(_PLACEHOLDER)]

    def default(self, direction: Direction) -> str | None:
        with self._asking():
            info = self._pulse.server_info()
        name: str | None = info.default_source_name if direction == "input" else info.default_sink_name
        return name

    def recorded(self) -> list[Endpoint]:
        """The sources that this process is recording from."""
        with self._asking():
            ours = {stream.source for stream in self._ours(self._pulse.source_output_list())}
            return [_endpoint(source) for source in self._pulse.source_list() if source.index in ours]

    def played_to(self) -> list[str]:
        """The names of the sinks that this process is playing to."""
        with self._asking():
            ours = {stream.sink for stream in self._ours(self._pulse.sink_input_list())}
            return [sink.name for sink in self._pulse.sink_list() if sink.index in ours]

    def wait_for_change(self, timeout: float) -> bool:
        if not self._changed:
            with self._asking():
                self._pulse.event_listen(timeout=timeout)
        changed, self._changed = self._changed, False
        return changed

    def close(self) -> None:
        self._pulse.close()

    def _ours(self, streams: list[Any]) -> list[Any]:
        """On PipeWire, only a stream's client says which process it belongs to."""
        clients = {
            client.index
            for client in self._pulse.client_list()
            if client.proplist.get("application.process.id") == str(os.getpid())
        }
        return [stream for stream in streams if stream.client in clients]

    def _on_event(self, _event: object) -> None:
        self._changed = True
        self._pulse.event_listen_stop()

    @contextlib.contextmanager
    def _asking(self) -> Iterator[None]:
        library = self._library
        try:
            yield
        except (library.PulseError, library.PulseDisconnected, library._pulsectl.pa.CallError) as error:
            raise server_down() from error


def _endpoint(found: Any) -> Endpoint:
    port = found.port_active.name if found.port_active else None
    monitor_of = getattr(found, "monitor_of_sink_name", None)
    return Endpoint(found.name, found.description, bool(found.mute), port, monitor_of)
