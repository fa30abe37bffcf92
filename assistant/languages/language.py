"""What differs from one language to the next, as data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from assistant.languages import french_sounds

Language: TypeAlias = Literal["fr", "en"]
LANGUAGES: tuple[Language, ...] = ("fr", "en")


@dataclass(frozen=True)
class Lexicon:
    espeak_voice: str
    stemmer: str
    wake_word: str
    # Phonemes that speakers or recognisers use for one another, and the one that stands for them.
    same_sounds: Mapping[str, str]
    # Words that lose their vowel before another word, with their sound.
    elisions: Mapping[str, str]
    # Words that espeak-ng says wrongly, with their sound. A plural sounds like its singular.
    misread: Mapping[str, str]
    # Patterns that make it do so, and a spelling of the same sound that does not.
    respellings: Mapping[str, str]
    symbols: Mapping[str, str]
    # Patterns of whole words, and the word that is said.
    abbreviations: Mapping[str, str]
    # What may be left out at the start of an ending.
    optional_leads: frozenset[str]
    function_words: frozenset[str]
    # How a reader confirms a guess.
    agreements: frozenset[str]
    # Endings that make one word of a family from another.
    suffixes: tuple[str, ...]


def _listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


_FRENCH = Lexicon(
    espeak_voice="fr",
    stemmer="french",
    wake_word="Arbitre",
    # The first row is for borrowed words, which espeak-ng says in English.
    same_sounds={"eɪ": "e", "əʊ": "o", "aɪ": "aj", "ɔɪ": "oj", "ɒ": "o", "ɐ": "a", "ʌ": "ø", "ɜ": "ør"}
    | {"œ̃": "Ẽ", "ɛ̃": "Ẽ", "ɑ̃": "Ã", "ɔ̃": "Õ", "ɛ": "e", "ɔ": "o", "ɑ": "a", "œ": "ø", "ə": "ø"}
    | {"ɥ": "y", "ɲ": "nj", "ʁ": "r", "ɹ": "r", "ɪ": "i", "ʊ": "u", "h": "", "ŋ": "n"},
    elisions={"l'": "l", "d'": "d", "j'": "ʒ", "m'": "m", "n'": "n", "s'": "s", "t'": "t", "c'": "s"}
    | {"qu'": "k", "jusqu'": "ʒysk", "lorsqu'": "lorsk", "puisqu'": "pyisk"},
    misread=french_sounds.MISREAD,
    respellings=french_sounds.RESPELLINGS,
    symbols={"%": "pour cent", "€": "euros", "&": "et", "+": "plus"},
    abbreviations={r"(?<![\d'-])(?<!\d )m(?=\. \w)": "monsieur", "mr": "monsieur", "mme": "madame"}
    | {"mlle": "mademoiselle", "dr": "docteur", "st": "saint", "ste": "sainte", "ier": "premier"},
    optional_leads=_listed("le la les l' un une des du de d' à au aux"),
    function_words=_listed(
        """le la les l' un une des du de d' à au aux et ou ni mais donc or car que qu' qui quoi dont où
        ne n' pas plus en y dans sur sous par pour avec sans chez vers entre comme si quand avant après
        je j' tu il elle on nous vous ils elles me m' te t' se s' moi toi soi lui leur leurs eux
        mon ma mes ton ta tes son sa ses notre nos votre vos ce c' cet cette ces ça cela
        est es suis sont être était été a as ai ont avoir avait fait faire faut va peut
        tout tous toute toutes très trop bien même aussi jusqu' lorsqu' puisqu' oui non"""
    ),
    agreements=_listed("oui ouais voilà bravo exact exactement gagné super parfait"),
    suffixes=tuple(
        _listed(
            """ement ation ition erie age ette et eur euse eux ier ière iste isme able ible esse ité té
            ure ade elle el al aux if ive er ir re é ée ant e"""
        )
    ),
)

_ENGLISH = Lexicon(
    espeak_voice="en-us",
    stemmer="english",
    wake_word="Referee",
    same_sounds={"ɐ": "ə", "ʌ": "ə", "ᵻ": "ɪ", "ɚ": "ər", "ɜ": "ər", "ɹ": "r", "ɾ": "t", "ʔ": "t", "ɔ": "ɑ"},
    elisions={},
    misread={"a": "ə"},
    respellings={},
    symbols={"%": "percent", "$": "dollars", "&": "and", "+": "plus"},
    abbreviations={"mr": "mister", "mrs": "missus", "dr": "doctor", "st": "saint"},
    optional_leads=_listed("the a an to of"),
    function_words=_listed(
        """the a an to of and or nor but so than that this these those who what which when where how
        not no yes in on at by for with without from into out up down over under off as like if before after
        i you he she it we they me him her us them my your his its our their one's it's that's don't
        is are am was were be been has have had do does did will would can could get all too very there"""
    ),
    agreements=_listed("yes yeah yep correct exactly bravo perfect"),
    suffixes=tuple(_listed("ness ment ation ion ful less ish ly er or ist ism able ing ed en al ous y e")),
)

LEXICONS: dict[Language, Lexicon] = {"fr": _FRENCH, "en": _ENGLISH}
