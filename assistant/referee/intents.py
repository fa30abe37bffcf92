"""Which command a sentence in free words asks for, by a logistic model of its words.

`training/fit_orders.py` fits the model. Players' names are replaced first, by `PLAYER` or `HOLDER`.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise

from assistant.languages.dictionary import lemmas
from assistant.languages.everyday import everyday
from assistant.languages.language import Language
from assistant.languages.sounds import word_sounds
from assistant.languages.spelling import fold
from assistant.referee.numbers import COSTLY, INTENT, KINDRED, fitted_arrays
from assistant.referee.spoken import Spoken
from assistant.referee.understanding import vocabulary

PLAYER, HOLDER = "{player}", "{holder}"
NO_ORDER = "none"
_PIECE = 4


def asked_for(
    said: Sequence[str],
    named: tuple[str, ...],
    offered: Sequence[Spoken],
    sounded: Mapping[str, float],
    wary: bool,
    language: Language,
) -> Spoken | None:
    """None unless one command on offer is likely enough."""
    odds: dict[Spoken | None, float] = defaultdict(float)
    for name, score in _scores(said, language).items():
        if command := _command_for(name, named, said, offered, language):
            score += INTENT["sound"] * sounded.get(command.choice.action.name, 0)
        elif name != NO_ORDER:
            score += INTENT["not_offered"]
        odds[command] += math.exp(score)
    if best := max(odds, key=odds.__getitem__):
        costly = wary or best.choice.action.name in COSTLY or best.choice.action.players
        if odds[best] >= INTENT["costly" if costly else "chance"] * sum(odds.values()):
            return best
    return None


def knows(name: str, language: Language) -> bool:
    return name in fitted_arrays(f"orders/{language}")["commands"]


def terms(said: Sequence[str], language: Language) -> set[str]:
    """Sounds stand up to a recogniser's spelling, and pieces of words to forms that it has not seen."""
    plain = [word for word in said if word not in (PLAYER, HOLDER)]
    stems = [lemmas(word, language)[-1] if word in plain else PLAYER for word in said]
    found = {*said, *stems, *(f"{one} {two}" for one, two in pairwise(["<", *stems, ">"]))}
    for word in plain:
        spelt = f"<{fold(word)}>"
        found.add(f"/{word_sounds(word, language)}/")
        found.update(f"-{spelt[at : at + _PIECE]}-" for at in range(len(spelt) - _PIECE + 1))
    if any(everyday(language).negatives.spans(plain)):
        found.update(["!", *(f"!{stem}" for stem in stems)])
    return found


def _scores(said: Sequence[str], language: Language) -> dict[str, float]:
    """A log-probability, up to a constant, for `NO_ORDER` and for each command that the model knows."""
    model, rows, found = fitted_arrays(f"orders/{language}"), _rows(language), terms(said, language)
    known = [rows[term] for term in found if term in rows]
    scores = model["bias"] + model["weights"][known].sum(axis=0, dtype=float) / math.sqrt(len(found))
    return dict(zip(model["commands"].tolist(), scores.tolist(), strict=True))


def _command_for(
    name: str, named: tuple[str, ...], said: Sequence[str], offered: Sequence[Spoken], language: Language
) -> Spoken | None:
    """A personal one is about the first player named. Of several, it is the one with most of these words."""
    kin = next((names for names in KINDRED if name in names), [name])
    fitting = [
        one
        for one in offered
        if one.choice.action.name in kin and not one.among and one.choice.action.players in ((), named[:1])
    ]
    heard = vocabulary(said, language)
    return max(
        fitting,
        key=lambda one: (
            one.choice.action.name == name,
            len(heard & vocabulary(one.phrases, language)),
            not one.choice.wording,
        ),
        default=None,
    )


@cache
def _rows(language: Language) -> dict[str, int]:
    return {term: row for row, term in enumerate(fitted_arrays(f"orders/{language}")["terms"].tolist())}
