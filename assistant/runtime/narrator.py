"""Gives effects their tones, speech and captions, and keeps the referee from ruling on its own sound."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from assistant.announcer.buttons import naming_buttons
from assistant.announcer.catalogue import Catalogue
from assistant.announcer.wording import Announcement, announce
from assistant.audio.samples import Samples
from assistant.referee.referee import Referee
from assistant.rules.actions import Action, Effect
from assistant.rules.game import Game
from assistant.rules.registry import GAMES
from assistant.runtime.audio_io import AudioIO
from assistant.runtime.recognition import Hearing
from assistant.runtime.updates import Caption
from assistant.settings.rules import Verbosity

_URGENT = ("stop", "quit", "time_up")
_MOST_WORDINGS = 4
_CLIPS_KEPT = 16
_CLIP_LEAD = 1.5
_CLIP_TAIL = 1.0


class Narrator:
    def __init__(
        self, audio_io: AudioIO, referee: Referee, catalogue: Catalogue, verbosity: Verbosity
    ) -> None:
        self._audio_io = audio_io
        self._referee = referee
        self._catalogue = catalogue
        self._used = audio_io.wordings_used
        self._verbosity = verbosity
        self._clips: dict[float, Samples] = {}
        self._replayed = (0.0, 0.0)
        self._replay_line = 0
        self._starts: dict[int, float] = {}
        self._players: tuple[str, ...] = ()

    def rehearse(self, time_calls: Sequence[float]) -> None:
        """Render ahead the lines that must not be late."""
        urgent = [
            Effect(type_, 0)
            for type_ in ("time_up", *(one for game in GAMES.values() for one in game.telling.urgent))
        ]
        urgent += [
            Effect("time_call", 0, {"seconds": at, "early": at > min(time_calls)}) for at in time_calls
        ]
        used = self._used.copy()
        lines = (self._line(effect, used).text for _ in range(_MOST_WORDINGS) for effect in urgent)
        self._audio_io.speaker.prepare(dict.fromkeys(lines))
        if natural := self._audio_io.speaker.natural:
            natural.try_again()

    def look_ahead(self, game: Game, now: float) -> None:
        """Tell the natural voice what it may have to say next."""
        if natural := self._audio_io.speaker.natural:
            if game.players != self._players:
                self._players = game.players
                natural.meet(game.players)
            lines = (self._line(effect, self._used.copy()) for effect in game.outlook(now))
            natural.expect(line.text for line in lines if line.spoken)

    def tell(self, effects: Sequence[Effect], cut_in: bool = False) -> list[Caption]:
        """With `cut_in`, people have moved play on: what was being said is stale, and gives way."""
        speaker = self._audio_io.speaker
        told = [(effect, self._line(effect, self._used)) for effect in effects]
        moved_on = any(line.spoken or line.tone == "start" for _, line in told)
        if (cut_in and moved_on) or any(effect.type in _URGENT for effect in effects):
            speaker.interrupt()
        for effect, line in told:
            if line.spoken:
                speaker.say(line.text, line.tone)
            elif line.tone:
                speaker.tone(line.tone)
            if effect.type in ("review", "heard"):
                self._replay(effect)
        return [
            Caption(line.text, line.tone or "", spoken=line.spoken, kind=effect.type)
            for effect, line in told
            if line.text
        ]

    def keep_clip(self, key: float, start: float, end: float) -> None:
        """Keep these seconds of audio time for the effect whose `since` is `key`."""
        self._clips[key] = self._audio_io.recent.during(start - _CLIP_LEAD, end + _CLIP_TAIL)
        if len(self._clips) > _CLIPS_KEPT:
            del self._clips[next(iter(self._clips))]

    def note_own_voice(self) -> None:
        audio_io = self._audio_io
        if audio_io.earpiece:
            audio_io.earpiece.speaker.poll()
        for line in audio_io.speaker.poll():
            # A line that never started was cut while it waited its turn.
            start = self._starts.pop(line.line, None) if line.finished else line.start
            if not line.finished:
                self._starts[line.line] = line.start
            if start is None or not audio_io.hears_itself:
                continue
            if line.line == self._replay_line:
                self._replayed = (start, line.end + audio_io.echo_seconds)
            else:
                self._referee.said(line.text, start, line.end + audio_io.echo_seconds)

    def is_replay(self, action: Action) -> bool:
        """A replayed clip may hold anything, such as a "yes"."""
        return action.name != "stop" and self._replayed[0] < action.at < self._replayed[1]

    def fitted(self, text: str) -> str:
        """For this table, which may have no microphone."""
        deaf = self._audio_io.source.live and self._audio_io.recognition.state == Hearing.OFF
        return naming_buttons(text, self._catalogue) if deaf else text

    def _line(self, effect: Effect, used: Counter[str]) -> Announcement:
        line = announce(effect, Catalogue(self._catalogue.language, used), self._verbosity)
        return replace(line, text=self.fitted(line.text))

    def _replay(self, effect: Effect) -> None:
        since = effect.fields.get("since")
        if isinstance(since, float) and since in self._clips:
            self._replay_line = self._audio_io.speaker.replay(self._clips[since])
