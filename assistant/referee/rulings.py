"""What a game tells the referee about its answers. Each game's `rulings.py` refines it."""

from collections.abc import Iterator
from typing import ClassVar

from assistant.languages.key_words import accepted_forms
from assistant.languages.language import Language
from assistant.referee.cases import Case
from assistant.referee.followers import Follower
from assistant.referee.moment import Moment
from assistant.referee.remarks import Remark
from assistant.referee.talk import texts
from assistant.rules.evidence import Phrase
from assistant.rules.listening import Listening, Target
from assistant.rules.registry import GAMES


class Rulings:
    """As it stands, an answer is found wherever it is said, and by whoever says it."""

    # The commands that the holder may give with no wake word.
    unaddressed: ClassVar[tuple[str, ...]] = ()
    # Where guesses are counted, whether "no idea" uses one up.
    giving_up_is_a_guess: ClassVar[bool] = False

    def suits(self, target: Target) -> bool:
        """Whether an answer that comes from no game in play is written as this game's are."""
        return False

    def follower(self, language: Language) -> Follower:
        return Follower(language)

    def phrases(self, target: Target, language: Language) -> tuple[Phrase, ...]:
        """What to listen for, to hear the answer."""
        return (Phrase(accepted_forms(target.answer, target.also, language)),)

    def hidden_words(self, target: Target, language: Language) -> tuple[str, ...]:
        """The words that the holder may not spell, nor use a relative of."""
        return ()

    def gives_clues(self, listening: Listening) -> bool:
        """A holder who does not is less likely to have spoken, and is only ever suspected."""
        return True

    def is_near(self, target: Target, moment: Moment) -> bool:
        """Whether the utterance deserves an "almost"."""
        return False

    def remarks(self, target: Target, case: Case, moment: Moment) -> Iterator[Remark]:
        """What the utterance holds of the answer."""
        for phrase in self.phrases(target, moment.language):
            if hit := moment.hit(phrase):
                said = " ".join(texts(moment.place(hit.start, hit.end).inside))
                yield Remark("answer", hit.start, hit.end, hit.score, words=said, distinctive=True)


def rulings_for(target: Target) -> Rulings:
    """For an answer that is judged alone."""
    every = (kind.rulings for kind in GAMES.values())
    return next((one for one in every if isinstance(one, Rulings) and one.suits(target)), Rulings())
