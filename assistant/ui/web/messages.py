"""All that a page may send. Anything else is refused before it reaches the game."""

from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter

from assistant.decks.formats import GameName
from assistant.languages.language import Language
from assistant.rules.registry import GAMES

MOST_PLAYERS = 32

_Word = Annotated[str, Field(max_length=64)]
_Text = Annotated[str, Field(max_length=200)]
_Index = Annotated[int, Field(ge=0, lt=1000)]
_Rate = Annotated[float, Field(ge=0.5, le=2.5)]


def form_rules() -> list[str]:
    """The options that the set-up page may change."""
    own = (f"{game.name}.{option}" for game in GAMES.values() for option in game.form.options)
    return ["verbosity", "spoken_clues_only", *own]


def _on_the_form(rule: str) -> str:
    if rule not in form_rules():
        raise ValueError("it is not an option of the set-up page")
    return rule


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


class Hello(_Message):
    """A guest's first message. `phone` is a name that it made up for itself, and keeps."""

    type: Literal["hello"]
    code: _Word = ""
    token: _Word = ""
    phone: _Word = ""


class Lend(_Message):
    """The first message on a microphone's socket. `rate` is in frames a second."""

    token: _Word
    rate: Annotated[int, Field(ge=8_000, le=192_000)]


class Press(_Message):
    """Several `keys` take combinable choices at once. `line` says which line of a card was found."""

    type: Literal["press"]
    keys: Annotated[list[_Word], Field(min_length=1, max_length=16)]
    text: _Text = ""
    line: _Index | None = None


class Point(_Message):
    """The holder of the card with that `stamp` is reading this line of it."""

    type: Literal["point"]
    stamp: _Word
    line: _Index


class Sit(_Message):
    """With no player, the phone gives its seat up."""

    type: Literal["sit"]
    player: _Word
    emblem: Annotated[str, Field(pattern="^[a-z]{0,16}$")] = ""


class Ready(_Message):
    """`moment` is the state's `asks_ready`."""

    type: Literal["ready"]
    moment: _Word
    on: bool


class Lending(_Message):
    """Whether the phone's microphone is open, and not muted."""

    type: Literal["lending"]
    on: bool


class Consent(_Message):
    """The host's answer to the request for a seat that has this number."""

    type: Literal["consent"]
    number: int
    agreed: bool


class Draft(_Message):
    """What phones must know of the set-up form, while it is being filled in."""

    type: Literal["draft"]
    language: Language
    players: Annotated[list[_Word], Field(max_length=200)]


class Hear(_Message):
    """Speak a line of the sender's own secret or, with no `line`, the headphone check."""

    type: Literal["hear"]
    number: Annotated[int, Field(ge=0, lt=2**31)] = 0
    stamp: _Word = ""
    line: _Index | None = None
    rate: _Rate = 1.0


class Silent(_Message):
    """The phone has cut short the line that it was speaking."""

    type: Literal["silent"]


class Look(_Message):
    """With no player, the card is put away."""

    type: Literal["look"]
    player: _Word
    earpiece: bool = False


class Guess(_Message):
    type: Literal["guess"]
    text: _Text


class Switch(_Message):
    type: Literal["phones", "screen_reader"]
    on: bool


class Free(_Message):
    type: Literal["free"]
    player: _Word


class Next(_Message):
    type: Literal["again", "new"]


class Saved(_Message):
    """About the unfinished game with that number."""

    type: Literal["resume", "discard"]
    number: int


class TryMicrophone(_Message):
    type: Literal["microphone"]
    name: _Text


class Player(_Message):
    """Those with the same `group` are a team or a duo. 0 is none. `marks` are the ticks beside their name."""

    name: _Word
    group: Annotated[int, Field(ge=0, le=8)] = 0
    extra_seconds: Annotated[float, Field(ge=0, le=3600)] = 0
    text_size: Annotated[int, Field(ge=100, le=400)] = 100
    speech_rate: _Rate = 1.0
    marks: Annotated[list[_Word], Field(max_length=16)] = []


class Start(_Message):
    """The set-up form. `decks` are the ids of uploads. A device left at None is the settings' own."""

    type: Literal["start"]
    game: GameName
    mode: _Word
    language: Language
    players: Annotated[list[Player], Field(min_length=1, max_length=MOST_PLAYERS)]
    cards: Literal["screens", "printed", "box"] = "screens"
    edition: Annotated[int, Field(ge=1000, le=9999)] | None = None
    decks: Annotated[list[_Word], Field(max_length=16)] = []
    with_built_in: bool = False
    rules: dict[Annotated[_Word, AfterValidator(_on_the_form)], bool | int | float | _Word] = {}
    turns: Annotated[int, Field(ge=1, le=1000)] | None = None
    microphone: _Text | None = None
    earpiece: _Text | None = None


FromGuest: TypeAlias = Hello | Press | Point | Sit | Ready | Lending | Hear | Silent
FromHost: TypeAlias = (
    Press
    | Point
    | Hear
    | Look
    | Guess
    | Switch
    | Free
    | Consent
    | Draft
    | Next
    | Saved
    | TryMicrophone
    | Start
)

FROM_GUEST: TypeAdapter[FromGuest] = TypeAdapter(Annotated[FromGuest, Field(discriminator="type")])
FROM_HOST: TypeAdapter[FromHost] = TypeAdapter(Annotated[FromHost, Field(discriminator="type")])
