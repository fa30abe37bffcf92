"""All that is known of something said about a target. The policy decides from this, and from the case."""

import math
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from assistant.rules.evidence import Voice

# The answer; a breach of the holder's; their reply to a guess; or a guess at something else.
Kind: TypeAlias = Literal["answer", "root", "spelt", "banned", "yes", "no", "moving_on", "wrong_guess"]
# A `guess` is all that was said, but for hedges; one `apart` is a clause of its own in other talk.
# A `muffled` one is a try that could not be made out.
Manner: TypeAlias = Literal[
    "guess", "apart", "in_talk", "giving_up", "muffled", "denied", "listed", "several_voices"
]
# What points to the holder. Each is a row of `blame` in policy.toml.
Evidence: TypeAlias = Literal[
    "microphone", "run_on", "no_break", "said_again", "word", "sentence", "silent", "none"
]


@dataclass(frozen=True)
class Speaker:
    """`holder` is the log-odds that it was the one who knows the answer. `player` is given when certain."""

    holder: float = -math.inf
    evidence: Evidence = "none"
    player: str = ""
    voice: Voice | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Remark:
    """`score` is the log-odds that the words were said, and `words` what the engine wrote there.

    A `distinctive` answer is not said by accident, and a `shortened` one lacks its small words. What is
    `arguable` is never more than suspected. `after_yes` marks words that follow a "yes" in one breath, and
    `unlike` those that the engine wrote as something quite different.
    """

    kind: Kind
    start: float
    end: float
    score: float = 0.0
    manner: Manner = "guess"
    speaker: Speaker = Speaker()
    words: str = ""
    distinctive: bool = False
    shortened: bool = False
    arguable: bool = False
    after_yes: bool = False
    unlike: bool = False
