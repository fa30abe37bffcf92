"""The one place that decides. A false foul insults, a false point spoils the score, a miss costs a repeat."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

from assistant.referee.cases import Case
from assistant.referee.numbers import ALLOWANCE, BLAME, BREACH, DOUBT
from assistant.referee.remarks import Remark
from assistant.rules.actions import How
from assistant.rules.evidence import UNSURE, YES

# The first four are actions of the game. A `doubt` is kept until it is settled, or `dropped`.
Verdict: TypeAlias = Literal["found", "foul", "suspect", "guess", "doubt", "dropped", "nothing"]


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    why: str
    how: How = "heard"


def decide(remark: Remark, case: Case) -> list[Decision]:
    """A guess that is only suspected of being the holder's counts too, until the table says otherwise."""
    doubt = case.doubt_before(remark)
    if remark.kind == "wrong_guess":
        return [Decision("guess", "wrong_guess")]
    if remark.kind in ("yes", "no", "moving_on"):
        if doubt is None or (remark.kind == "moving_on" and doubt.unlike):
            return [Decision("nothing", "no_likely_guess")]
        if remark.kind == "no":
            return [Decision("dropped", "holder_said_no")]
        why = "holder_said_yes" if remark.kind == "yes" else "holder_moved_on"
        return [Decision("found", why, "heard" if doubt.score >= UNSURE else "assumed")]

    if remark.manner in ("giving_up", "muffled"):
        return [Decision("doubt" if remark.manner == "muffled" else "nothing", remark.manner)]

    score, offered = weighed(remark, case), remark.manner in ("guess", "apart")
    holder, evidence = remark.speaker.holder, remark.speaker.evidence
    if holder < BLAME[evidence]["suspect"]:
        return [_on_guess(remark, score, offered, doubt)]
    if remark.kind == "answer" and offered and evidence != "run_on" and score >= YES:
        if doubt and doubt.score >= UNSURE:
            return [Decision("found", "holder_echoed_guess")]
        if remark.after_yes:
            return [Decision("found", "holder_said_yes", "told")]
    if (score if offered or not case.is_open else remark.score - BREACH["in_clue"]) < YES:
        return [Decision("nothing", "unclear")]
    if holder >= BLAME[evidence]["foul"] and score >= BREACH["plain"] and not remark.arguable:
        return [Decision("foul", evidence)]
    counts = remark.kind == "answer" and offered and not remark.speaker.player
    return [Decision("suspect", evidence), *[Decision("found", "guess")] * counts]


def _on_guess(remark: Remark, score: float, offered: bool, doubt: Remark | None) -> Decision:
    if remark.kind != "answer":
        return Decision("nothing", "not_the_holder")
    if not (offered or (remark.manner == "in_talk" and remark.distinctive)):
        return Decision("nothing", remark.manner)
    if score >= YES:
        return Decision("found", "key_words" if remark.shortened else "guess" if offered else "distinctive")
    if doubt and min(score, doubt.score) >= UNSURE and score + doubt.score - 2 * UNSURE >= DOUBT["repeat"]:
        return Decision("found", "repeated")
    return Decision("doubt" if score >= UNSURE else "nothing", "unclear")


def weighed(remark: Remark, case: Case) -> float:
    """Its score, with an allowance for how likely the answer was to come then and in that way."""
    reading = case.reading
    if reading and remark.manner == "guess" and remark.start - reading.end <= ALLOWANCE["prompt_seconds"]:
        timing = ALLOWANCE["prompt"]
    else:
        tries = 0 if remark.distinctive else case.tries
        wariness = ALLOWANCE["wariness"] * math.log(max(tries / ALLOWANCE["free_tries"], 1))
        timing = -min(wariness, ALLOWANCE["most_wariness"]) + ALLOWANCE["unopened"] * (not case.is_open)
    return remark.score + timing + ALLOWANCE.get(remark.manner, 0) + ALLOWANCE["shortened"] * remark.shortened
