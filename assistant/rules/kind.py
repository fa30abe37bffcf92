"""What a game must provide."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GameKind:
    """`rulings` is the game's own part of the referee, which alone knows its type."""

    name: str
    rulings: object = None
