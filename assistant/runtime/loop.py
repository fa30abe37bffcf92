"""The one loop: sound in, rulings, rules, sound out. Views reach it through `GameLoop`'s public methods."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.audio.samples import RATE, Samples
from assistant.referee.referee import Referee
from assistant.rules.actions import Action
from assistant.rules.evidence import Utterance
from assistant.rules.game import Game
from assistant.rules.rules import RULINGS
from assistant.rules.views import SecretView
from assistant.runtime.active_phrases import Extras
from assistant.runtime.audio_io import AudioIO
from assistant.runtime.game_driver import GameDriver
from assistant.runtime.greetings import Greetings
from assistant.runtime.practising import practice_lines
from assistant.runtime.recognition import Hearing
from assistant.runtime.saved import Journal
from assistant.runtime.system_commands import SystemCommands
from assistant.runtime.updates import Snapshot, Update
from assistant.runtime.upkeep import Upkeep
from assistant.settings import Settings

_READ_SECONDS = 0.02


class GameLoop:
    """One game in play. `run` takes a thread; any other may call the public methods meanwhile."""

    def __init__(
        self, game: Game, audio_io: AudioIO, settings: Settings, journal: Journal | None = None
    ) -> None:
        self.setup, self.audio_io = game.setup, audio_io
        self.on_utterance: Callable[[Utterance], None] | None = None  # For recordings: it holds secrets.
        self.leaving = self._begun = False
        self._game = game
        self._referee = Referee(game.setup.language, settings.hearing.strictness, game.setup.kind.rulings)
        self._driver = driver = GameDriver(game, audio_io, self._referee, journal)
        self.catalogue, self.subscribe, self.tell = driver.catalogue, driver.subscribe, driver.tell
        self._lock, self._active_phrases = driver.lock, driver.active_phrases
        game.practice = practice_lines(game.setup.game, self.catalogue) if audio_io.source.live else ()
        self._upkeep = Upkeep(driver)
        self._greets = settings.hearing.greetings and audio_io.source.live
        self._greetings: Greetings | None = None
        self._commands: list[Action] = []
        self.subscribe(self._leave_on_quit)

    def offer(self, extras: Extras) -> None:
        """Heed a host's own commands too. They are listed with the system's."""
        with self._lock:
            self._active_phrases.extras = extras
            self._driver.refresh()

    def snapshot(self) -> Snapshot:
        with self._lock:
            game, audio_io = self._game, self.audio_io
            return Snapshot(
                view=game.table_view(self._driver.now),
                choices=audio_io.system.beside(game.choices()),
                captions=tuple(self._driver.captions),
                over=game.over,
                guessable=bool(game.listening().targets),
                hearing=audio_io.recognition.state,
                trouble=audio_io.trouble,
                level=audio_io.source.level,
                speaking=audio_io.speaker.busy,
                system_choices=self._active_phrases.extra + audio_io.system.choices(),
                asleep=audio_io.system.asleep,
                question=audio_io.system.question,
                fetching=audio_io.upgrade.status if audio_io.upgrade else "",
            )

    @property
    def noted(self) -> list[dict[str, str]]:
        """The rows that the referee has heard of cards that it does not know."""
        return self._referee.follower.noted

    def secret(self, player: str) -> SecretView:
        with self._lock:
            return self._game.secret_view(player)

    def submit(self, action: Action) -> bool:
        """Take a key's or a button's action now, whatever its `at`. Returns whether it had any effect."""
        if self._is_command(action):
            return self._obey(action)
        with self._lock:
            self._interrupt_greetings()
            self.audio_io.system.drop_question()
            return self._driver.apply([replace(action, at=self._driver.now)], by_people=True)

    def type(self, text: str) -> bool:
        """Rule on a typed guess or command. Returns whether it had any effect."""
        with self._lock:
            self._interrupt_greetings()
            self._driver.last_ruling.hear(
                Utterance(self.audio_io.now, self.audio_io.now, text, source="typed")
            )
            changed = self._rule(self._active_phrases.typed(text, self.audio_io.now))
            # Taken now, or the loop might obey them first, and they would seem to have done nothing.
            commands, self._commands = self._commands, []
        return any([changed, *map(self._obey, commands)])

    @property
    def can_whisper(self) -> bool:
        return bool(self.audio_io.earpiece and not self.audio_io.earpiece.output.trouble)

    def whisper(self, text: str) -> None:
        """Say a secret in the earpiece, in place of the last one. With no earpiece, it is said nowhere."""
        if self.audio_io.earpiece:
            self.audio_io.earpiece.speaker.interrupt()
            if text:
                self.audio_io.earpiece.speaker.say(text)

    def disregard(self, text: str, start: float, end: float) -> None:
        """A device says these words between those moments of the room's time: they are nobody's guess."""
        with self._lock:
            self._referee.said(text, start, end)

    def leave(self, politely: bool = False) -> None:
        """Make `run` return, and cut the speech unless `politely`. The game can be resumed."""
        if not (politely or self.leaving):
            self.audio_io.speaker.interrupt()
        self.leaving = True

    def begin(self) -> None:
        """Make the first announcements. `run` does, unless a view has first, so as to take input at once."""
        with self._lock:
            if self._begun:
                return
            self._begun = True
            self._driver.prepare()
            if self._greets and self.audio_io.recognition.state != Hearing.OFF:
                self._greetings = Greetings(
                    self._game.players, self.audio_io, self._referee, self.catalogue, self.tell
                )
            else:
                self._driver.open()

    def begin_at(self, game_time: float) -> None:
        """In place of `begin`: take the game up as it stands, with no pause and no announcement."""
        self._begun, self._driver.offset = True, game_time - self.audio_io.now
        self._driver.refresh()

    def run(self) -> None:
        """Referee until somebody quits, or the recording ends. A live game can be corrected once over."""
        audio_io = self.audio_io
        show_notice, audio_io.notices.show = audio_io.notices.show, self._driver.notify
        if audio_io.source.live:
            audio_io.on_sound = self._driver.last_turn.add_sound
        try:
            self.begin()
            while not self.leaving and (audio_io.source.live or not self._game.over):
                samples = audio_io.source.read(_READ_SECONDS)
                if samples is None:
                    self._finish()
                    break
                self._hear(samples)
        finally:
            audio_io.notices.show, audio_io.on_sound = show_notice, None
            with self._lock:  # Another thread may still be publishing the quit.
                self._driver.last_turn.offer(False)

    def _leave_on_quit(self, update: Update) -> None:
        self.leaving |= any(effect.type == "quit" for effect in update.effects)

    def _interrupt_greetings(self) -> None:
        if self._greetings:
            self._greetings = None
            self.audio_io.speaker.interrupt()
            self._driver.open()

    def _hear(self, samples: Samples) -> None:
        """A block is cut at the bell, and what was said up to it is judged without waiting for a pause."""
        with self._lock:
            self.audio_io.players = self._game.players
            alarm = self._game.next_alarm()
            due = len(samples) + 1 if alarm is None else int((alarm - self._driver.now) * RATE) + 1
            bell = alarm is not None and 0 < due <= len(samples) and self._rings_at(alarm)
        if not bell:
            self.audio_io.hear(samples, self._active_phrases.phrases)
            self._step()
            return
        self.audio_io.hear(samples[:due], self._active_phrases.phrases)
        self.audio_io.flush(self._active_phrases.phrases)
        self._step(ring=True)
        self._hear(samples[due:])

    def _rings_at(self, alarm: float) -> bool:
        clock = self._game.table_view(alarm).clock
        return bool(clock and clock.running and clock.left < 1 / RATE)

    def _step(self, ring: bool = False) -> None:
        with self._lock:
            # The recap waits for the last words before the bell. The bell itself waits for nothing.
            settled = self.audio_io.recognition.settled
            self._driver.narrator.note_own_voice()
            self._weigh(self.audio_io.recognition.collect())
            self._rule(self._active_phrases.due(self.audio_io.now), spoken=True)
            alarm = self._game.next_alarm()
            if alarm is not None and alarm <= self._driver.now and (ring or settled):
                self._driver.apply([Action("tick", alarm if not settled else self._driver.now)])
            if self.audio_io.source.live:
                self._commands += self._upkeep.step(may_ask=not self._greetings)
        self._obey_commands()

    def _finish(self) -> None:
        self.audio_io.flush(self._active_phrases.phrases)
        with self._lock:
            self._step()
            self._rule(self._active_phrases.due(math.inf))
            self._driver.act("finish")

    def _weigh(self, utterances: Sequence[Utterance]) -> None:
        if self._greetings:
            self._greetings.advance(utterances)
            if self._greetings.done:
                self._greetings = None
                self._driver.open()
            return
        for utterance in utterances:
            if self.on_utterance:
                self.on_utterance(utterance)
            self._driver.last_turn.add_utterance(utterance)
            self._driver.last_ruling.hear(utterance)
            actions = self._active_phrases.weigh(utterance, utterance.start + self._driver.offset)
            self._rule(
                [action for action in actions if not self._driver.narrator.is_replay(action)], spoken=True
            )

    def _rule(self, actions: Sequence[Action], spoken: bool = False) -> bool:
        """Apply the referee's actions, which are in the room's time."""
        timed = []
        for action in actions:
            if self._is_command(action):
                self._commands.append(action)
                continue
            self.audio_io.system.drop_question()
            since = action.since + self._driver.offset if action.name in ("foul", "suspect") else 0.0
            if action.name == "suspect":
                self._driver.narrator.keep_clip(since, action.since, action.at)
            # A clock must not run for the seconds that it took to say "start", and to recognise it.
            when_said = action.name in (*RULINGS, "pause") or not self.audio_io.source.live
            at = action.at + self._driver.offset if when_said else self._driver.now
            timed.append(replace(action, at=at, since=since))
        return self._driver.apply(timed, by_people=True, spoken=spoken)

    def _is_command(self, action: Action) -> bool:
        return SystemCommands.owns(action) or self._active_phrases.is_extra(action)

    def _obey_commands(self) -> None:
        """Outside the lock, since a host's hook may wait for a thread that is asking for a snapshot."""
        with self._lock:
            commands, self._commands = self._commands, []
        for command in commands:
            self._obey(command)

    def _obey(self, command: Action) -> bool:
        system = self.audio_io.system
        if command.name == "sleep" and system.offers(command):
            with self._lock:
                self._driver.act("pause")
        if (extras := self._active_phrases.extras) and not SystemCommands.owns(command):
            extras.take(command)
        elif not system.take(command, self.catalogue, self.tell):
            return False
        with self._lock:
            self._driver.refresh()
            clock = self._game.table_view(self._driver.now).clock
            if command.name == "wake" and clock and clock.paused:
                self.tell(self.catalogue.text("system.still_paused"))
        self.leaving |= system.shutting_down
        return True
