"""What is heeded at each moment: the game's answers and commands, and the system's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import label_for, phrases_for
from assistant.languages.language import LEXICONS
from assistant.languages.spelling import fold
from assistant.referee.referee import Referee
from assistant.referee.slots import filled
from assistant.referee.spoken import Spoken
from assistant.rules.actions import Action, Choice
from assistant.rules.evidence import Phrase, Utterance
from assistant.rules.game import Game
from assistant.rules.listening import Listening
from assistant.rules.views import TableView
from assistant.runtime.names import vetted
from assistant.runtime.system_commands import SystemCommands


@dataclass(frozen=True)
class Extras:
    """A host's own commands. Their names must differ from the game's, and they are not saved."""

    choices: Callable[[TableView], Sequence[Choice]]
    take: Callable[[Action], None]


class ActivePhrases:
    """`phrases` is what the engine should listen for, and `extra` what `extras` offers, as of `refresh`."""

    def __init__(self, game: Game, system: SystemCommands, referee: Referee, catalogue: Catalogue) -> None:
        self.phrases: tuple[Phrase, ...] = ()
        self.extras: Extras | None = None
        self.extra: tuple[Choice, ...] = ()
        self._game = game
        self._system = system
        self._referee = referee
        self._catalogue = catalogue
        self._system_choices: tuple[Choice, ...] = ()
        self._games_commands: tuple[Spoken, ...] = ()
        self._commands: tuple[Spoken, ...] = ()

    @property
    def stale(self) -> bool:
        """The system commands can change with no action, as when their question lapses."""
        return self._system.choices() != self._system_choices

    @property
    def awaits_reply(self) -> bool:
        return any(command.choice.reply for command in self._games_commands)

    def is_extra(self, action: Action) -> bool:
        return any(choice.action.name == action.name for choice in self.extra)

    def refresh(self, game_time: float) -> None:
        catalogue = self._catalogue
        self.extra = tuple(self.extras.choices(self._game.table_view(game_time))) if self.extras else ()
        choices = self._game.choices() + self.extra
        self._games_commands = tuple(Spoken(choice, phrases_for(choice, catalogue)) for choice in choices)
        self._commands = self._system.spoken(catalogue, self._games_commands)
        self._system_choices = self._system.choices()
        self._follow_the_referee()

    def weigh(self, utterance: Utterance, game_time: float) -> list[Action]:
        actions = self._referee.weigh(utterance, self._listening(game_time), self._commands)
        self._follow_the_referee()
        return [vetted(action, utterance.transcript, self._catalogue) for action in actions]

    def due(self, audio_time: float) -> list[Action]:
        """What the referee held back for more speech. Asleep, it does not even ask for a repeat."""
        actions = self._referee.due(audio_time)
        return [] if self._system.asleep else actions

    def typed(self, text: str, audio_time: float) -> list[Action]:
        """Typing is heeded even while the system is asleep, and a command typed alone needs no wake word."""
        commands = self._games_commands + self._commands if self._system.asleep else self._commands
        actions = self._referee.typed(text, audio_time, self._game.listening(), commands)
        if any(action.name != "guess" for action in actions):
            return [vetted(action, text, self._catalogue, typed=True) for action in actions]
        named = [replace(one.choice.action, at=audio_time) for one in commands if self._names(text, one)]
        if len({action.players for action in named}) > 1:
            return self._referee.typed(self._addressed(text), audio_time, self._game.listening(), commands)
        return named[:1] or self._with_a_slot(text, audio_time, commands) or actions

    def _with_a_slot(self, text: str, audio_time: float, commands: Sequence[Spoken]) -> list[Action]:
        """A whole line of the form "carte 48" or "ajoute Zoé" is taken as if it followed the wake word."""
        for one in (one for one in commands if one.choice.takes):
            phrases = [phrase for phrase in one.phrases if _has_form(text, phrase)]
            if action := filled(one.choice, phrases, self._addressed(text), self._catalogue.language):
                return [vetted(replace(action, at=audio_time), text, self._catalogue, typed=True)]
        return []

    def _addressed(self, text: str) -> str:
        return f"{LEXICONS[self._catalogue.language].wake_word}, {text}"

    def _names(self, text: str, command: Spoken) -> bool:
        names = (*command.phrases, label_for(command.choice, self._catalogue))
        return not command.choice.takes and fold(text) in map(fold, names)

    def _follow_the_referee(self) -> None:
        """What it has heard, such as an opening, changes what it listens for."""
        self.phrases = self._referee.phrases(self._listening(), self._commands)

    def _listening(self, at: float | None = None) -> Listening:
        return Listening() if self._system.asleep else self._game.listening(at)


def _has_form(text: str, phrase: str) -> bool:
    before, _, rest = phrase.partition("{")
    return fold(text).startswith(fold(before)) and fold(text).endswith(fold(rest.rpartition("}")[2]))
