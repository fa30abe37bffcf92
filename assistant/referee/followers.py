"""For a game whose cards the referee cannot see: a part that works out by ear what is being guessed."""

from collections.abc import Iterable, MutableMapping

from assistant.languages.language import Language
from assistant.referee.cases import Case
from assistant.referee.moment import Moment
from assistant.rules.actions import Action
from assistant.rules.evidence import Phrase
from assistant.rules.listening import Listening


class Follower:
    """As it stands, it adds nothing. `noted` are rows that it heard, by column, which stay in memory."""

    def __init__(self, language: Language) -> None:
        self.language: Language = language
        self.noted: list[dict[str, str]] = []

    def listening(self, listening: Listening) -> Listening:
        """With the targets that it has found so far."""
        return listening

    def phrases(self, listening: Listening) -> Iterable[Phrase]:
        """What it needs to hear, besides the targets."""
        return ()

    def follow(self, moment: Moment, cases: MutableMapping[str, Case]) -> Moment:
        """The moment to rule on, with its targets as they now stand. It may start their cases."""
        return moment

    def amended(self, actions: list[Action], moment: Moment) -> list[Action]:
        """The rulings as the game must get them, since it does not know those targets."""
        return actions
