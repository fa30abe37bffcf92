"""One utterance in its setting: what was being listened for, the words round it, and whose voice it is."""

import math
from dataclasses import dataclass
from functools import cached_property

from assistant.languages.everyday import Wordings
from assistant.languages.language import Language
from assistant.languages.matching import find
from assistant.referee.background import Background
from assistant.referee.numbers import BACKGROUND, SPEAKER, TALK
from assistant.referee.remarks import Evidence, Speaker
from assistant.referee.talk import Place, Talk, texts
from assistant.referee.voices import Voices
from assistant.rules.evidence import TABLE, Hit, Phrase, Utterance, Voice
from assistant.rules.listening import Listening, Target


def watching(phrases: Wordings) -> Phrase:
    return Phrase(phrases.texts, "watched")


@dataclass(frozen=True)
class Moment:
    utterance: Utterance
    listening: Listening
    talk: Talk
    voices: Voices
    background: Background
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

    def said(self, phrases: Wordings, allowance: float = 0.0) -> list[tuple[float, float]]:
        """When a player said one of these, the longest first. Short words are heard in any noise, so
        one that the transcript lacks needs a good score, and no other word in its place."""
        said = self.talk.place(self.utterance.start, self.utterance.end).inside
        spans = sorted(phrases.spans(texts(said)), key=len, reverse=True)
        times = [(said[span[0]].start, said[span[-1]].end) for span in spans]
        if hit := self.hit(watching(phrases)):
            wordless = not self.place(hit.start, hit.end).inside
            needed = TALK["wordless" if wordless else "unwritten"] - allowance
            if hit.score >= needed and not self.is_unlike(hit):
                times.append((hit.start, hit.end))
        return [(start, end) for start, end in times if not self.is_faint(start, end)]

    def is_unlike(self, hit: Hit) -> bool:
        """Whether the engine wrote something quite different there."""
        said = " ".join(texts(self.place(hit.start, hit.end).inside))
        likeness = max(find(form, said, self.language).similarity for form in hit.phrase.forms)
        return bool(said) and likeness < TALK["like"]

    def is_faint(self, start: float, end: float) -> bool:
        return self.background.faintness(self.utterance, start, end) >= BACKGROUND["faint"]

    def voice_round(self, hit: Hit) -> Voice | None:
        """That of its sentence, which tells more than a word's. Only the last sentence's is known."""
        voice = self.utterance.voice
        later = self.place(hit.start, hit.end).after
        is_last = voice and (not later or later[-1].end - hit.end < voice.seconds)
        return voice if is_last else hit.voice or voice

    def holder_of(self, target: Target) -> str:
        return target.holder or self.listening.holder

    def rules_out(self, holder: str) -> bool:
        """Whoever types is not the holder. A phone clears them too, unless they may have left it."""
        at_hand = self.utterance.start - self.talk.last_word_on(holder) < SPEAKER["at_hand_seconds"]
        return not holder or self.typed or (at_hand and holder in self.utterance.silent)

    def speaker(self, holder: str, voice: Voice | None, evidence: Evidence) -> Speaker:
        if self.player:
            return Speaker(math.inf if self.player == holder else -math.inf, "microphone", self.player, voice)
        if self.rules_out(holder):
            return Speaker()
        odds = self.voices.odds(holder, voice)
        return Speaker(0.0) if odds is None else Speaker(odds, evidence, voice=voice)
