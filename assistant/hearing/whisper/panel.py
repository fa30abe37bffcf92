"""Several Whisper models that judge the same window side by side, one on each core."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from assistant.audio.samples import Samples
from assistant.hearing.whisper.model import Vocabulary, WhisperModel
from assistant.hearing.whisper.phonemes import PhonemeTrack
from assistant.hearing.whisper.scoring import Finding, Query, Reading, Scorer, combined, with_phonemes
from assistant.languages.language import Language

# Fitted by training/fit_answers.py, on the terms of a `Finding`, for one model and for the pair.
WEIGHTS = {
    1: (-1.45, 0.84, -0.58, -0.37, -1.13, 0.95, 0.11, 0.25, -0.47),
    2: (1.47, 0.57, -0.73, -0.0, -2.55, 1.19, -0.23, 0.6, -0.65),
}
WEIGHTS_WITH_PHONEMES = {
    1: (
        *(-5.27, 0.57, -0.35, -0.68, -1.37, 5.58, -0.75, 0.82, -0.51),
        *(-2.66, -1.51, 2.84, -1.66, -0.48, 2.03, -0.42, -4.42, -0.57, -2.19, 1.38, 1.51),
    ),
    2: (
        *(-3.04, 0.53, -0.53, -0.56, -2.37, 4.66, -1.12, 1.5, -0.57),
        *(-1.8, -0.53, 2.5, -1.55, -0.4, 2.23, -0.25, -3.91, -0.88, -2.19, 1.41, 1.8),
    ),
}
_SPOTTERS_SHARE = 2.0


class _Member:
    """A model and its thread."""

    def __init__(self, folder: Path, vocabulary: Vocabulary, language: Language) -> None:
        self.thread = ThreadPoolExecutor(1, "whisper")
        self.loading = self.thread.submit(
            lambda: Scorer(WhisperModel(folder, vocabulary), vocabulary, language)
        )

    @property
    def scorer(self) -> Scorer:
        return self.loading.result()

    def read(self, samples: Samples) -> Future[Reading]:
        # In two steps, so that the second can be called off.
        audio = self.thread.submit(self.scorer.encode, samples)
        return self.thread.submit(lambda: self.scorer.read(audio.result(), samples))


class Panel:
    """`folders` go from the smallest model up."""

    def __init__(self, folders: Sequence[Path], language: Language) -> None:
        vocabulary = Vocabulary(folders[0], language)
        self._members = [_Member(folder, vocabulary, language) for folder in folders]
        for member in self._members:
            member.loading.result()
        self._sitting = self._members
        self.spotter = self._members[0].scorer.spotter

    @property
    def alone(self) -> bool:
        return len(self._sitting) == 1

    def seat(self, count: int | None) -> None:
        """Do with the smallest models, or with all."""
        self._sitting = self._members[:count]

    def expect(self, texts: Sequence[str]) -> None:
        """Start on the work that needs no sound, so that a guess does not wait for it."""
        for member in self._sitting:
            member.thread.submit(member.scorer.expect, texts)

    def read(self, samples: Samples) -> list[Future[Reading]]:
        return [member.read(samples) for member in self._sitting]

    def weigh(self, readings: Sequence[Reading], queries: Sequence[Query]) -> list[Finding]:
        opinions = [
            member.thread.submit(member.scorer.weigh, reading, queries)
            for member, reading in zip(self._members, readings, strict=False)
        ]
        findings = [combined(each) for each in zip(*(opinion.result() for opinion in opinions), strict=True)]
        tracks = [(reading.phonemes, 1.0) for reading in readings if reading.phonemes]
        tracks += [(reading.spotted, _SPOTTERS_SHARE) for reading in readings if reading.spotted]
        if not (tracks and queries):
            return findings
        track = PhonemeTrack.blend(*zip(*tracks, strict=True))
        return [with_phonemes(*pair, track) for pair in zip(findings, queries, strict=True)]


def log_odds(finding: Finding, models: int) -> float:
    weights = (WEIGHTS_WITH_PHONEMES if finding.phoneme_terms else WEIGHTS)[models]
    terms = finding.terms + finding.phoneme_terms
    return sum(weight * term for weight, term in zip(weights, terms, strict=True))
