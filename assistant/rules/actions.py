"""What goes into a game and what comes out. Voice, keys and buttons all make the same actions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

How: TypeAlias = Literal["heard", "assumed", "told"]
# Playing on, correcting a ruling, managing the table, or asking something that changes nothing.
Group: TypeAlias = Literal["play", "correct", "manage", "ask"]
Value: TypeAlias = "str | int | float | bool | Mapping[str, Value] | tuple[Value, ...] | None"
# The effects that tell of a ruling. One made by ear bears its action's `why`.
RULED = frozenset({"found", "foul", "suspect", "passed", "wrong_guess", "missed"})


@dataclass(frozen=True)
class Action:
    """One entry of a game's log. One that does not apply, such as a late ruling, changes nothing.

    Besides what `Game.choices` offers, the referee and the loop send:

    | name      | fields                     | meaning                                                 |
    |-----------|----------------------------|---------------------------------------------------------|
    | `opened`  | target                     | the reader said this target's opening                   |
    | `found`   | target, how, players       | `players` holds the finder if the voice is certain      |
    | `guess`   | target                     | a teammate said something that is not the answer        |
    | `foul`    | target, how, value, since  | `value`: "ending", "root", "spelt" or "banned"          |
    | `suspect` | target, value, since       | as `foul`, but uncertain; replayed from `since` to `at` |
    | `join`    | players, how               | `assumed`: to be confirmed; no player: ask for the name |
    | `almost`  | target                     | a guess lacked only one of the answer's words           |
    | `unclear` | players                    | a command was not understood, or fits all these players |
    | `tick`    |                            | the time asked for by `Game.next_alarm` has come        |
    | `hold`    |                            | stop the clock while the referee speaks                 |
    | `release` |                            | it has finished speaking                                |
    | `finish`  |                            | close the turn and the game                             |

    Where a card has several lines, `<card>.<index>` is the target of one. A ruling whose target is the card,
    or is empty, is about the current line. `why` is the referee's reason for what it ruled by ear.
    """

    name: str
    at: float = 0.0
    target: str = ""
    players: tuple[str, ...] = ()
    value: str = ""
    how: How = "told"
    since: float = 0.0
    why: str = ""


@dataclass(frozen=True)
class Choice:
    """An action that people may take now. Each gets spoken phrases, a key and a button.

    A `reply` answers the referee's own question, so it needs no wake word. Of choices that are
    `combinable`, several may be taken at once: their `players` are joined. One that `takes` a number
    needs it in `value`, and one that takes a name needs it in `players`. `seats` are the players whose
    business it is, if not everybody's. `wording` names its words, where the action's name does not.
    One may take `several` numbers at once. A text is a secret, in `value`: only its seats are offered that.
    One that `advances` is about a card's current line, so it means the next line once it has been taken.
    """

    action: Action
    group: Group = "play"
    reply: bool = False
    combinable: bool = False
    takes: Literal["", "number", "name", "text"] = ""
    several: bool = False
    seats: tuple[str, ...] = ()
    wording: str = ""
    advances: bool = False


@dataclass(frozen=True)
class Effect:
    """Something the table is told. It is public, so it never holds a secret.

    `--events` writes it as `{"type", "at", **fields}`. Its `tips`, if any, name what people can say
    next, the most pressing last.
    """

    type: str
    at: float
    fields: Mapping[str, Value] = field(default_factory=dict)
