"""After the bell of a turn from the box, a bare number corrects the count."""

from functools import lru_cache

from assistant.announcer.catalogue import Catalogue
from assistant.games.konito.numbers import RECOUNT
from assistant.languages.everyday import everyday, left_over
from assistant.languages.language import LEXICONS, Language
from assistant.languages.spelling import fold, words
from assistant.referee.moment import Moment
from assistant.referee.talk import texts
from assistant.referee.understanding import vocabulary
from assistant.rules.actions import Action
from assistant.rules.evidence import YES, Phrase


@lru_cache(maxsize=64)
def count_phrases(count: int, language: Language) -> dict[int, Phrase]:
    """For the numbers near the count, itself included, so that agreeing is never taken for a correction."""
    catalogue, within = Catalogue(language), int(RECOUNT["within"])
    phrases = {}
    for number in range(max(count - within, 0), count + within + 1):
        key = f"recount.{('none', 'one', 'several')[min(number, 2)]}"
        forms = catalogue.texts(key, number=" ".join(words(str(number), language)))
        phrases[number] = Phrase(forms, "watched")
    return phrases


def recount(count: int, moment: Moment) -> list[Action]:
    """It must be all that was said, but for hedges and the wake word."""
    language, utterance = moment.language, moment.utterance
    heard = [
        (hit, number) for number, one in count_phrases(count, language).items() if (hit := moment.hit(one))
    ]
    if utterance.unfinished or not heard:
        return []
    known, said = everyday(language), texts(moment.talk.place(utterance.start, utterance.end).inside)
    wake_word = fold(LEXICONS[language].wake_word)
    left = [fold(word) for word in left_over(said, known.hedges, known.leads) if fold(word) != wake_word]
    written = [pair for pair in heard if left and vocabulary(pair[0].phrase.forms, language).issuperset(left)]
    hit, number = max(written or heard, key=lambda pair: pair[0].score)
    misheard = len(said) == len(left) <= 1
    if number != count and (hit.score >= YES if written else misheard and hit.score >= RECOUNT["score"]):
        return [Action("recount", hit.start, value=str(number), why="command")]
    return []
