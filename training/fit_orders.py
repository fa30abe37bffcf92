"""Fit the model that reads an order in free words, into referee/fitted/orders/.

    python -m training.fit_orders

It learns from the everyday commands and from `orders/<language>.tsv`. There, each line is a command, or
"none", and a model-written sentence, in which "{holder}" holds the secret and "{player}" is anybody else.
"""

import re
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import assistant.referee
from assistant.decks.reading import bundled_lines
from assistant.languages.everyday import everyday
from assistant.languages.language import LANGUAGES, Language
from assistant.languages.spelling import words
from assistant.referee.intents import HOLDER, NO_ORDER, PLAYER, terms

_LOOSENESS = 50
_SHARED = 4


def examples(language: Language) -> list[tuple[str, list[str]]]:
    lines = (Path(__file__).parent / "orders" / f"{language}.tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines]
    rows += [
        [name, text] for name, wordings in everyday(language).commands.items() for text in wordings.texts
    ]
    # What is always about one player may be about the holder too.
    impersonal = {name for name, text in rows if PLAYER not in text and HOLDER not in text}
    rows += [[name, text.replace(PLAYER, HOLDER)] for name, text in rows[::2] if name not in impersonal]
    # People also give the referee their guesses.
    sayings = bundled_lines(f"cards/{language}/sayings.txt")
    rows += [[NO_ORDER, line.partition(" / ")[2]] for line in list(sayings)[::3]]
    sentences = [(name, _words(text, language)) for name, text in rows]
    # A word that many commands share, such as "card", is none of them.
    users = Counter(word for _, word in {(name, word) for name, said in sentences for word in said})
    lone = {said[0] for _, said in sentences if len(said) == 1}
    return sentences + [
        (NO_ORDER, [word]) for word in sorted(users) if users[word] >= _SHARED and word not in lone
    ]


def _words(text: str, language: Language) -> list[str]:
    parts = re.split(r"(\{\w+\})(?:'s)?", text)
    return [
        word for part in parts for word in ([part] if part in (PLAYER, HOLDER) else words(part, language))
    ]


def fit(language: Language) -> None:
    names, sentences = zip(*examples(language), strict=True)
    found = [terms(said, language) for said in sentences]
    counts = Counter(term for each in found for term in each)
    vectoriser = DictVectorizer()
    table = vectoriser.fit_transform(
        {term: len(each) ** -0.5 for term in each if counts[term] > 1} for each in found
    )
    model = LogisticRegression(C=_LOOSENESS, max_iter=1000).fit(table, names)
    np.savez_compressed(
        Path(assistant.referee.__file__).parent / "fitted" / "orders" / f"{language}.npz",
        commands=model.classes_,
        terms=np.array(vectoriser.feature_names_),
        # Rounded, they take a third of the room.
        weights=model.coef_.T.round(1).astype(np.float16),
        bias=model.intercept_,
    )
    print(f"{language}: {len(found)} sentences, {table.shape[1]} terms")


if __name__ == "__main__":
    for each in LANGUAGES:
        fit(each)
