"""The fields of the answer to each question that changes nothing."""

from collections.abc import Mapping, Sequence

from assistant.rules.actions import Action, Choice, Effect, Value
from assistant.rules.rules import Rules
from assistant.rules.views import RecapItem


def answer(query: Action, state: Rules, choices: Sequence[Choice]) -> Effect:
    game, recap = state.setup.game, state.spotlight().recap
    fields: Mapping[str, Value] = {}
    match query.name:
        case "unclear":
            fields = {"players": query.players}
        case "score":
            fields = {"scores": state.scores}
        case "line_up":
            fields = state.line_up().fields
        case "time" if state.clock:
            fields = {"seconds": state.clock.left(query.at)}
        case "help":
            fields = {"choices": tuple(map(_described, choices))}
        case "rules":
            fields = {"game": game, **state.rulebook()}
        case "recap":
            corrections = tuple(_described(choice) for item in recap for choice in item.corrections)
            fields = {"game": game, "items": tuple(map(_recalled, recap)), "choices": corrections}
        case "solution":
            # A recap holds no secret. If nothing in it was missed, its last answer is meant.
            missed = [line for item in recap for line in item.missed]
            if not (lines := missed or [line for item in recap for line in item.lines][-1:]):
                return Effect("refused", query.at, {"reason": "unknown_card" if recap else "still_secret"})
            fields = {"game": game, "lines": tuple(line.public for line in lines)}
    return Effect(query.name, query.at, fields)


def _recalled(item: RecapItem) -> Mapping[str, Value]:
    return {
        "number": item.number,
        "outcome": item.outcome,
        "player": item.player,
        "opening": item.lines[0].opening if item.lines else "",
        "finders": item.finders,
    }


def _described(choice: Choice) -> Mapping[str, Value]:
    action = choice.action
    return {
        "name": action.name,
        "value": action.value,
        "players": action.players,
        "wording": choice.wording,
        "group": choice.group,
        "reply": choice.reply,
    }
