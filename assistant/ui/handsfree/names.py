"""Players' names: read from what was said or spelt, or given from a list of animals and colours."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from string import ascii_lowercase

from assistant.announcer.catalogue import Catalogue
from assistant.languages.everyday import everyday
from assistant.languages.matching import find
from assistant.languages.sounds import sound_alike
from assistant.languages.spelling import fold, words
from assistant.rules.checks import SetupError, check_name
from assistant.runtime.names import could_be_name


def spare_name(taken: Sequence[str], catalogue: Catalogue) -> str:
    """An animal or a colour that the referee cannot mistake for anybody else."""
    pairs = zip_longest(catalogue.texts("default_names"), catalogue.texts("handsfree.colours"))
    names = (name for pair in pairs for name in pair if name)
    return next(
        name for name in names if not any(sound_alike(name, other, catalogue.language) for other in taken)
    )


def is_free(name: str, taken: Sequence[str], catalogue: Catalogue) -> bool:
    try:
        check_name(name, taken, catalogue.language)
    except SetupError:
        return False
    return True


def name_in(transcript: str, catalogue: Catalogue) -> str:
    """What is left of "Je m'appelle Anouk", if it could be a name."""
    language = catalogue.language
    leads = (find(lead, transcript, language) for lead in catalogue.texts("handsfree.name_leads"))
    start = max((lead.last + 1 for lead in leads if lead.certain), default=0)
    rest = words(transcript, language)[start:]
    return "-".join(rest).title() if could_be_name(rest, transcript, catalogue) else ""


def letters_in(transcript: str, catalogue: Catalogue) -> str:
    """What "A, deux N, A" spells. Empty if anything but letters was said."""
    said = " ".join(re.findall(r"\w+", fold(transcript)))
    if said in catalogue.text("not_names").split():
        return ""
    named = zip(ascii_lowercase, everyday(catalogue.language).letters.texts, strict=True)
    for letter, name in sorted(named, key=lambda pair: -len(pair[1])):
        said = re.sub(rf"\b{fold(name)}\b", letter, said)
    said = re.sub(rf"\b(?:{'|'.join(catalogue.texts('handsfree.doubled'))}) (\w)\b", r"\1 \1", said)
    return said.replace(" ", "") if re.fullmatch("[a-z]( [a-z])*", said) else ""
