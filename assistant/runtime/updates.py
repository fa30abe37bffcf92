"""What views get from the loop. All of it is public and frozen, so any thread may keep it."""

from dataclasses import dataclass, field
from typing import Literal

from assistant.audio.trouble import Trouble
from assistant.rules.actions import Choice, Effect
from assistant.rules.views import TableView
from assistant.runtime.recognition import Hearing


@dataclass(frozen=True)
class Caption:
    """What was announced. A `notice` is about the machine, not the game.

    One that is not `spoken` reaches those who cannot see it only through a screen reader.
    """

    text: str
    tone: str = ""
    notice: bool = False
    spoken: bool = field(default=False, compare=False)
    kind: str = field(default="", compare=False)  # The type of the effect that it tells.


@dataclass(frozen=True)
class Incident:
    """`key` names its wording, which may hold a `name`, and `action` what the game should do.

    Only people resume after a "halt". To "ask" is to put the question of the system command so named.
    """

    key: str
    action: Literal["", "say", "pause", "resume", "halt", "ask"] = ""
    name: str = ""


@dataclass(frozen=True)
class Update:
    """What has just happened. The snapshot may have changed even if both are empty."""

    effects: tuple[Effect, ...] = ()
    captions: tuple[Caption, ...] = ()


@dataclass(frozen=True)
class Snapshot:
    """`level` is the microphone's, from 0 to 1. While `guessable`, a typed guess can count.

    `system_choices` are the commands about the machine, submitted like the game's `choices`. While
    `asleep`, the referee heeds no speech but its wake-up phrase. `question` is the system's, while one
    stands, and `fetching` tells of a download in the background.
    """

    view: TableView
    choices: tuple[Choice, ...]
    captions: tuple[Caption, ...]
    over: bool
    guessable: bool
    hearing: Hearing
    trouble: Trouble | None
    level: float
    speaking: bool
    system_choices: tuple[Choice, ...] = ()
    asleep: bool = False
    question: str = ""
    fetching: str = ""
