"""What can go wrong with a sound device."""

from enum import StrEnum

from assistant.errors import ArbitreError


class Trouble(StrEnum):
    NO_PORTAUDIO = "no_portaudio"
    NO_DEVICE = "no_device"
    UNPLUGGED = "unplugged"
    MUTED = "muted"
    SILENT = "silent"
    SERVER_DOWN = "server_down"


class DeviceError(ArbitreError):
    """A device cannot be used. `trouble` says why, for those who tell the table."""

    def __init__(self, trouble: Trouble, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.trouble = trouble
