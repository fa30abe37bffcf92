"""More trials to fit on, which put other questions to the same sounds."""

import csv
import zlib
from functools import cache
from pathlib import Path

import numpy as np
from rapidfuzz import fuzz

from assistant.languages.articulation import resemblance
from assistant.languages.bold import plain
from assistant.languages.everyday import everyday
from assistant.languages.language import Language
from assistant.languages.matching import essential, find
from assistant.languages.sounds import sounds
from assistant.languages.spelling import content_words, fold, words
from benchmarks.simulation import Corpus

CARDS = Path(__file__).parent.parent / "cards"
_SAID = ("alone", "inside")
_SHORT = range(2, 7)
_SHORTLIST, _LIKEST, _ROOT = 40, 8, 5


def bold_words(key: list[dict]) -> list[dict]:
    """With a trial for each bold word in place of the whole signs: a `word` that was said, or `chatter`."""
    signs = {one["audio"]: plain(one["answer"]).split() for one in key if one["group"] == "sign"}
    trials = [one for one in key if one["group"] not in ("sign", "part")]
    for one in key:
        for word in plain(one["answer"]).split():
            if one["group"] == "sign" or (
                one["group"] == "part" and word not in signs.get(one["audio"], [word])
            ):
                trials.append(
                    one | {"answer": word, "group": "word" if one["group"] == "sign" else "chatter"}
                )
    return trials


def unrelated(key: list[dict], corpus: Corpus, language: Language, count: int) -> list[dict]:
    """They expect answers of the decks, so that a threshold rests on thousands of negatives."""
    rng, answers = np.random.default_rng(0), _answers(language)
    trials = []
    for trial in (one for one in key if one["group"] in _SAID):
        said = _text_of(trial, corpus, language) or trial["answer"]
        trials += [
            trial | {"group": "unrelated", "answer": answer}
            for answer in rng.choice(answers, count).tolist()
            if not find(essential(answer, language), said, language).certain
        ]
    return trials


def replies(key: list[dict], corpus: Corpus, language: Language, count: int) -> list[dict]:
    """They expect a short `reply` such as "oui", which a model readily imagines in noise."""
    rng, known = np.random.default_rng(0), everyday(language)
    texts = [text for own in (known.yes, known.no, *known.unaddressed.values()) for text in own.texts]
    short = [text for text in texts if len(sounds(text, language)) in _SHORT]
    trials = []
    for trial in (one for one in key if one["group"] in (*_SAID, "noise")):
        noise = trial["group"] == "noise"
        said = _text_of(trial, corpus, language) or trial["answer"]
        trials += [
            trial | {"group": "reply", "answer": text}
            for text in rng.choice(short, count * (1 + 2 * noise)).tolist()
            if not find(text, said, language).certain
        ]
    return trials


def half_said(key: list[dict]) -> list[dict]:
    """They expect a word before or after what was said."""
    rng, alone = np.random.default_rng(0), [trial for trial in key if trial["group"] == "alone"]
    extras = sorted({one["answer"] for one in key if one["answer"].isalpha() and len(one["answer"]) < 9})
    return [
        trial | {"group": "half", "answer": " ".join(rng.permutation([trial["answer"], rng.choice(extras)]))}
        for trial in alone[::2]
    ]


def other_words(key: list[dict], corpus: Corpus, language: Language) -> list[dict]:
    """They expect another `word` of what was said, or one `buried` in it: "rat" in "rasoir"."""
    trials = []
    for trial in (one for one in key if one["group"] in _SAID):
        if text := _text_of(trial, corpus, language):
            rng = np.random.default_rng(zlib.crc32(trial["audio"].encode()))
            asked = {essential(one["answer"], language) for one in key if one["audio"] == trial["audio"]}
            said, long = content_words(text, language), trial["group"] == "inside"
            buried = _buried(text, asked, language)
            others = [word for word in said if word not in asked and len(sounds(word, language)) > 1]
            for group, choice, count in (
                ("buried", buried, 2 + long),
                ("word", list(filter(str.isalpha, others)), (1 + 2 * long) * (len(said) > 1)),
            ):
                answers = rng.permutation(choice)[:count].tolist()
                trials += [trial | {"group": group, "answer": answer} for answer in answers]
    return trials


def _text_of(trial: dict, corpus: Corpus, language: Language) -> str:
    """What its recording says, if only one of the speaker's can be meant."""
    answer = words(trial["answer"], language)
    own = {one.text for one in corpus.speech if one.speaker == trial["speaker"]}
    if trial["group"] == "alone":
        return next((text for text in sorted(own) if words(text, language) == answer), "")
    texts = [text for text in own if set(answer) < set(words(text, language))]
    return texts[0] if len(texts) == 1 else ""


def _buried(text: str, asked: set[str], language: Language) -> list[str]:
    """The decks' short words that sound most like a part of the text, and are not in it."""
    heard, roots = sounds(text, language), {fold(word)[:_ROOT] for word in words(text, language)}
    short = _short_words(language)
    likely = sorted(short, key=lambda word: -fuzz.partial_ratio(short[word], heard) - 3 * len(short[word]))
    unsaid = [
        (resemblance(short[word], heard)[0] + 0.04 * len(short[word]), word)
        for word in likely[:_SHORTLIST]
        if word not in asked and fold(word)[:_ROOT] not in roots and not find(word, text, language).certain
    ]
    return [word for _, word in sorted(unsaid, reverse=True)[:_LIKEST]]


@cache
def _answers(language: Language) -> list[str]:
    """Konito's endings, and Watzit's bold words."""

    def column(game: str, name: str) -> list[str]:
        with (CARDS / language / f"{game}.csv").open(encoding="utf-8") as file:
            return [row[name] for row in csv.DictReader(file)]

    bold = [word for text in column("watzit", "text") for word in text.split("**")[1::2]]
    return [plain(ending) for ending in column("konito", "ending")] + bold


@cache
def _short_words(language: Language) -> dict[str, str]:
    texts = _answers(language)
    every = sorted({word for text in texts for word in content_words(text, language) if word.isalpha()})
    return {word: sounds(word, language) for word in every if len(sounds(word, language)) in _SHORT}
