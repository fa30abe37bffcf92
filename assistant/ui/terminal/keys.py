"""Which key takes which choice. The keys are the same in every language."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from assistant.rules.actions import Choice
from assistant.rules.kind import Controls
from assistant.rules.registry import GAMES
from assistant.rules.views import TableView
from assistant.ui.terminal.keyboard import ENTER, ESCAPE, SPACE

# Space never starts a turn: pressed just after the bell, it would start the next one.
_BY_ACTION = {
    "start": ENTER,
    "resume": ENTER,
    "found": SPACE,
    "pass": "p",
    "foul": "x",
    "undo": "z",
    "pause": "b",
    "score": "s",
    "line_up": "w",
    "time": "t",
    "recap": "c",
    "heard": "h",
    "solution": "=",
    "practise": "f",
    "repeat": "r",
    "rules": "g",
    "help": "?",
    "sleep": "l",
    "wake": "l",
    "stop": ESCAPE,
    "quit": "q",
}
_BY_REPLY = {"yes": "y", "no": "n"}


class Numbers:
    """Numbers that are given once: a choice that goes leaves a gap, and finds its number if it returns."""

    def __init__(self) -> None:
        self._given: dict[Hashable, str] = {}

    def __contains__(self, choice: Choice) -> bool:
        return _meaning(choice) in self._given

    def of(self, choices: Iterable[Choice]) -> "Listed":
        given = self._given
        numbered = {given.setdefault(_meaning(one), str(len(given) + 1)): one for one in choices}
        return Listed(numbered, long=len(given) > 9)


@dataclass(frozen=True)
class Listed:
    """Choices by their numbers, the likeliest first. In a `long` list, a number may have two digits."""

    choices: dict[str, Choice] = field(default_factory=dict)
    long: bool = False


@dataclass(frozen=True)
class Layout:
    """`numbered` choices are on the screen, and the rarer ones wait in the `menu`.

    `own` are those of the player who holds the screen, about their own cards.
    """

    keyed: dict[str, Choice]
    numbered: Listed
    menu: Listed
    own: Listed


class Keys:
    """A number keeps its meaning through a turn, even one that an undo reopens, and else through a phase."""

    def __init__(self) -> None:
        self._numbers: defaultdict[tuple[int, str], Numbers] = defaultdict(Numbers)
        self._phase = ""

    def lay_out(self, choices: Sequence[Choice], view: TableView, viewer: str) -> Layout:
        if view.phase != self._phase:
            self._phase = view.phase
            for between_turns in [scope for scope in self._numbers if not scope[0]]:
                del self._numbers[between_turns]
        on_screen, in_menu, in_hand = (
            self._numbers[view.turn, name] for name in ("screen", "menu", f"hand of {viewer}")
        )
        controls = GAMES[view.game].controls
        claims = Counter((_key(choice, controls), choice.action.name) for choice in choices)
        keyed: dict[str, Choice] = {}
        numbered, menu = [], []
        for choice in choices:
            key = _key(choice, controls)
            if key and key not in keyed and claims[key, choice.action.name] == 1 and choice not in on_screen:
                keyed[key] = choice
            elif choice.reply or choice.group == "play":
                numbered.append(choice)
            else:
                menu.append(choice)
        own = (one for one in choices if viewer in one.seats and one.action.name in controls.private)
        return Layout(keyed, on_screen.of(numbered), in_menu.of(menu), in_hand.of(own))


def _meaning(choice: Choice) -> Hashable:
    """Not its target: "wrong guess" means the same for each card."""
    action = choice.action
    return action.name, action.players, action.value, choice.wording if action.name == "found" else ""


def _key(choice: Choice, controls: Controls) -> str:
    action = choice.action
    if choice.reply:
        return _BY_REPLY.get(action.value) or controls.keys.get(choice.wording, "")
    return "" if choice.takes else _BY_ACTION.get(action.name) or controls.keys.get(action.name, "")
