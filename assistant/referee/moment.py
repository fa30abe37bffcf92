"""One utterance in its setting: what was being listened for, the words round it, and whose voice it is."""

import math
from dataclasses import dataclass
from functools import cached_property

from assistant.languages.everyday import Wordings
from assistant.languages.language import Language
from assistant.referee.remarks import Evidence, Speaker
from assistant.referee.talk import Place, Talk, texts
from assistant.referee.voices import Voices
from assistant.rules.evidence import TABLE, Hit, Phrase, Utterance, Voice
from assistant.rules.listening import Listening, Target


@dataclass(frozen=True)
class Moment:
    utterance: Utterance
    listening: Listening
    talk: Talk
    voices: Voices
    language: Language

    @cached_property
    def _hits(self) -> dict[tuple[tuple[str, ...], str], Hit]:
        return {(hit.phrase.forms, hit.phrase.follows): hit for hit in self.utterance.hits}

    @property
    def typed(self) -> bool:
        return self.utterance.source == "typed"

    @property
    def player(self) -> str:
        """Who spoke, if their own microphone says so."""
        return "" if self.utterance.microphone == TABLE else self.utterance.microphone

    def hit(self, phrase: Phrase) -> Hit | None:
        """Whatever its role was when the engine listened: a live one lags behind the game."""
        return self._hits.get((phrase.forms, phrase.follows))

    def place(self, start: float, end: float) -> Place:
        """The words round this stretch, as far as the utterance goes."""
        return self.talk.place(start, end).between(self.utterance.start, self.utterance.end)

    def written(self, phrases: Wordings) -> list[tuple[float, float]]:
        """When the transcript has each of these phrases, the longest first."""
        said = self.talk.place(self.utterance.start, self.utterance.end).inside
        spans = sorted(phrases.spans(texts(said)), key=len, reverse=True)
        return [(said[span[0]].start, said[span[-1]].end) for span in spans]

    def holder_of(self, target: Target) -> str:
        return target.holder or self.listening.holder

    def speaker(self, holder: str, voice: Voice | None, evidence: Evidence) -> Speaker:
        """Whoever types is not the holder."""
        if self.player:
            return Speaker(math.inf if self.player == holder else -math.inf, "microphone", self.player)
        if not holder or self.typed:
            return Speaker()
        odds = self.voices.odds(holder, voice)
        return Speaker(0.0) if odds is None else Speaker(odds, evidence)
