"""A referee fed with made-up evidence, for tests of rulings."""

import numpy as np

from assistant.referee.referee import Referee
from assistant.referee.rulings import rulings_for
from assistant.rules.evidence import LEVEL_STEP, Hit, Utterance, Voice
from assistant.rules.listening import Listening


def voice(direction, pitch, seconds=1.0):
    return Voice(tuple(np.eye(4)[direction].tolist()), pitch, seconds)


READER, GUESSER, OTHER = voice(0, 120), voice(1, 220), voice(2, 170)


class Table:
    def __init__(self, listening: Listening, spoken=(), strictness="normal", language="fr"):
        self.referee = Referee(language, strictness, next(map(rulings_for, listening.targets), None))
        self.listening = listening
        self.spoken = spoken

    def hear(self, *parts, transcript=None, **facts):
        """Each part is (words, start, end, voice) and perhaps a score. Words not listened for are no hit."""
        phrases = self.referee.phrases(self.listening, self.spoken)
        hits = tuple(
            Hit(phrase, score[0] if score else 6.0, start, end, speaker)
            for words, start, end, speaker, *score in parts
            for phrase in phrases
            if words in phrase.forms
        )
        text, start, end = transcript or " ".join(part[0] for part in parts), parts[0][1], parts[-1][2]
        level = {"levels": (-20.0,) * round((end - start) / LEVEL_STEP), "levels_start": start}
        utterance = Utterance(start, end, text, hits, parts[-1][3], **level, **facts)
        self.actions = self.referee.weigh(utterance, self.listening, self.spoken)
        return [action.name for action in self.actions if action.name != "opened"]
