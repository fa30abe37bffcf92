"""One player's secret: as JSON for their eyes, and as speech for their ears."""

import base64
import io
import threading
from dataclasses import dataclass

import soundfile

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.phrasing import line_in_words
from assistant.announcer.voice import Voice, VoiceChoice, open_voice
from assistant.audio.samples import RATE, Samples
from assistant.languages.language import Language
from assistant.languages.names import for_player
from assistant.rules.views import SecretCard, TableView
from assistant.settings import Settings
from assistant.ui.web.shown_game import ShownGame
from assistant.ui.web.views import Json, line_view


@dataclass(frozen=True)
class Peek:
    """The host's screen is turned to `player`, or they wear the earpiece. It ends with its `moment`."""

    player: str
    earpiece: bool
    moment: str


def moment_of(shown_game: ShownGame, view: TableView) -> str:
    return shown_game.stamp(view.moment)


def secret_view(shown_game: ShownGame, player: str, words: bool = True) -> Json | None:
    """Without `words`, only the shape of the cards: enough to step through them in the earpiece."""
    cards = shown_game.game_loop.secret(player).cards
    if not cards:
        return None
    blank = {} if words else {"opening": "", "answer": ""}
    return {
        "stamp": _stamp(shown_game, cards),
        "cards": [
            {"kind": card.kind, "level": card.level, "lines": [line_view(one) | blank for one in card.lines]}
            for card in cards
        ],
    }


def secret_stamp(shown_game: ShownGame, player: str) -> str:
    return _stamp(shown_game, shown_game.game_loop.secret(player).cards)


def comfort_of(settings: Settings, player: str) -> dict[str, float | None]:
    """None where the host has set nothing for them."""
    return {
        "text_size": for_player(settings.table.text_size, player, 0) or None,
        "speech_rate": for_player(settings.table.speech_rate, player, 0.0) or None,
    }


def spoken_line(shown_game: ShownGame, player: str, stamp: str, index: int) -> str:
    """A line in words alone, counting across the cards. Empty if those are no longer their cards."""
    cards = shown_game.game_loop.secret(player).cards
    lines = [(card, number) for card in cards for number in range(len(card.lines))]
    if stamp != _stamp(shown_game, cards) or index >= len(lines):
        return ""
    return _in_words(*lines[index], shown_game.game_loop.setup.game, shown_game.game_loop.catalogue)


def as_wav(samples: Samples) -> str:
    """In base 64."""
    wav = io.BytesIO()
    soundfile.write(wav, samples, RATE, format="WAV", subtype="PCM_16")
    return base64.b64encode(wav.getvalue()).decode()


class PhoneVoice:
    """Renders on this machine: a phone's own voices may send their text to a server."""

    def __init__(self) -> None:
        self._voice: Voice | None = None
        self._kind: tuple[Language, VoiceChoice] | None = None
        self._lock = threading.Lock()

    def render(self, text: str, rate: float, language: Language, synthesiser: VoiceChoice) -> Samples:
        """Empty if no voice works. It blocks."""
        with self._lock:
            if self._voice is None or self._kind != (language, synthesiser):
                self.close()
                self._voice = open_voice(language, lambda _: None, synthesiser)
                self._kind = language, synthesiser
            return self._voice.render(text, rate)

    def close(self) -> None:
        if self._voice:
            self._voice.close()


def _stamp(shown_game: ShownGame, cards: tuple[SecretCard, ...]) -> str:
    return shown_game.stamp([(line.opening, line.answer) for card in cards for line in card.lines])


def _in_words(card: SecretCard, number: int, game: str, catalogue: Catalogue) -> str:
    line = card.lines[number]
    parts = (
        catalogue.optional(f"table.spoken.before.{card.kind}"),
        "" if line.current else catalogue.optional(f"table.spoken.later.{game}"),
        line_in_words(f"table.spoken.line.{game}", line, catalogue),
    )
    return " ".join(filter(None, parts))
