"""The words of each choice: its button's label, and what can be said to take it."""

from assistant.announcer.catalogue import Catalogue
from assistant.languages.names import spoken_name
from assistant.rules.actions import Choice

# Stands for a name that is only an emoji. That player is chosen by key or button.
_UNSAYABLE = "\0"


def label_for(choice: Choice, catalogue: Catalogue) -> str:
    return catalogue.text(f"{_key(choice)}.label", **_values(choice, catalogue))


def phrases_for(choice: Choice, catalogue: Catalogue) -> tuple[str, ...]:
    """Without the wake word. "{number}" or "{name}" stands for what the choice `takes`."""
    values = _values(choice, catalogue) | {"number": "{number}", "name": "{name}"}
    if player := values["player"]:
        values["player"] = spoken_name(player, catalogue.language) or _UNSAYABLE
    phrases = catalogue.texts(f"{_key(choice)}.phrases", **values)
    return tuple(phrase for phrase in phrases if _UNSAYABLE not in phrase)


def _key(choice: Choice) -> str:
    return f"choice.{choice.wording or choice.action.name}"


def _values(choice: Choice, catalogue: Catalogue) -> dict[str, str]:
    action = choice.action
    return {
        "player": action.players[0] if action.players else "",
        "value": action.value,
        "team": catalogue.optional(f"team.{action.value}"),
        "amount": action.value.removeprefix("-"),
    }
