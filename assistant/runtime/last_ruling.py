"""What the turn's last ruling by ear was made on, for a table that asks. It stays in memory."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from assistant.rules.actions import RULED, Effect, Value
from assistant.rules.evidence import Utterance
from assistant.rules.game import Game

_UTTERANCES_KEPT = 16
# A clip is kept under the time of its words. This is no such time, so each ruling's replaces the last.
_CLIP = -1.0


class LastRuling:
    """`keep_clip` is the narrator's."""

    def __init__(self, game: Game, keep_clip: Callable[[float, float, float], None]) -> None:
        self._game = game
        self._keep_clip = keep_clip
        self._recent: deque[Utterance] = deque(maxlen=_UTTERANCES_KEPT)
        self._ruling = ""
        self._said: Utterance | None = None

    def hear(self, utterance: Utterance) -> None:
        self._recent.appendleft(utterance)

    def completed(self, effects: Sequence[Effect], offset: float) -> Iterator[Effect]:
        """The effects, with the answer in any `heard`. `offset` turns the room's time into the game's."""
        for effect in effects:
            if effect.type == "turn_started":
                self._said = None
            # A suspicion is still a secret, and is replayed after the turn.
            elif effect.type in RULED - {"suspect"} and "why" in effect.fields and self._recent:
                self._note(effect.type, effect.at - offset)
            yield replace(effect, fields=self._answer()) if effect.type == "heard" else effect

    def _note(self, ruling: str, at: float) -> None:
        said = min(self._recent, key=lambda one: max(one.start - at, at - one.end, 0))
        self._ruling, self._said = ruling, said
        if said.source != "typed":
            self._keep_clip(_CLIP, said.start, said.end)

    def _answer(self) -> dict[str, Value]:
        if self._said is None:
            return {}
        words, typed = self._said.transcript.strip(" .!?"), self._said.source == "typed"
        # An engine that is listening for an answer may write it where nobody said it.
        words = "" if self._game.holds_a_secret(words) else words
        return {"ruling": self._ruling, "words": words, "since": None if typed else _CLIP}
