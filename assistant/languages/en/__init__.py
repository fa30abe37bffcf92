"""English."""

from num2words import num2words

from assistant.languages.lexicon import Lexicon, listed

LEXICON = Lexicon(
    letters="abcdefghijklmnopqrstuvwxyz",
    lead_in="I think it is",
    espeak_voice="en-us",
    kokoro_voice="af_heart",
    kokoro_letters={"eɪ": "A", "aɪ": "I", "aʊ": "W", "ɔɪ": "Y", "oʊ": "O", "dʒ": "ʤ", "tʃ": "ʧ"}
    | {"ɚ": "əɹ", "ɜː": "ɜɹ", "ː": "", "ɾ": "T", "ɹɹ": "ɹ"},
    stemmer="english",
    wake_word="Referee",
    same_sounds={"ɐ": "ə", "ʌ": "ə", "ᵻ": "ɪ", "ɚ": "ər", "ɜ": "ər", "ɹ": "r", "ɾ": "t", "ʔ": "t", "ɔ": "ɑ"},
    elisions={},
    misread={"a": "ə"},
    respellings={},
    symbols={"%": "percent", "$": "dollars", "&": "and", "+": "plus", "°": "degrees"},
    abbreviations={"mr": "mister", "mrs": "missus", "dr": "doctor", "st": "saint"}
    | {"mt": "mount", "prof": "professor", "capt": "captain", "jr": "junior", "vs": "versus"}
    | {r"no\.(?= \d)": "number", "1/2": "half", "(?<=\\w )n(?=['’])|(?<=['’])n(?=['’ ])": "and"},
    optional_leads=listed("the a an to of"),
    swaps=(("the", "a", "your", "my", "his", "her", "its", "their"),),
    other_light_words=listed("and of an our one's some"),
    pronouns=listed("i you he she it we they me him us them"),
    links=listed("to than in at"),
    prepositions=listed("with without on for by from into over under"),
    variants={"cannot": ("can't",), "can't": ("cannot",), r"(do|does|did|is|are)n't": (r"\1 not",)}
    | {"(do|does|did|is|are) not": (r"\1n't",), "won't": ("will not",), "will not": ("won't",)}
    | {"until": ("till",), "till": ("until",), r"(every|any|some)one": (r"\1body",)},
    function_words=listed(
        """the a an to of and or nor but so than that this these those who what which when where how
        not no yes in on at by for with without from into out up down over under off as like if before after
        i you he she it we they me him her us them my your his its our their one's it's that's don't
        is are am was were be been has have had do does did will would should can could get
        all too very there"""
    ),
    agreements=listed("yes yeah yep correct exactly bravo perfect"),
    suffixes=tuple(listed("ness ment ation ion ful less ish ly er or ist ism able ing ed en al ous y e")),
    regular_endings={"ss": ("sses",), "ies": ("y",), "s": ("",), "e": ("es", "ing"), "": ("s", "ing")},
    or_words="or else|or",
    ordinal_endings="st|nd|rd|th",
    and_word="and",
    regnal=lambda number: f"the {num2words(number, to='ordinal')}",
    numerals={},
    singular_counts=(1,),
    csv_separator=",",
    thousands_separator=",",
)
