"""The numbers and tenses in which a bold word may be said."""

from assistant.languages.language import LEXICONS, Language
from assistant.languages.sounds import sounds
from assistant.languages.spelling import joined, words


def _families(text: str) -> dict[str, list[str]]:
    return {form: family.split() for family in text.split(",") for form in family.split()}


_IRREGULAR: dict[Language, dict[str, list[str]]] = {
    "fr": _families(
        """aller va vont allait, boire boit boivent bu buvait, faire fait font faisait,
        lire lit lisent lu lisait, écrire écrit écrivent écrivait, dire dit disent, rire rit riait,
        courir court couru courait, dormir dort dorment dormi dormait, sortir sort sortent sorti,
        partir part partent parti, servir sert servent servi, sentir sent sentent senti,
        tenir tient tiennent tenu, venir vient viennent venu, ouvrir ouvre ouvert, offrir offre offert,
        cueillir cueille cueilli, mettre met mettent mis, battre bat battent battu, voir voit vu,
        prendre prend prennent pris, apprendre apprend apprennent appris, coudre coud cousent cousu,
        suivre suit suivent suivi, asseoir assoit assied assis, oeil yeux, travail travaux"""
    ),
    "en": _families(
        """eat ate eaten, drink drank drunk, ride rode ridden, drive drove driven, throw threw thrown,
        fly flew flown, sing sang sung, swim swam swum, run ran, sleep slept, sweep swept, sit sat,
        wear wore worn, write wrote written, draw drew drawn, blow blew blown, catch caught, teach taught,
        build built, dig dug, hide hid hidden, bite bit bitten, break broke broken, steal stole stolen,
        shake shook shaken, take took taken, make made, feed fed, hang hung, ring rang rung, hold held,
        buy bought, sell sold, fight fought, grow grew grown, light lit, spin spun, stick stuck,
        mouse mice, goose geese, tooth teeth, foot feet, child children, man men, woman women"""
    ),
}

# (ending, what replaces it): the first ending that fits is used.
_ENDINGS: dict[Language, tuple[tuple[str, tuple[str, ...]], ...]] = {
    "fr": (
        ("oyer", ("oie", "oyant")),
        ("uyer", ("uie", "uyant")),
        ("ayer", ("aie", "aye", "ayant")),
        ("eler", ("elle", "elant")),
        ("eter", ("ette", "etant")),
        ("ener", ("ène", "enant")),
        ("ever", ("ève", "evant")),
        ("eser", ("èse", "esant")),
        ("emer", ("ème", "emant")),
        ("ger", ("ge", "geant")),
        ("cer", ("ce", "çant")),
        ("er", ("e", "ant")),
        ("ir", ("it", "issent", "issait")),
        ("uire", ("uit", "uisent", "uisait")),
        ("indre", ("int", "ignent", "ignait")),
        ("dre", ("d", "dent", "du", "dait")),
        ("eaux", ()),
        ("aux", ("al",)),
        ("al", ("aux",)),
        ("s", ("",)),
        ("", ("s",)),
    ),
    "en": (
        ("ies", ("y", "ie")),
        ("ves", ("f", "fe", "ve")),
        ("ches", ("ch",)),
        ("shes", ("sh",)),
        ("sses", ("ss",)),
        ("uses", ("us", "use")),
        ("xes", ("x",)),
        ("oes", ("o", "oe")),
        ("ss", ("sses", "ssing", "ssed")),
        ("s", ("",)),
        ("men", ("man",)),
        ("man", ("men",)),
        ("ch", ("ches", "ching", "ched")),
        ("sh", ("shes", "shing", "shed")),
        ("x", ("xes", "xing", "xed")),
        ("ry", ("ries", "rying", "ried")),
        ("e", ("es", "ing", "ed")),
        ("", ("s", "ing", "ed")),
    ),
}


def inflections(text: str, language: Language) -> tuple[str, ...]:
    """The text itself, then each form that sounds different. A few may not be real words."""
    parts = words(text, language)
    heads = [n for n, word in enumerate(parts) if word not in LEXICONS[language].function_words]
    by_sound = {sounds(text, language): text}
    for n in dict.fromkeys(heads[:1] + heads[-1:]):
        for form in _forms(parts[n], language):
            inflected = joined([*parts[:n], form, *parts[n + 1 :]], language)
            by_sound.setdefault(sounds(inflected, language), inflected)
    return tuple(by_sound.values())


def _forms(word: str, language: Language) -> list[str]:
    irregular = _IRREGULAR[language].get(word, [])
    if irregular and language == "fr":
        return irregular
    ending, replacements = next(rule for rule in _ENDINGS[language] if word.endswith(rule[0]))
    stem = word.removesuffix(ending)
    if language == "en" and not ending and _doubles_its_consonant(word):
        replacements = ("s", f"{word[-1]}ing", f"{word[-1]}ed")
    return irregular + [stem + replacement for replacement in replacements]


def _doubles_its_consonant(word: str) -> bool:
    vowels = [letter in "aeiou" for letter in word]
    return sum(vowels) == 1 and vowels[-2:] == [True, False] and word[-1] not in "wy"
