"""The words of each choice: its button's label, and what can be said to take it."""

from assistant.announcer.catalogue import Catalogue
from assistant.rules.actions import Choice


def label_for(choice: Choice, catalogue: Catalogue) -> str:
    return catalogue.text(f"{_key(choice)}.label", **_values(choice))


def phrases_for(choice: Choice, catalogue: Catalogue) -> tuple[str, ...]:
    """Without the wake word. "{number}" or "{name}" stands for what the choice `takes`."""
    return catalogue.texts(f"{_key(choice)}.phrases", **_values(choice), number="{number}", name="{name}")


def _key(choice: Choice) -> str:
    return f"choice.{choice.wording or choice.action.name}"


def _values(choice: Choice) -> dict[str, str]:
    action = choice.action
    return {
        "player": action.players[0] if action.players else "",
        "value": action.value,
        "amount": action.value.removeprefix("-"),
    }
