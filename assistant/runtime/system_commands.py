"""Commands about the machine and not the game. They hold in a game, and between games."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.commands import phrases_for
from assistant.announcer.speaker import Speaker
from assistant.audio.playback import Output
from assistant.errors import ArbitreError
from assistant.referee.spoken import Spoken
from assistant.rules.actions import Action, Choice

Say: TypeAlias = Callable[[str], None]

# No step is silence: with no screen, nobody could tell that the referee was still there.
_VOLUMES = (0.1, 0.2, 0.3, 0.45, 0.7, 1.0, 1.4, 2.0)
_RATES = (0.6, 0.7, 0.85, 1.0, 1.2, 1.45, 1.75, 2.1, 2.5)
_QUESTION_SECONDS = 15
_LETTERS_A_SECOND = 12
_WAKE = Choice(Action("wake"), "manage")
_NAMES = ("louder", "quieter", "faster", "slower", "phones_on", "shut_down", "sleep", "wake")
_PROPOSALS = ("fetch_engine", "report")


@dataclass(frozen=True)
class Proposal:
    """A command that needs a yes. Given the answer, `take` returns what to say, or raises ArbitreError."""

    question: str
    take: Callable[[bool], str]


class SystemCommands:
    """Whoever hosts may set two hooks. Without its hook, a command is not offered.

    `on_phones` turns the phones on, and returns what to say or raises ArbitreError. `on_shut_down` is
    called once people have confirmed, while the farewell is still being said. `proposals` are on offer, by
    their names, for as long as they are there.
    """

    def __init__(self, speaker: Speaker, output: Output, can_hear: Callable[[], bool] = lambda: True) -> None:
        self.on_phones: Callable[[], str] | None = None
        self.on_shut_down: Callable[[], None] | None = None
        self.proposals: dict[str, Proposal] = {}
        self.asleep = self.shutting_down = False
        # What people have changed, by the settings' dotted keys.
        self.adjusted: dict[str, float] = {}
        self._speaker = speaker
        self._output = output
        self._can_hear = can_hear
        self._asked = self._question = ""
        self._lapses_at = 0.0

    @property
    def asking(self) -> bool:
        """Whether it waits for a yes or a no. The question lapses, so that a stray "yes" stops nothing."""
        return bool(self._asked) and self._output.clock() < self._lapses_at

    @property
    def question(self) -> str:
        """The one that stands, if any."""
        return self._question if self.asking else ""

    def choices(self) -> tuple[Choice, ...]:
        """For keys and buttons, which work even while it is asleep."""
        return tuple(self._choices())

    def beside(self, others: Sequence[Choice]) -> tuple[Choice, ...]:
        """A game's choices. While the system's question stands, "yes" must have one meaning."""
        asking = self.asking
        return tuple(choice for choice in others if not (asking and choice.reply))

    def spoken(self, catalogue: Catalogue, others: Sequence[Spoken] = ()) -> tuple[Spoken, ...]:
        """All that is to be heeded now: the system commands, and of the `others` those that still hold."""
        if self.asleep:
            return (Spoken(_WAKE, phrases_for(_WAKE, catalogue)),)
        asking = self.asking
        own = (Spoken(choice, phrases_for(choice, catalogue)) for choice in self._choices())
        return (*(one for one in others if not (asking and one.choice.reply)), *own)

    def help(self, catalogue: Catalogue) -> str:
        phrases = [phrases_for(choice, catalogue)[0] for choice in self._choices() if not choice.reply]
        return catalogue.text("system.help", phrases=catalogue.join(phrases)) if phrases else ""

    @staticmethod
    def owns(action: Action) -> bool:
        return action.name in _NAMES + _PROPOSALS

    def offers(self, action: Action) -> bool:
        return Action(action.name, value=action.value) in (choice.action for choice in self._choices())

    def drop_question(self) -> None:
        """People have moved on to something else."""
        self._asked = ""

    def take(self, action: Action, catalogue: Catalogue, say: Say) -> bool:
        """Obey, and answer through `say`. Returns False, having done nothing, if it is not on offer."""
        if not self.offers(action):
            return False
        self.drop_question()
        self._speaker.interrupt()
        proposal = self.proposals.get(action.name)
        try:
            if proposal:
                text = proposal.take(action.value == "yes") if action.value else proposal.question
            elif action.name == "phones_on" and self.on_phones:
                text = self.on_phones()
            else:
                text = catalogue.text(f"system.{self._obey(action)}")
        except ArbitreError as error:
            text = str(error)
        if (proposal or action.name == "shut_down") and not action.value:
            self._asked, self._question = action.name, text
            self._lapses_at = (
                self._output.clock() + _QUESTION_SECONDS + bool(proposal) * len(text) / _LETTERS_A_SECOND
            )
        say(text)
        if self.shutting_down and action.value == "yes" and self.on_shut_down:
            self.on_shut_down()
        return True

    def _choices(self) -> Iterator[Choice]:
        asking, asked = self.asking, self._asked
        for answer in ("yes", "no") if asking and asked in ("shut_down", *self.proposals) else ():
            yield Choice(Action(asked, value=answer), reply=True, wording=f"{asked}_{answer}")
        offered = {
            **dict.fromkeys(("louder", "quieter", "faster", "slower"), self._output.audible),
            "phones_on": bool(self.on_phones),
            "sleep": self._can_hear() and not self.asleep,
            "wake": self.asleep,
            "shut_down": bool(self.on_shut_down) and not asking,
            **dict.fromkeys(self.proposals, not asking),
        }
        yield from (Choice(Action(name), "manage") for name, holds in offered.items() if holds)

    def _obey(self, action: Action) -> str:
        """Returns the name of the answer."""
        match action.name, action.value:
            case "louder" | "quieter", _:
                before = self._output.volume
                after = _step(before, _VOLUMES, up=action.name == "louder")
                self._output.volume = self.adjusted["sound.volume"] = after
                return action.name if after != before else f"no_{action.name}"
            case "faster" | "slower", _:
                before = self._speaker.rate
                after = _step(before, _RATES, up=action.name == "faster")
                self._speaker.rate = self.adjusted["voice.rate"] = after
                return action.name if after != before else f"no_{action.name}"
            case "shut_down", "":
                return "confirm_shut_down"
            case "shut_down", answer:
                self.shutting_down = answer == "yes"
                return f"shut_down_{answer}"
        self.asleep = action.name == "sleep"
        return action.name


def _step(value: float, steps: Sequence[float], up: bool) -> float:
    if up:
        return min((step for step in steps if step > value), default=value)
    return max((step for step in steps if step < value), default=value)
