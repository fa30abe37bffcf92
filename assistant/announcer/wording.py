"""Effects in words and tones."""

from dataclasses import dataclass

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.phrasing import side_name
from assistant.announcer.sentences import Writer, is_caption_only, tellings
from assistant.rules.actions import Effect
from assistant.settings.rules import Verbosity

__all__ = ["Announcement", "announce", "side_name"]

_TONES = {
    "found": "found",
    "practice_found": "found",
    "point": "point",
    "foul": "foul",
    "passed": "pass",
    "wrong_guess": "pass",
    "suspect": "suspect",
    "turn_started": "start",
    "resumed": "start",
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
    return Announcement(
        text, _tone(effect), spoken=bool(text) and not is_caption_only(effect.type, effect.fields)
    )


def _tone(effect: Effect) -> str | None:
    games = tellings(effect.fields)
    if effect.fields.get("early"):
        return "tick"
    # A defeat gets no fanfare.
    if effect.fields.get("result") == "failure" or any(game.toneless(effect) for game in games):
        return None
    return next(
        (game.tones[effect.type] for game in games if effect.type in game.tones), _TONES.get(effect.type)
    )
