"""The engines that can be compared, and which of them a machine should use."""

from collections.abc import Mapping
from dataclasses import dataclass

from assistant.doctor.trial import Score
from assistant.languages.language import Language

# A game listens for more phrases than a clip does, and must also speak and cancel its echo.
GREATEST_LOAD = 0.5
# So few clips cannot tell apart two engines that differ by one of them.
_CHANCE = 1


@dataclass(frozen=True)
class Candidate:
    title: str
    engine: str
    profile: str
    models: tuple[str, ...]

    @property
    def settings(self) -> dict[str, str]:
        return {"hearing.engine": self.engine, "hearing.profile": self.profile}

    def agrees_with(self, choices: Mapping[str, str]) -> bool:
        """Only Whisper has two sizes, so the profile rules out no other engine."""
        keys = self.settings if self.engine == "whisper" else ["hearing.engine"]
        return all(choices.get(key, self.settings[key]) == self.settings[key] for key in keys)


def candidates(language: Language) -> tuple[Candidate, ...]:
    """The largest first."""
    return (
        Candidate("Whisper", "whisper", "default", ("whisper-tiny", "whisper-base")),
        Candidate("Whisper light", "whisper", "light", ("whisper-tiny",)),
        Candidate("Vosk", "vosk", "light", (f"vosk-{language}",)),
    )


def keeps_up(score: Score) -> bool:
    return score.load <= GREATEST_LOAD


def best(scores: Mapping[Candidate, Score]) -> Candidate:
    """The most accurate of those that keep up, and the first if it is close. If none does, the fastest."""
    # A false point spoils a game more than a guess that has to be said again.
    merits = {one: score.found - 2 * score.mistaken for one, score in scores.items() if keeps_up(score)}
    if not merits:
        return min(scores, key=lambda one: scores[one].load)
    return next(one for one, merit in merits.items() if merit >= max(merits.values()) - _CHANCE)
