"""A game heard by the real finder and referee, through an engine that writes every word as it was said."""

from dataclasses import dataclass, replace

import numpy as np

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import phrases_for
from assistant.audio.samples import RATE
from assistant.hearing.engine import Finding, Transcribed
from assistant.hearing.finder import PhraseFinder
from assistant.hearing.segmenter import Speech
from assistant.languages.matching import find
from assistant.languages.spelling import words
from assistant.referee.referee import Referee
from assistant.referee.spoken import Spoken
from assistant.rules.evidence import Word

_WORD_SECONDS = 0.3


@dataclass(frozen=True)
class _Exact:
    text: str
    words: tuple[Word, ...]
    said: tuple[Word, ...]
    language: str

    def score(self, queries, since=0.0):
        said = [word for word in self.said if word.start >= since]
        heard = " ".join(word.text for word in said)
        matches = ((query.text, find(query.text, heard, self.language)) for query in queries)
        return {
            text: Finding(6.0, said[match.first].start, said[match.last].end)
            for text, match in matches
            if match.similarity == 1
        }


class ClearEar:
    """`table` is a `tests.support.tables.Table`."""

    def __init__(self, table):
        self.table, self.language = table, table.game.setup.language
        self.referee = Referee(self.language, rulings=table.game.setup.kind.rulings)
        self._finder, self._catalogue = PhraseFinder(self.language), Catalogue(self.language)

    def say(self, *parts, pause=0.8, written=None):
        """One utterance, of (voice, text) parts with no break between them. Returns its effects' types.

        `written` is a wrong transcript of as many words. Texts are still scored against what was said.
        """
        table, game = self.table, self.table.game
        start = table.now + pause
        said = [(voice, word) for voice, text in parts for word in words(text, self.language)]
        timed = tuple(
            Word(word, start + rank * _WORD_SECONDS, start + (rank + 1) * _WORD_SECONDS)
            for rank, (_, word) in enumerate(said)
        )
        table.now = end = timed[-1].end
        spoken = [Spoken(choice, phrases_for(choice, self._catalogue)) for choice in game.choices()]
        speech = Speech(np.full(int((end - start) * RATE), 0.1, np.float32), start, start, end)
        text = written or " ".join(text for _, text in parts)
        pairs = zip(timed, words(text, self.language), strict=True)
        transcript = tuple(replace(word, text=spelling) for word, spelling in pairs)
        heard = Transcribed(speech, _Exact(text, transcript, timed, self.language))
        utterance = self._finder.utterance(heard, self.referee.phrases(game.listening(), spoken))

        def voice_in(hit):
            return said[max(round((hit.start - start) / _WORD_SECONDS), 0)][0]

        hits = tuple(replace(hit, voice=voice_in(hit)) for hit in utterance.hits)
        actions = self.referee.weigh(
            replace(utterance, hits=hits, voice=parts[-1][0]), game.listening(), spoken
        )
        effects = [effect for action in actions for effect in game.apply(action)]
        table.effects += effects
        return [effect.type for effect in effects]
