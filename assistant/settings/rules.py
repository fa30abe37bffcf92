"""The `rules` settings: the table's preferences, and a section for each game."""

from collections.abc import Iterator
from functools import cache, reduce
from typing import Annotated, Any, Literal, Self, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator

Verbosity: TypeAlias = Literal["brief", "normal", "detailed"]

MOST_TEAMS = 4

Seconds = Annotated[float, Field(gt=0, le=3600)]
Delay = Annotated[float, Field(ge=0, le=3600)]
Count = Annotated[int, Field(ge=1, le=1000)]
Points = Annotated[int, Field(ge=0, le=1000)]


# Marks a setting that is a player's name, lists names, or is keyed by them.
NAMES = "players' names"


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def names_in(section: BaseModel) -> Iterator[tuple[str, str]]:
    """Each name that the section's own settings give, after the key of the setting."""
    for key, field in type(section).model_fields.items():
        if NAMES in field.metadata and (value := getattr(section, key)):
            yield from ((key, name) for name in ([value] if isinstance(value, str) else value))


class _Shared(Section):
    # Seconds left at which the time is called.
    time_calls: tuple[Seconds, ...] = (30, 10)
    # The wait between the bell and the recap, while a last-second answer is being recognised.
    late_seconds: Delay = 1.5
    # A suspected foul is dropped after this long without an answer.
    review_seconds: Seconds = 20
    # Seconds added to a clock that runs for this player.
    extra_seconds: Annotated[dict[str, Delay], NAMES] = {}
    verbosity: Verbosity = "normal"
    # No mime, and no challenge that needs sight.
    spoken_clues_only: bool = False
    # People hold numbered printed cards, and say which.
    printed: bool = False


# By game. `rules.registry.register` fills it.
GAME_SECTIONS: dict[str, type[Section]] = {}

_Own = TypeVar("_Own", bound=Section)


class Options(_Shared):
    """Each registered game adds a field under its name."""

    model_config = ConfigDict(extra="allow")

    @model_validator(mode="before")
    @classmethod
    def _with_the_games(cls, values: Any) -> Any:
        return dict(all_options().model_validate(values))

    def of(self, section: type[_Own]) -> _Own:
        return next(value for value in (self.model_extra or {}).values() if isinstance(value, section))

    def with_section(self, game: str, section: Section) -> Self:
        return self.model_copy(update={game: section})

    def value(self, dotted: str) -> Any:
        return reduce(getattr, dotted.split("."), self)


def all_options() -> type[_Shared]:
    """A model with a declared field for each game."""
    return _model(tuple(GAME_SECTIONS.items()))


@cache
def _model(sections: tuple[tuple[str, type[Section]], ...]) -> type[_Shared]:
    fields: dict[str, Any] = {game: (section, section()) for game, section in sections}
    return create_model("Options", __base__=_Shared, **fields)
