"""From the set-up form to a game that is dealt and ready."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import ValidationError

from assistant.decks.reading import Upload, built_in
from assistant.languages.messages import say, translated
from assistant.rules.game import Game
from assistant.rules.registry import GAMES
from assistant.runtime.preparing import Request, prepare
from assistant.settings import Settings
from assistant.ui.web.messages import Start
from assistant.ui.web.preferences import changed_preferences


@dataclass(frozen=True)
class NewGame:
    """A new game. `request` and `settings` can deal another like it.

    `preferences` are the settings that its form changed for good, by dotted key.
    """

    game: Game
    request: Request
    settings: Settings
    preferences: Mapping[str, object] = field(default_factory=dict)


def new_game_for(form: Start, decks: Sequence[Upload], settings: Settings) -> NewGame:
    """Raises ArbitreError if the game cannot be played."""
    names = tuple(" ".join(player.name.split()) for player in form.players)
    named = list(zip(names, form.players, strict=True))
    groups = sorted({player.group for player in form.players} - {0})
    request = Request(
        form.game,
        form.mode,
        players=names,
        teams=tuple(tuple(name for name, player in named if player.group == group) for group in groups),
        decks=(*decks, *[built_in(form.game, form.language)] * form.with_built_in),
        turns=form.turns,
        box=form.cards == "box",
        edition=form.edition,
    )
    own, preferences = GAMES[form.game].form, changed_preferences(form, settings)
    changes = {
        # The settings may name people who are not here tonight, and the form makes its own teams.
        **{f"rules.{form.game}.{option}": "" for option in own.cleared},
        **{f"rules.{name}": value for name, value in form.rules.items()},
        "language": form.language,
        "sound.microphone": form.microphone,
        "sound.earpiece": form.earpiece,
        "rules.printed": form.cards == "printed",
        **preferences,
    }
    try:
        settings = settings.overridden(changes)
    except ValidationError as error:
        first = error.errors()[0]
        raise say.error("web.option", name=first["loc"][-1], reason=translated(first["msg"])) from None
    return NewGame(Game(prepare(request, settings)), request, settings, preferences)
