"""Which command a sentence in free words asks for, by a logistic model of its words.

`training/fit_orders.py` fits the model. Players' names are replaced first, by `PLAYER` or `HOLDER`.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from assistant.languages.dictionary import lemmas
from assistant.languages.everyday import everyday
from assistant.languages.language import Language
from assistant.languages.sounds import word_sounds
from assistant.languages.spelling import fold
from assistant.referee.numbers import fitted_arrays

PLAYER, HOLDER = "{player}", "{holder}"
NO_ORDER = "none"
_PIECE = 4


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


def intents(said: Sequence[str], language: Language) -> dict[str, float]:
    """A log-probability, up to a constant, for `NO_ORDER` and for each command that the model knows."""
    model, rows, found = fitted_arrays(f"orders/{language}"), _rows(language), terms(said, language)
    known = [rows[term] for term in found if term in rows]
    scores = model["bias"] + model["weights"][known].sum(axis=0, dtype=float) / math.sqrt(len(found))
    return dict(zip(model["commands"].tolist(), scores.tolist(), strict=True))


@cache
def _rows(language: Language) -> dict[str, int]:
    return {term: row for row, term in enumerate(fitted_arrays(f"orders/{language}")["terms"].tolist())}
