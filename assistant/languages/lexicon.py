"""What a language's folder says of it, as `LEXICON`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True)
class Lexicon:
    # The alphabet in lower case, accents included.
    letters: str
    # How a guess may begin. A recogniser is told that it has just heard this.
    lead_in: str
    espeak_voice: str
    # A file of the model "kokoro", in the manifest.
    kokoro_voice: str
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
    # What a recogniser need not hear at the start of an answer.
    optional_leads: frozenset[str]
    # Articles and possessives. Those of a group may stand for one another inside an answer.
    swaps: tuple[tuple[str, ...], ...]
    other_light_words: frozenset[str]
    # With the other words that lean on a verb, such as "ne".
    pronouns: frozenset[str]
    # Words that only tie an answer to what comes before it. "Sans" and "ni" do more.
    links: frozenset[str]
    # One that begins an answer may be left out, but not changed.
    prepositions: frozenset[str]
    # Patterns of whole words, and other ways in which people say the very same thing.
    variants: Mapping[str, tuple[str, ...]]
    function_words: frozenset[str]
    # How a reader confirms a guess.
    agreements: frozenset[str]
    # Endings that make one word of a family from another.
    suffixes: tuple[str, ...]
    # For a word that the dictionary lacks: the first ending that fits, and what replaces it.
    regular_endings: Mapping[str, tuple[str, ...]]
    # Patterns: how a choice begins inside brackets, and what makes an ordinal of digits.
    or_words: str
    ordinal_endings: str
    # As in "one hundred and two".
    and_word: str
    # How the number after a ruler's name is said.
    regnal: Callable[[int], str]
    # Patterns of lower-case text that say a number otherwise than its digits do, and what is said.
    numerals: Mapping[str, str]
    # The counts that take a noun's singular.
    singular_counts: tuple[int, ...]
    # What a spreadsheet of the country puts between the cells of a CSV file.
    csv_separator: str
    thousands_separator: str
    # A count as it is to be said, given the wording for a count of one.
    agreed_count: Callable[[object, str], object] = lambda count, singular: count
    # What `{name:format}` does to a value in the wording.
    formats: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    # Sounds that Kokoro writes otherwise than espeak-ng, replaced in this order.
    kokoro_letters: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def light_words(self) -> frozenset[str]:
        """What may be dropped or changed anywhere in an answer."""
        return self.pronouns.union(self.other_light_words, *self.swaps)


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())
