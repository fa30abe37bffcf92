"""What the models wrote of one window, to choose which phrases are worth weighing."""

from collections.abc import Sequence

from assistant.languages.articulation import resemblance
from assistant.languages.language import Language
from assistant.languages.matching import find
from assistant.languages.sounds import sounds

OPENING_RESEMBLES, _OPENING_READ = 0.68, 0.7


class Transcripts:
    """How like each text the models' transcripts are, at best. The largest model's comes last."""

    def __init__(self, texts: Sequence[str], language: Language) -> None:
        self._language: Language = language
        self._texts = texts
        self._sounds = [sounds(text, language) for text in self._texts]

    def resemblance(self, text: str) -> float:
        return max(resemblance(sounds(text, self._language), heard)[0] for heard in self._sounds)

    def similarity(self, text: str) -> float:
        return max(find(text, heard, self._language).similarity for heard in self._texts)

    def starts_with(self, text: str) -> bool:
        return any(heard.startswith(sounds(text, self._language)) for heard in self._sounds)

    def holds(self, opening: str) -> bool:
        return self.resemblance(opening) >= OPENING_RESEMBLES and self.similarity(opening) >= _OPENING_READ

    def vouches_for(self, text: str) -> bool:
        """Whether the largest model wrote it."""
        return find(text, self._texts[-1], self._language).certain

    def ranked(self, texts: Sequence[str], lead: str = "") -> list[str]:
        return sorted(texts, key=lambda text: -self.resemblance(f"{lead} {text}"))
