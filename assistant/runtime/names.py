"""Whether some words are a person's name. No list holds every name, so a doubt is put to the table."""

import re
from collections.abc import Sequence
from dataclasses import replace

from assistant.announcer.catalogue import Catalogue
from assistant.languages.numbers import number_in
from assistant.languages.spelling import content_words, fold, words
from assistant.rules.actions import Action

_MOST_WORDS = 2
# A sentence's first word has its capital whatever it is.
_LATER_WORD = re.compile(r"(?<=[\w,][ -])\w[\w'’]*")


def vetted(action: Action, sentence: str, catalogue: Catalogue, typed: bool = False) -> Action:
    """The action, unless it adds a player under a doubtful name: the game is then made to ask."""
    if action.name != "join" or action.value:
        return action
    said = words(action.players[0], catalogue.language)
    if not could_be_name(said, sentence, catalogue):
        return replace(action, players=())
    # An engine also gives a capital to a word that it has misheard.
    meant = typed and _capitalised(said, sentence, catalogue) and not _is_grammar(said, catalogue)
    return action if meant or _is_common(said, catalogue) else replace(action, how="assumed")


def could_be_name(said: Sequence[str], sentence: str, catalogue: Catalogue) -> bool:
    """`said` are words of the sentence."""
    if not 0 < len(said) <= _MOST_WORDS or not set(said).isdisjoint(catalogue.text("not_names").split()):
        return False
    return (
        _is_common(said, catalogue)
        or _capitalised(said, sentence, catalogue)
        or not _is_grammar(said, catalogue)
    )


def common_names(catalogue: Catalogue) -> list[str]:
    """An engine hears far better what it is told to expect, and Vosk hears nothing else."""
    return catalogue.text("handsfree.first_names").split()


def _is_common(said: Sequence[str], catalogue: Catalogue) -> bool:
    return set(map(fold, common_names(catalogue))).issuperset(map(fold, said))


def _is_grammar(said: Sequence[str], catalogue: Catalogue) -> bool:
    """Whether they hold a number, an article, a pronoun or the like."""
    text, language = " ".join(said), catalogue.language
    return content_words(text, language) != list(said) or number_in(text, language) is not None


def _capitalised(said: Sequence[str], sentence: str, catalogue: Catalogue) -> bool:
    proper = (word for word in _LATER_WORD.findall(sentence) if word[0].isupper() and not word.isupper())
    return set(words(" ".join(proper), catalogue.language)).issuperset(said)
