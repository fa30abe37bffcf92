"""What people may ask without changing the game, and the yes or no that the referee may ask back."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from assistant.rules.actions import Action, Choice, Effect, Value
from assistant.rules.rules import Rules
from assistant.rules.views import RecapItem

QUERIES = (
    "recap",
    "heard",
    "solution",
    "score",
    "line_up",
    "time",
    "repeat",
    "help",
    "rules",
    "stop",
    "quit",
)
_WORTH_REPEATING = ("recap", "solution", "score", "line_up", "help", "rules")
# Nobody should lose their turn to hearing these. The answer says that play is paused.
PAUSING = ("rules", "heard")


def is_query(action: Action) -> bool:
    """A newcomer whose name is in doubt joins only after a yes."""
    is_firm = bool(action.players) and action.how == "told" and not action.value
    return action.name in (*QUERIES, "unclear") or (action.name == "join" and not is_firm)


class Queries:
    """It remembers what was last told, and the action that awaits a yes or a no."""

    def __init__(self, told: tuple[Effect, ...]) -> None:
        self._last_told = told
        self._unconfirmed: Action | None = None
        self._was_unclear = False

    def note(self, told: tuple[Effect, ...], moved_on: bool) -> None:
        """A time call or a hint does not take back a question that people are about to answer."""
        self._last_told, self._was_unclear = told, False
        if moved_on:
            self._unconfirmed = None

    def replies(self) -> Iterator[Choice]:
        if action := self._unconfirmed:
            for word in ("yes", "no"):
                yield Choice(replace(action, value=word), reply=True, wording=f"{action.name}_{word}")

    def useful(self, state: Rules) -> Iterator[Choice]:
        spotlight = state.spotlight()
        disputable = bool(spotlight.turn or spotlight.recap)
        useful = {
            "recap": any(one.group == "correct" and one.action.name != "bonus" for one in state.choices()),
            "heard": disputable,
            "solution": disputable,
            "time": state.clock is not None,
            "quit": not (self._unconfirmed and self._unconfirmed.name == "quit"),
        }
        yield from (Choice(Action(name), "ask") for name in QUERIES if useful.get(name, True))

    def answer(self, query: Action, state: Rules, choices: Sequence[Choice]) -> tuple[Effect, ...]:
        match query.name:
            case "quit":
                return self._quit(query, state)
            case "join":
                return self._doubt_newcomer(query, state)
            case "repeat":
                return (self._repeat(query.at, state),)
        paused = query.name in PAUSING and state.clock and state.clock.paused
        # A table that has lost the thread would go on giving an order that is not on offer.
        unclear = query.name == "unclear" and not query.players
        lost, self._was_unclear = self._was_unclear and not state.clock_counts, unclear
        unanswered = unclear and (lost or any(one.reply for one in state.choices()))
        told = _facts(query, state, choices), *[state.reminder(query.at)] * bool(paused or unanswered)
        if query.name in _WORTH_REPEATING:
            self._last_told = told
        return told

    def _quit(self, query: Action, state: Rules) -> tuple[Effect, ...]:
        if not query.value:
            return (self._confirm(Action("quit"), query.at),)
        if query.value != "yes":
            return self._drop(Effect("stayed", query.at), state)
        self._unconfirmed = None
        return (Effect("quit", query.at),)

    def _doubt_newcomer(self, query: Action, state: Rules) -> tuple[Effect, ...]:
        if all(choice.action.name != "join" for choice in state.choices()):
            return ()
        if query.value:
            return self._drop(Effect("not_joined", query.at), state)
        if query.players:
            return (self._confirm(Action("join", players=query.players), query.at),)
        self._unconfirmed = None
        return (Effect("ask_name", query.at),)

    def _confirm(self, action: Action, at: float) -> Effect:
        self._unconfirmed = action
        return Effect(f"confirm_{action.name}", at, {"players": action.players})

    def _drop(self, told: Effect, state: Rules) -> tuple[Effect, ...]:
        """The question that the confirmation displaced is put again."""
        self._unconfirmed = None
        displaced = any(choice.reply for choice in state.choices())
        return told, *[state.reminder(told.at)] * displaced

    def _repeat(self, at: float, state: Rules) -> Effect:
        if self._unconfirmed:
            return self._confirm(self._unconfirmed, at)
        prompt = state.reminder(at)
        if prompt.type == "review":
            return prompt
        earlier = () if state.clock else [told for told in self._last_told if told.type != prompt.type]
        said = tuple({"type": told.type, **told.fields} for told in (*earlier, prompt))
        return Effect("repeat", at, {"said": said})


def _facts(query: Action, state: Rules, choices: Sequence[Choice]) -> Effect:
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
