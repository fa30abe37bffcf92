"""How the loop reaches a listener, and the way that a recording does: in lockstep."""

from enum import StrEnum
from typing import TYPE_CHECKING, Protocol

from assistant.audio.phones import NO_PHONES, PhoneSound
from assistant.audio.samples import Samples
from assistant.rules.evidence import Phrase, Utterance

if TYPE_CHECKING:
    from assistant.hearing.listener import Listener


class Hearing(StrEnum):
    LISTENING = "listening"
    BEHIND = "behind"
    RESTARTING = "restarting"
    OFF = "off"


class Recognition(Protocol):
    @property
    def state(self) -> Hearing: ...

    @property
    def settled(self) -> bool:
        """Whether the last flush is done, so that `collect` holds all that was said before it."""

    @property
    def dropped(self) -> float:
        """The seconds of sound that it was given, and will never hear."""

    def hear(self, samples: Samples, phrases: tuple[Phrase, ...], phones: PhoneSound = NO_PHONES) -> None: ...

    def flush(self, phrases: tuple[Phrase, ...]) -> None: ...

    def collect(self) -> list[Utterance]:
        """What was recognised since the last call, placed by the count of samples heard."""

    def close(self) -> None: ...


class LockstepRecognition:
    """Recognises before it returns. With no listener, it hears nothing."""

    settled = True
    dropped = 0.0

    def __init__(self, listener: "Listener | None") -> None:
        self._listener = listener
        self._heard: list[Utterance] = []
        self.state = Hearing.LISTENING if listener else Hearing.OFF

    def hear(self, samples: Samples, phrases: tuple[Phrase, ...], phones: PhoneSound = NO_PHONES) -> None:
        if self._listener:
            self._heard += self._listener.feed(samples, phrases, phones)

    def flush(self, phrases: tuple[Phrase, ...]) -> None:
        if self._listener:
            self._heard += self._listener.flush(phrases)

    def collect(self) -> list[Utterance]:
        heard, self._heard = self._heard, []
        return heard

    def close(self) -> None:
        self._listener = None
