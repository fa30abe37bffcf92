"""An optional round of hellos before the game, from which the referee learns each voice."""

from collections.abc import Callable, Sequence

from assistant.announcer.catalogue import Catalogue
from assistant.referee.referee import Referee
from assistant.rules.evidence import Utterance
from assistant.runtime.audio_io import AudioIO

_PATIENCE_SECONDS = 8
_SHORTEST_GREETING = 0.6


class Greetings:
    """Calls each player in turn. One who says nothing is skipped."""

    def __init__(
        self,
        players: Sequence[str],
        audio_io: AudioIO,
        referee: Referee,
        catalogue: Catalogue,
        say: Callable[[str], None],
    ) -> None:
        self._waiting = list(players)
        self._audio_io = audio_io
        self._referee = referee
        self._catalogue = catalogue
        self._say = say
        self._quiet_since = audio_io.now
        say(catalogue.text("runtime.greetings"))
        self._call()

    @property
    def done(self) -> bool:
        return not self._waiting

    def advance(self, utterances: Sequence[Utterance]) -> None:
        audio_io = self._audio_io
        if audio_io.speaker.busy:
            self._quiet_since = audio_io.now
        # The referee's own echo ends before this, whenever it began.
        echo_end = self._quiet_since + (audio_io.echo_seconds if audio_io.hears_itself else 0)
        for utterance in utterances:
            long_enough = utterance.end - max(utterance.start, self._quiet_since) >= _SHORTEST_GREETING
            if utterance.voice and long_enough and utterance.end > echo_end:
                self._referee.meet(self._waiting[0], utterance)
                audio_io.speaker.tone("found")
                self._next()
                return
        if audio_io.now - self._quiet_since > _PATIENCE_SECONDS:
            self._next()

    def _next(self) -> None:
        del self._waiting[0]
        self._quiet_since = self._audio_io.now
        self._call()

    def _call(self) -> None:
        if self._waiting:
            self._say(self._catalogue.text("runtime.greet", player=self._waiting[0]))
