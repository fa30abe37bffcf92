"""Options and habits that several commands share."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import typer

from assistant.games import NAMES
from assistant.languages.language import Language
from assistant.languages.messages import say

_CONTROL_CODE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _game(name: str) -> str:
    from assistant.rules.registry import GAMES

    if name not in GAMES:
        raise typer.BadParameter(say("cli.no_game", name=name, games=", ".join(map(repr, GAMES))))
    return name


DEFAULT_GAME = NAMES[0]
Game = Annotated[
    str, typer.Argument(callback=_game, metavar="GAME", help=f"Which game: {' or '.join(NAMES)}.")
]
Lang = Annotated[
    Language | None,
    typer.Option(case_sensitive=False, help="The language of play.", show_default="the system's"),
]
DeckLang = Annotated[
    Language | None,
    typer.Option(help="The deck's language.", case_sensitive=False, show_default="your setting"),
]
Engine = Annotated[
    Literal["auto", "parakeet", "vosk", "whisper"] | None,
    typer.Option(case_sensitive=False, help="The speech engine.", show_default="auto"),
]
Decks = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="Your deck. Repeat to mix; the game's name is the built-in deck."),
]
Output = Annotated[Path | None, typer.Option(metavar="WAV", help="Write the referee's sound to this file.")]
Events = Annotated[Path | None, typer.Option(metavar="FILE", help="Write each event as a line of JSON.")]
Force = Annotated[bool, typer.Option("--force", help="Replace a file that Arbitre did not write.")]
Port = Annotated[int | None, typer.Option(min=0, max=65535, metavar="N", help="The table page's port.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the table page.")]
Plain = Annotated[bool, typer.Option("--plain", help="Print line by line, for a screen reader.")]


@dataclass(frozen=True)
class Hosting:
    """How a game is shown and recorded, as against how it is played."""

    output: Path | None = None
    events: Path | None = None
    port: int | None = None
    no_browser: bool = False
    plain: bool = False


def chosen_language(option: Language | None) -> Language:
    from assistant.settings import load_settings

    return option or load_settings().spoken_language


def show(text: str) -> None:
    """Print a result."""
    print(harmless(text), flush=True)


def notify(text: str) -> None:
    """Print a notice or a fault."""
    print(harmless(text), file=sys.stderr, flush=True)


def harmless(text: str) -> str:
    """A file's name may hold control codes, which a terminal would obey. Only line breaks are kept."""
    return _CONTROL_CODE.sub("\N{REPLACEMENT CHARACTER}", text)


def names_in(text: str) -> tuple[str, ...]:
    """The names in a list with commas."""
    return tuple(" ".join(name.split()) for name in text.split(",") if name.strip())
