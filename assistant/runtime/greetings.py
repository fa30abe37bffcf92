"""An optional round of hellos before the game, from which the referee learns each voice."""

from collections.abc import Callable, Sequence

from assistant.announcer.catalogue import Catalogue
from assistant.referee.referee import Referee
from assistant.rules.evidence import Utterance
from assistant.runtime.room import Room

_PATIENCE_SECONDS = 8
_SHORTEST_GREETING = 0.6


class Greetings:
    """Calls each player in turn. One who says nothing is skipped."""

    def __init__(
        self,
        players: Sequence[str],
        room: Room,
        referee: Referee,
        catalogue: Catalogue,
        say: Callable[[str], None],
    ) -> None:
        self._waiting = list(players)
        self._room = room
        self._referee = referee
        self._catalogue = catalogue
        self._say = say
        self._quiet_since = room.now
        say(catalogue.text("party.greetings"))
        self._call()

    @property
    def done(self) -> bool:
        return not self._waiting

    def advance(self, utterances: Sequence[Utterance]) -> None:
        room = self._room
        if room.speaker.busy:
            self._quiet_since = room.now
        # The referee's own echo ends before this, whenever it began.
        echo_end = self._quiet_since + (room.echo_seconds if room.hears_itself else 0)
        for utterance in utterances:
            long_enough = utterance.end - max(utterance.start, self._quiet_since) >= _SHORTEST_GREETING
            if utterance.voice and long_enough and utterance.end > echo_end:
                self._referee.meet(self._waiting[0], utterance)
                room.speaker.tone("found")
                self._next()
                return
        if room.now - self._quiet_since > _PATIENCE_SECONDS:
            self._next()

    def _next(self) -> None:
        del self._waiting[0]
        self._quiet_since = self._room.now
        self._call()

    def _call(self) -> None:
        if self._waiting:
            self._say(self._catalogue.text("party.greet", player=self._waiting[0]))
