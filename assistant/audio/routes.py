"""Which device a microphone, a loudspeaker or an earpiece may use, at first and after a loss."""

import contextlib
import os
from collections.abc import Sequence
from typing import TypeVar

from assistant.audio import portaudio
from assistant.audio.portaudio import Device, Direction, Exchange, Stream
from assistant.audio.server import Endpoint, SoundServer
from assistant.audio.server_stream import ServerStream
from assistant.audio.trouble import DeviceError, Trouble
from assistant.languages.messages import say

_Named = TypeVar("_Named", Device, Endpoint)

_TO_THE_SERVER = ("pulse", "pipewire")
# These play wherever the system likes, which may be the loudspeaker.
_ALIASES = (
    *_TO_THE_SERVER,
    "default",
    "sysdefault",
    "dmix",
    "jack",
    "microsoft sound mapper",
    "primary sound",
)


def device_names(direction: Direction) -> list[str]:
    """What a device setting may name."""
    with contextlib.suppress(DeviceError), contextlib.closing(SoundServer()) as server:
        return [endpoint.description for endpoint in server.endpoints(direction)]
    return list(dict.fromkeys(device.name for device in portaudio.devices(direction)))


class Route:
    """To the device whose name contains `wanted`, or else to the system's default."""

    direction: Direction = "output"

    def __init__(self, wanted: str | None) -> None:
        self.wanted = wanted or None
        self.name = ""
        self.muted = False
        self.through_server = False

    def open(self, server: SoundServer | None, exchange: Exchange) -> Stream:
        endpoint = self._choose(server) if server else None
        if endpoint:
            stream = self._open_endpoint(endpoint, exchange)
            self.name = endpoint.description
        elif self.through_server or (server and not self.wanted):
            raise self._absent()
        else:
            device = self._choose_device()
            stream = portaudio.open_stream(self.direction, device, exchange)
            self.name = device.name
        self.through_server = endpoint is not None
        return stream

    def check(self, server: SoundServer) -> None:
        """Raise `DeviceError` if a change on the server has led the open stream astray."""
        # The server moves a stream off a device that goes, and does not bring it back.
        if self._choose(server) is None:
            raise self._absent()

    def _choose(self, server: SoundServer) -> Endpoint | None:
        return _find(self._asked() or server.default(self.direction), server.endpoints(self.direction))

    def _asked(self) -> str | None:
        if self.wanted and self.wanted not in (*_TO_THE_SERVER, "default"):
            return self.wanted
        return os.environ.get("PULSE_SOURCE" if self.direction == "input" else "PULSE_SINK")

    def _open_endpoint(self, endpoint: Endpoint, exchange: Exchange) -> Stream:
        # With no name, the stream follows the system's default when the user changes it.
        return ServerStream(self.direction, endpoint.name if self._asked() else None, exchange, pinned=False)

    def _choose_device(self) -> Device:
        listed = portaudio.devices(self.direction)
        default = next((device for device in listed if device.is_default), None)
        if device := _find(self.wanted, listed) if self.wanted else default:
            return device
        raise self._absent()

    def _absent(self) -> DeviceError:
        noun = say(f"audio.{self.direction}")
        if not self.wanted:
            return DeviceError(Trouble.NO_DEVICE, *say.fault("audio.none", noun=noun))
        names = ", ".join(f'"{name}"' for name in device_names(self.direction))
        key = "audio.misnamed" if names else "audio.unplugged"
        return DeviceError(Trouble.NO_DEVICE, *say.fault(key, noun=noun, wanted=self.wanted, names=names))


class MicrophoneRoute(Route):
    """When a microphone goes, the server moves its stream to any source left, even the speaker's monitor."""

    direction: Direction = "input"
    _first: str | None = None

    def check(self, server: SoundServer) -> None:
        recorded = server.recorded()
        if not all(self._allows(source) for source in recorded):
            raise self._absent()
        self.muted = any(source.muted for source in recorded)

    def _choose(self, server: SoundServer) -> Endpoint | None:
        source = super()._choose(server)
        if source is None:
            return None
        if self._first is None:
            speakers = [os.environ.get("PULSE_SINK") or server.default("output"), *server.played_to()]
            if source.monitor_of and source.monitor_of in speakers and not self._names_exactly(source):
                return None
            self._first = source.name
        return source if self._allows(source) else None

    def _allows(self, source: Endpoint) -> bool:
        if source.name == self._first:
            return True
        asked = self._asked()
        return source.monitor_of is None and (not asked or _find(asked, [source]) is not None)

    def _names_exactly(self, source: Endpoint) -> bool:
        """A speakerphone's name is also part of its monitor's."""
        return (self._asked() or "").casefold() in (source.name.casefold(), source.description.casefold())


class PrivateRoute(Route):
    """To one device that is not the loudspeaker, and never to any other."""

    def __init__(self, wanted: str, loudspeaker: str | None) -> None:
        super().__init__(wanted)
        self._loudspeaker = Route(loudspeaker)
        self._first: Endpoint | None = None

    def _choose(self, server: SoundServer) -> Endpoint | None:
        sinks = server.endpoints("output")
        if first := self._first:
            # Pulling a jack out keeps the sink, and switches its port to the built-in speakers.
            return next((sink for sink in sinks if (sink.name, sink.port) == (first.name, first.port)), None)
        sink = _find(self.wanted, sinks)
        if sink and sink == self._loudspeaker._choose(server):
            raise self._not_private()
        self._first = sink
        return sink

    def _open_endpoint(self, endpoint: Endpoint, exchange: Exchange) -> Stream:
        return ServerStream("output", endpoint.name, exchange, pinned=True)

    def _choose_device(self) -> Device:
        device = super()._choose_device()
        listed = portaudio.devices("output")
        own = set() if _is_alias(device) else _hardware(device, listed)
        public: set[Device] = set()
        with contextlib.suppress(DeviceError):
            # A loudspeaker that cannot be recognised may be any of them.
            public = _hardware(self._loudspeaker._choose_device(), listed) or set(listed)
        if not own or own & public:
            raise self._not_private()
        return device

    def _not_private(self) -> DeviceError:
        return DeviceError(Trouble.NO_DEVICE, *say.fault("audio.not_private", wanted=self.wanted))


def _is_alias(device: Device) -> bool:
    # Windows translates its mapper's name, to which PortAudio adds this ending.
    return device.name.casefold().startswith(_ALIASES) or device.name.endswith(" - Output")


def _hardware(device: Device, listed: Sequence[Device]) -> set[Device]:
    """The entries of the main list that the device may be. On Windows, their names are cut short."""
    if _is_alias(device):
        return {other for other in listed if other.is_default}
    if device.in_main_list:
        return {device}
    return {other for other in listed if other.in_main_list and device.name.startswith(other.name)}


def _find(wanted: str | None, listed: Sequence[_Named]) -> _Named | None:
    """An exact name first, then a real device before a monitor."""
    if not wanted:
        return None
    part = wanted.casefold()

    def names(item: _Named) -> list[str]:
        return [item.name.casefold(), getattr(item, "description", "").casefold()]

    matching = [item for item in listed if any(part in name for name in names(item))]
    matching.sort(key=lambda item: (part not in names(item), bool(getattr(item, "monitor_of", None))))
    return matching[0] if matching else None
