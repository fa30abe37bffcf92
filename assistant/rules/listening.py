"""What a game asks the referee to listen for."""

from collections.abc import Set
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Target:
    """An answer to be guessed. Its id is never reused in a game, so a late ruling cannot hit the next card.

    `answer` is an ending, or a text whose `**bold**` words are required. For an ending, `also`
    holds other endings; for bold words, it holds `bold=synonym` items. A target with an `opening`
    waits for the reader to say it. Where several people each know one answer, each target names its
    own `holder`. `lines` are the lines of cards that, once disclosed, give it away.
    """

    id: str
    answer: str
    also: tuple[str, ...] = ()
    opening: str = ""
    forbidden: tuple[str, ...] = ()
    found: bool = False
    holder: str = ""
    lines: tuple[str, ...] = ()


@dataclass(frozen=True)
class Listening:
    """`targets` lists a whole face, found ones included, and is empty while no guess can count.

    `holder` is the player who knows the answers and must not say them, if there is one.
    `guessers` are those whom a find may be credited to by voice. `banned` are words that a challenge
    denies the holder. With `count_guesses`, each wrong guess is reported as a `guess` action.
    With `describing`, a sign's holder gives spoken clues, and a sure slip is a foul.
    `unseen` is what a game tells its own follower of a card that the referee does not know.
    `players` are all those whom a command may name.
    """

    targets: tuple[Target, ...] = ()
    holder: str = ""
    guessers: tuple[str, ...] = ()
    banned: tuple[str, ...] = ()
    count_guesses: bool = False
    describing: bool = False
    unseen: object = None
    players: tuple[str, ...] = ()

    def given_away(self, disclosed: Set[str]) -> frozenset[str]:
        """The ids of the unfound targets that these lines give away."""
        return frozenset(one.id for one in self.targets if not one.found and disclosed >= set(one.lines))

    def without(self, ids: Set[str]) -> "Listening":
        """These targets pass for found, so that their openings are still followed."""
        if not ids:
            return self
        targets = tuple(replace(one, found=True) if one.id in ids else one for one in self.targets)
        return Listening() if all(one.found for one in targets) else replace(self, targets=targets)
