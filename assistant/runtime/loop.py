"""The one loop: sound in, rulings, rules, sound out. Views reach it through `GameLoop`'s public methods."""

import math
import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.announcer.catalogue import Catalogue
from assistant.audio.samples import RATE, Samples
from assistant.languages.messages import translated
from assistant.referee.referee import Referee
from assistant.rules.actions import Action, Effect
from assistant.rules.evidence import Utterance
from assistant.rules.game import Game
from assistant.rules.rules import RULINGS
from assistant.rules.views import SecretView
from assistant.runtime.active_phrases import ActivePhrases, Extras
from assistant.runtime.audio_io import AudioIO
from assistant.runtime.fault_monitor import FaultMonitor
from assistant.runtime.greetings import Greetings
from assistant.runtime.last_ruling import LastRuling
from assistant.runtime.last_turn import LastTurn
from assistant.runtime.narrator import Narrator
from assistant.runtime.practising import practice_lines, was_played
from assistant.runtime.recognition import Hearing
from assistant.runtime.saved import Journal
from assistant.runtime.system_commands import SystemCommands
from assistant.runtime.updates import Caption, Incident, Snapshot, Update
from assistant.settings import Settings

_CAPTIONS_KEPT = 50
_READ_SECONDS = 0.02
_CLOCK_NOTE_SECONDS = 1.0


