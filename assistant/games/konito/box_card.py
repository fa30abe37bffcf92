"""What the rules and the referee's ear tell each other of a card from the box."""

from dataclasses import dataclass, field

from assistant.games.konito.cards import Expression, Level

# It comes between the two parts of a saying, in a ruling's target.
_CUT = "\t"


@dataclass(frozen=True)
class BoxCard:
    """`Listening.unseen` in a game from the box. `own` are the owner's rows, packed.

    During a turn, `id` is the card in hand and `count` its expressions found. The sayings `on_it` are
    targets already, as the card was typed, and those `played` were found earlier in the turn.
    Between turns there is no `id`, and `count` is the cards won in the last one, or None before the first.
    """

    own: str = field(repr=False)
    id: str = ""
    count: int | None = None
    on_it: tuple[Expression, ...] = ()
    played: tuple[Expression, ...] = ()
    level: Level = "easy"


def line_target(card: str, row: Expression | None = None) -> str:
    """It holds the saying itself, so that a saved game replays whatever the referee knows by then."""
    return f"{card}.{row.opening}{_CUT}{row.ending}" if row else f"{card}."


def line_named(target: str, card: str) -> tuple[str, str] | None:
    """The opening and the ending, both empty for a saying that is not known. None if it is no such target."""
    opening, cut, ending = target.removeprefix(f"{card}.").partition(_CUT)
    return (opening, ending) if target.startswith(f"{card}.") and (cut or not opening) else None
