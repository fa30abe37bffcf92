"""Effects in words and tones."""

from dataclasses import dataclass

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.phrasing import side_name
from assistant.announcer.sentences import CAPTIONS_ONLY, Writer
from assistant.decks.cards import GameName
from assistant.rules.actions import Effect
from assistant.rules.options import Verbosity
from assistant.rules.setup import MODES

__all__ = ["Announcement", "announce", "default_players", "side_name"]

_TONES = {
    "found": "found",
    "ask_finder": "found",
    "point": "point",
    "foul": "foul",
    "missed": "foul",
    "passed": "pass",
    "wrong_guess": "pass",
    "suspect": "suspect",
    "try_first": "suspect",
    "turn_started": "start",
    "resumed": "start",
    "card_taken": "start",
    "hurry": "start",
    "time_up": "bell",
    "game_over": "win",
}


@dataclass(frozen=True)
class Announcement:
    """The tone, if any, comes first. The text is a caption, and is also said aloud if `spoken`."""

    text: str
    tone: str | None = None
    spoken: bool = True


def announce(effect: Effect, catalogue: Catalogue, verbosity: Verbosity = "normal") -> Announcement:
    sentences = Writer(catalogue, verbosity).sentences(effect.type, effect.fields)
    text = " ".join(sentence for sentence in sentences if sentence)
    if effect.fields.get("playing"):
        return Announcement(text, "pass" if effect.type == "undone" else "suspect", spoken=False)
    return Announcement(text, _tone(effect), spoken=bool(text) and effect.type not in CAPTIONS_ONLY)


def default_players(game: GameName, mode: str, catalogue: Catalogue) -> tuple[str, ...]:
    """Names for the smallest table that the mode takes."""
    return catalogue.texts("default_names")[: MODES[game][mode][0]]


def _tone(effect: Effect) -> str | None:
    # The last ending of a face is marked by the point's tone alone, and a defeat gets no fanfare.
    fields = effect.fields
    if fields.get("last") or fields.get("result") == "failure":
        return None
    # A sign has had its tone when it was found, however many sides score by it.
    if effect.type == "point" and fields["reason"] == "sign":
        return None
    return _TONES.get(effect.type)