class GameLoop:
    """One game in play. `run` takes a thread; any other may call the other public methods meanwhile.

    The game's time runs with the room's, from 0 or from where its journal stopped. The referee works in
    the room's time, and the game in its own.
    """

    def __init__(
        self, game: Game, audio_io: AudioIO, settings: Settings, journal: Journal | None = None
    ) -> None:
        self.setup = game.setup
        self.catalogue = Catalogue(game.setup.language)
        self.on_utterance: Callable[[Utterance], None] | None = None  # For recordings: it holds secrets.
        self.leaving = False
        self._game = game
        self.audio_io = audio_io
        self._journal = journal
        self._greets = settings.hearing.greetings and audio_io.source.live
        self._greetings: Greetings | None = None
        self._referee = Referee(game.setup.language, settings.hearing.strictness, game.setup.kind.rulings)
        self._narrator = Narrator(audio_io, self._referee, self.catalogue, game.setup.options.verbosity)
        self._last_ruling = LastRuling(game, self._narrator.keep_clip)
        game.practice = practice_lines(game.setup.game, self.catalogue) if audio_io.source.live else ()
        self._active_phrases = ActivePhrases(game, audio_io.system, self._referee, self.catalogue)
        self._fault_monitor = FaultMonitor(audio_io)
        self._lock = threading.RLock()
        self._subscribers: list[Callable[[Update], None]] = []
        self._captions: deque[Caption] = deque(maxlen=_CAPTIONS_KEPT)
        self._captions += (Caption(text, notice=True) for text in audio_io.notices.recent)
        self._offset = (journal.saved.at if journal else 0.0) - audio_io.now
        self._last_turn = LastTurn(game, audio_io, self._offset)
        self._journalled = len(game.log)
        self._noted_at = 0.0
        self._commands: list[Action] = []
        self._holding: bool | None = None
        self._paused_for_trouble = self._begun = False

    def subscribe(self, subscriber: Callable[[Update], None]) -> Callable[[], None]:
        """It is called at each change, and holds up the game meanwhile. Returns a way to unsubscribe."""
        with self._lock:
            self._subscribers = [*self._subscribers, subscriber]

        def unsubscribe() -> None:
            with self._lock:
                self._subscribers = [other for other in self._subscribers if other is not subscriber]

        return unsubscribe

    def offer(self, extras: Extras) -> None:
        """Heed a host's own commands too. They are listed with the system's."""
        with self._lock:
            self._active_phrases.extras = extras
            self._active_phrases.refresh(self._now)

    def snapshot(self) -> Snapshot:
        with self._lock:
            game, audio_io = self._game, self.audio_io
            return Snapshot(
                view=game.table_view(self._now),
                choices=audio_io.system.beside(game.choices()),
                captions=tuple(self._captions),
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
            return self._apply([replace(action, at=self._now)], by_people=True)

    def type(self, text: str) -> bool:
        """Rule on a typed guess or command. Returns whether it had any effect."""
        with self._lock:
            self._interrupt_greetings()
            self._last_ruling.hear(Utterance(self.audio_io.now, self.audio_io.now, text, source="typed"))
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

    def tell(self, text: str, notice: bool = False, aloud: bool = True) -> None:
        """Announce something that is no effect of the game."""
        with self._lock:
            text = self._narrator.fitted(text)
            if aloud:
                self.audio_io.speaker.say(text)
            self._publish(Update(captions=(Caption(text, notice=notice, spoken=aloud),)))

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
            if self._journal:
                self._journal.start(self._report_disk)
            self._active_phrases.refresh(self._now)
            self._narrator.rehearse(self.setup.options.time_calls)
            if self._greets and self.audio_io.recognition.state != Hearing.OFF:
                self._greetings = Greetings(
                    self._game.players, self.audio_io, self._referee, self.catalogue, self.tell
                )
            else:
                self._open()

    def begin_at(self, game_time: float) -> None:
        """In place of `begin`: take the game up as it stands, with no pause and no announcement."""
        self._begun, self._offset = True, game_time - self.audio_io.now
        self._active_phrases.refresh(self._now)

    def run(self) -> None:
        """Referee until somebody quits, or the recording ends. A live game can be corrected once over."""
        audio_io = self.audio_io
        show_notice, audio_io.notices.show = (
            audio_io.notices.show,
            lambda text: self.tell(text, True, aloud=False),
        )
        if audio_io.source.live:
            audio_io.on_sound = self._last_turn.add_sound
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
            self._last_turn.offer(False)

    @property
    def _now(self) -> float:
        return self.audio_io.now + self._offset

    def _open(self) -> None:
        game, journal = self._game, self._journal
        if journal and journal.saved.set_aside:
            self.tell(self.catalogue.text("runtime.set_aside", count=journal.saved.set_aside))
            if journal.original:
                self.tell(self.catalogue.text("runtime.original", path=journal.original), True, aloud=False)
        if not game.log:
            *welcome, prompt = game.opening_effects
            self._announce(welcome)
            if game.practice and not was_played(game.setup.game):
                self.tell(self.catalogue.text("say.practice_offer"))
            self._announce([prompt])
            return
        self.tell(self.catalogue.text("runtime.resumed"))
        self._apply([Action("pause", self._now), Action("score", self._now)])
        view = game.table_view(self._now)
        if not (view.clock and view.clock.paused):
            self._announce([replace(view.prompt, at=self._now)])

    def _interrupt_greetings(self) -> None:
        if self._greetings:
            self._greetings = None
            self.audio_io.speaker.interrupt()
            self._open()

    def _hear(self, samples: Samples) -> None:
        """A block is cut at the bell, and what was said up to it is judged without waiting for a pause."""
        with self._lock:
            self.audio_io.players = self._game.players
            alarm = self._game.next_alarm()
            due = len(samples) + 1 if alarm is None else int((alarm - self._now) * RATE) + 1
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
            self._narrator.note_own_voice()
            self._weigh(self.audio_io.recognition.collect())
            self._rule(self._active_phrases.due(self.audio_io.now), spoken=True)
            alarm = self._game.next_alarm()
            if alarm is not None and alarm <= self._now and (ring or settled):
                self._apply([Action("tick", alarm if not settled else self._now)])
            if self.audio_io.source.live:
                self._check_devices()
        self._obey_commands()

    def _finish(self) -> None:
        self.audio_io.flush(self._active_phrases.phrases)
        with self._lock:
            self._step()
            self._rule(self._active_phrases.due(math.inf))
            self._apply([Action("finish", self._now)])

    def _weigh(self, utterances: Sequence[Utterance]) -> None:
        if self._greetings:
            self._greetings.advance(utterances)
            if self._greetings.done:
                self._greetings = None
                self._open()
            return
        for utterance in utterances:
            if self.on_utterance:
                self.on_utterance(utterance)
            self._last_turn.add_utterance(utterance)
            self._last_ruling.hear(utterance)
            actions = self._active_phrases.weigh(utterance, utterance.start + self._offset)
            self._rule([action for action in actions if not self._narrator.is_replay(action)], spoken=True)

    def _rule(self, actions: Sequence[Action], spoken: bool = False) -> bool:
        """Apply the referee's actions, which are in the room's time."""
        timed = []
        for action in actions:
            if self._is_command(action):
                self._commands.append(action)
                continue
            self.audio_io.system.drop_question()
            since = action.since + self._offset if action.name in ("foul", "suspect") else 0.0
            if action.name == "suspect":
                self._narrator.keep_clip(since, action.since, action.at)
            # A clock must not run for the seconds that it took to say "start", and to recognise it.
            when_said = action.name in (*RULINGS, "pause") or not self.audio_io.source.live
            timed.append(
                replace(action, at=action.at + self._offset if when_said else self._now, since=since)
            )
        return self._apply(timed, by_people=True, spoken=spoken)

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
                self._apply([Action("pause", self._now)])
        if (extras := self._active_phrases.extras) and not SystemCommands.owns(command):
            extras.take(command)
        elif not system.take(command, self.catalogue, self.tell):
            return False
        with self._lock:
            self._active_phrases.refresh(self._now)
            if command.name == "wake" and (clock := self._game.table_view(self._now).clock) and clock.paused:
                self.tell(self.catalogue.text("system.still_paused"))
        self.leaving |= system.shutting_down
        return True

    def _apply(self, actions: Sequence[Action], by_people: bool = False, spoken: bool = False) -> bool:
        effects = [effect for action in actions for effect in self._game.apply(action)]
        news = self._game.log[self._journalled :]
        if not effects and not news:
            return False
        self._journalled += len(news)
        self._last_turn.add_moves(news, effects, spoken)
        if self._journal:
            self._journal.add(news)
        self._announce(effects, cut_in=by_people and self.audio_io.source.live)
        return True

    def _announce(self, effects: Sequence[Effect], cut_in: bool = False) -> None:
        effects = list(self._last_ruling.completed(effects, self._offset))
        captions = self._narrator.tell(effects, cut_in)
        self._narrator.look_ahead(self._game, self._now)
        self._holding = None
        self._active_phrases.refresh(self._now)
        self._publish(Update(tuple(effects), tuple(captions)))
        for effect in effects:
            if effect.type == "help" and (more := self.audio_io.system.help(self.catalogue)):
                self.tell(more)
            self.leaving |= effect.type == "quit"
            self._paused_for_trouble &= effect.type != "resumed"

    def _publish(self, update: Update) -> None:
        self._captions += update.captions
        for subscriber in self._subscribers:
            subscriber(update)

    def _check_devices(self) -> None:
        if self._active_phrases.stale:
            self._active_phrases.refresh(self._now)
            self._publish(Update())
        between_turns = self._game.next_alarm() is None
        self._last_turn.offer(between_turns)
        may_ask = not (self._greetings or self._active_phrases.awaits_reply)
        for incident in self._fault_monitor.incidents(between_turns, may_ask):
            self._meet(incident)
        if (speaking := self.audio_io.speaker.busy) != self._holding and self.audio_io.recognition.settled:
            self._apply([Action("hold" if speaking else "release", self._now)])
            self._holding = speaking
        running = self._game.next_alarm() is not None
        if self._journal and running and self._now - self._noted_at >= _CLOCK_NOTE_SECONDS:
            self._noted_at = self._now
            self._journal.note_time(self._now)

    def _meet(self, incident: Incident) -> None:
        if incident.action == "ask":
            self._commands.append(Action(incident.name))
            return
        self._active_phrases.refresh(self._now)
        text = self.catalogue.text(f"runtime.{incident.key}", name=incident.name)
        self.tell(text, notice=True, aloud=bool(incident.action))
        if incident.action in ("pause", "halt"):
            paused = self._apply([Action("pause", self._now)])
            self._paused_for_trouble = incident.action == "pause" and (paused or self._paused_for_trouble)
        elif incident.action == "resume" and self._paused_for_trouble:
            self._apply([Action("resume", self._now)])

    def _report_disk(self, error: OSError) -> None:
        self.tell(
            self.catalogue.text("runtime.not_saved", why=translated(error.strerror or str(error))),
            True,
            aloud=False,
        )
