"""Gives the dialogue its hearing, voice and keys, between two games."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue

from assistant.audio.samples import Samples
from assistant.languages.messages import say
from assistant.referee.own_voice import OwnVoice
from assistant.rules.actions import Action
from assistant.rules.evidence import Utterance
from assistant.runtime.audio_io import AudioIO
from assistant.runtime.fault_monitor import FaultMonitor
from assistant.runtime.recognition import Hearing
from assistant.runtime.system_commands import SystemCommands
from assistant.ui.handsfree.dialogue import CALL, Dialogue
from assistant.ui.handsfree.keypad import Key
from assistant.ui.handsfree.keys import Keys
from assistant.ui.handsfree.understanding import Expectation, Heard, is_sure

_PATIENCE_SECONDS = 15
# Audio is taken in larger blocks while nobody has called: it costs less, and nothing is urgent.
_WAITING_STEP, _TALKING_STEP = 0.25, 0.04
# A line ends in silence, and the room's ringing holds no word: a reply may start this much sooner.
_HARMLESS_TAIL = 0.3


class DialogueLoop:
    """`review` is shown the dialogue's lines after each step, and returns those to say."""

    def __init__(
        self,
        audio_io: AudioIO,
        dialogue: Dialogue,
        pressed: "SimpleQueue[str]",
        show: Callable[[str], None],
        review: Callable[[list[str]], list[str]],
    ) -> None:
        self._audio_io = audio_io
        self._dialogue = dialogue
        self._pressed = pressed
        self._show = show
        self._review = review
        self._catalogue = dialogue.catalogue
        self._keys = Keys()
        self._fault_monitor = FaultMonitor(audio_io)
        self._own_voice = OwnVoice(dialogue.plan.language)
        self._expected = self._expectation()
        self._asking = False
        self._told: set[str] = set()
        self._replies_from = self._commands_from = self._active_at = audio_io.now

    def say(self, text: str, speech: Samples | None = None) -> None:
        """`speech` takes the place of the room's voice."""
        self._show(text)
        if speech is None:
            self._audio_io.speaker.say(text)
        else:
            self._audio_io.speaker.replay(speech)

    def run(self) -> None:
        """Until a game is settled, another language is wanted, or the machine is to shut down."""
        audio_io = self._audio_io
        while not self._finished:
            step = _WAITING_STEP if self._dialogue.waiting else _TALKING_STEP
            self._wait_for_a_key(max(step - audio_io.source.backlog, 0))
            samples = audio_io.source.read(0)
            if samples is None:
                raise say.error("audio.closed")
            audio_io.hear(samples, self._expected.phrases)
            self._note_own_voice()
            for utterance in audio_io.recognition.collect():
                self._hear(utterance)
            self._check_devices()

    @property
    def _finished(self) -> bool:
        dialogue = self._dialogue
        other_language = dialogue.plan.language != self._catalogue.language
        return dialogue.settled or other_language or self._audio_io.system.shutting_down

    def _expectation(self) -> Expectation:
        spoken = self._audio_io.system.spoken(self._catalogue, self._dialogue.spoken())
        return Expectation(spoken, self._catalogue.language)

    def _wait_for_a_key(self, seconds: float) -> None:
        with suppress(Empty):
            self._press(self._pressed.get(timeout=seconds))

    def _press(self, key: str) -> None:
        audio_io, dialogue = self._audio_io, self._dialogue
        self._active_at = audio_io.now
        if audio_io.system.asleep:
            self._take(Action("wake"))
            return
        dialogue.by_keys = True
        choices = (*audio_io.system.beside(dialogue.choices()), *audio_io.system.choices())
        outcome = self._keys.press(key, choices, time.monotonic(), self._catalogue)
        if isinstance(outcome, Action):
            self._take(outcome)
        elif outcome:
            audio_io.speaker.interrupt()
            self.say(outcome)
        elif dialogue.waiting and key not in (Key.LOUDER, Key.QUIETER):
            self._take(CALL.action)

    def _note_own_voice(self) -> None:
        audio_io = self._audio_io
        echo = audio_io.echo_seconds if audio_io.hears_itself else 0.0
        for line in audio_io.speaker.poll():
            if line.end > line.start:
                self._own_voice.note(line.text, line.start, line.end + echo)
            if line.finished:
                self._replies_from = max(self._replies_from, line.end + max(echo - _HARMLESS_TAIL, 0))
        if audio_io.speaker.busy:
            self._active_at = audio_io.now

    def _hear(self, utterance: Utterance) -> None:
        """A question holds its own answers, so only a command can be heard over it."""
        if self._finished:
            return
        audio_io, dialogue = self._audio_io, self._dialogue
        for one in self._expected.heard(self._own_voice.removed_from(utterance)):
            if one.plausible and _is_command(one) and _middle(one) > self._commands_from:
                self._commands_from = one.hit.end
                self._take(one.choice.action)
                return
        if audio_io.speaker.busy or utterance.unfinished:
            return
        since = max(self._replies_from, self._commands_from)
        heard = [
            one for one in self._expected.heard(utterance) if not _is_command(one) and _middle(one) > since
        ]
        if audio_io.system.asking:
            if is_sure(heard, lenient=True) and SystemCommands.owns(heard[0].choice.action):
                self._take(heard[0].choice.action)
            elif heard:
                self._answer([self._catalogue.text("handsfree.say_again")])
        elif not audio_io.system.asleep and (heard or utterance.start > since):
            by_keys, dialogue.by_keys = dialogue.by_keys, False
            if not self._answer(dialogue.hear(heard, utterance.transcript)):
                dialogue.by_keys = by_keys

    def _take(self, action: Action) -> None:
        audio_io = self._audio_io
        if action.name == "stop":
            audio_io.speaker.interrupt()
        elif SystemCommands.owns(action):
            audio_io.system.take(action, self._catalogue, self.say)
            if audio_io.system.asleep:
                self._dialogue.waiting = True
            lines = self._dialogue.take(CALL.action) if action.name == "wake" else []
            self._answer(lines, interrupting=False)
        else:
            audio_io.system.drop_question()
            self._answer(self._dialogue.take(action))

    def _answer(self, lines: Sequence[str], interrupting: bool = True) -> bool:
        """Lines in another language wait for the room that speaks it."""
        lines = self._review(list(lines))
        self._expected = self._expectation()
        if (lines or self._finished) and interrupting:
            self._audio_io.speaker.interrupt()
        if not lines or self._dialogue.plan.language != self._catalogue.language:
            return False
        self._replies_from = self._active_at = self._audio_io.now
        for line in lines:
            self.say(line)
        return True

    def _check_devices(self) -> None:
        audio_io, dialogue = self._audio_io, self._dialogue
        if audio_io.system.asking != self._asking:
            self._asking, self._active_at = audio_io.system.asking, audio_io.now
            self._expected = self._expectation()
        if not (self._asking or self._finished) and audio_io.now - self._active_at > _PATIENCE_SECONDS:
            self._active_at = audio_io.now
            if dialogue.topic:
                self._answer(dialogue.lapse())
        for incident in self._fault_monitor.incidents():
            self._report(incident.key, incident.name)
        if audio_io.recognition.state == Hearing.OFF and dialogue.waiting:
            raise say.error("audio.deaf")

    def _report(self, key: str, name: str) -> None:
        """Each fault is said once: a speakerphone with a noise gate would have it talking all night."""
        text = self._catalogue.text(f"runtime.{key}", name=name)
        if key == "loudspeaker_back" and not self._audio_io.system.asleep:
            for line in self._dialogue.ask() or [self._catalogue.text("handsfree.greeting")]:
                self.say(line)
        elif key.startswith("microphone") and key not in self._told and not self._audio_io.system.asleep:
            self.say(text)
        elif key not in self._told or name:
            self._audio_io.notices(text)
        self._told.add(key)


def _is_command(heard: Heard) -> bool:
    return not heard.choice.reply and heard.choice != CALL


def _middle(heard: Heard) -> float:
    return (heard.hit.start + heard.hit.end) / 2
