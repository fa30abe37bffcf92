"""The one loop: sound in, rulings, rules, sound out. Views reach it through `Party`'s public methods."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.announcer.catalogue import Catalogue
from assistant.audio.samples import RATE, Samples
from assistant.referee.referee import Referee
from assistant.rules.actions import Action, Effect
from assistant.rules.evidence import Utterance
from assistant.rules.game import Game
from assistant.rules.rules import RULINGS
from assistant.rules.views import SecretView
from assistant.runtime.attention import Attention, Extras
from assistant.runtime.ears import Hearing
from assistant.runtime.greetings import Greetings
from assistant.runtime.house import House
from assistant.runtime.narrator import Narrator
from assistant.runtime.room import Room
from assistant.runtime.saved import Journal
from assistant.runtime.updates import Caption, Snapshot, Update
from assistant.runtime.watch import Watch
from assistant.settings import Settings

_CAPTIONS_KEPT = 50
_READ_SECONDS = 0.02
_CLOCK_NOTE_SECONDS = 1.0


class Party:
    """One game in one room. `run` takes a thread; any other may call the other public methods meanwhile.

    The game's time runs with the room's, from 0 or from where its journal stopped. The referee works in
    the room's time, and the game in its own.
    """

    def __init__(self, game: Game, room: Room, settings: Settings, journal: Journal | None = None) -> None:
        self.setup = game.setup
        self.catalogue = Catalogue(game.setup.language)
        self.on_utterance: Callable[[Utterance], None] | None = None  # For recordings: it holds secrets.
        self.leaving = False
        self._game = game
        self.room = room
        self._journal = journal
        self._greets = settings.hearing.greetings and room.source.live
        self._greetings: Greetings | None = None
        self._referee = Referee(game.setup.language, settings.hearing.strictness)
        self._narrator = Narrator(room, self._referee, self.catalogue, game.setup.options.verbosity)
        self._attention = Attention(game, room.house, self._referee, self.catalogue)
        self._watch = Watch(room)
        self._lock = threading.RLock()
        self._subscribers: list[Callable[[Update], None]] = []
        self._captions: deque[Caption] = deque(maxlen=_CAPTIONS_KEPT)
        self._captions += (Caption(text, notice=True) for text in room.notices.recent)
        self._offset = (journal.saved.at if journal else 0.0) - room.now
        self._journalled = len(game.log)
        self._noted_at = 0.0
        self._orders: list[Action] = []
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
        """Heed a host's own commands too. They are listed with the house's."""
        with self._lock:
            self._attention.extras = extras
            self._attention.refresh(self._now)

    def snapshot(self) -> Snapshot:
        with self._lock:
            game, room = self._game, self.room
            return Snapshot(
                view=game.table_view(self._now),
                choices=room.house.beside(game.choices()),
                captions=tuple(self._captions),
                over=game.over,
                guessable=bool(game.listening().targets),
                hearing=room.ears.state,
                trouble=room.source.trouble,
                level=room.source.level,
                speaking=room.speaker.busy,
                house=self._attention.extra + room.house.choices(),
                asleep=room.house.asleep,
            )

    def secret(self, player: str) -> SecretView:
        with self._lock:
            return self._game.secret_view(player)

    def submit(self, action: Action) -> bool:
        """Take a key's or a button's action now, whatever its `at`. Returns whether it had any effect."""
        if self._is_order(action):
            return self._obey(action)
        with self._lock:
            self._interrupt_greetings()
            self.room.house.drop_question()
            return self._apply([replace(action, at=self._now)], by_people=True)

    def type(self, text: str) -> bool:
        """Rule on a typed guess or command. Returns whether it had any effect."""
        with self._lock:
            self._interrupt_greetings()
            changed = self._rule(self._attention.typed(text, self.room.now))
        return self._obey_orders() or changed

    @property
    def can_whisper(self) -> bool:
        return bool(self.room.earpiece and not self.room.earpiece.output.trouble)

    def whisper(self, text: str) -> None:
        """Say a secret in the earpiece, in place of the last one. With no earpiece, it is said nowhere."""
        if self.room.earpiece:
            self.room.earpiece.speaker.interrupt()
            if text:
                self.room.earpiece.speaker.say(text)

    def tell(self, text: str, notice: bool = False, aloud: bool = True) -> None:
        """Announce something that is no effect of the game."""
        with self._lock:
            if aloud:
                self.room.speaker.say(text)
            self._publish(Update(captions=(Caption(text, notice=notice),)))

    def leave(self, politely: bool = False) -> None:
        """Make `run` return, and cut the speech unless `politely`. The game can be resumed."""
        if not (politely or self.leaving):
            self.room.speaker.interrupt()
        self.leaving = True

    def begin(self) -> None:
        """Make the first announcements. `run` does, unless a view has first, so as to take input at once."""
        with self._lock:
            if self._begun:
                return
            self._begun = True
            if self._journal:
                self._journal.start(self._report_disk)
            self._attention.refresh(self._now)
            self._narrator.rehearse(self.setup.options.time_calls)
            if self._greets and self.room.ears.state != Hearing.OFF:
                self._greetings = Greetings(
                    self._game.players, self.room, self._referee, self.catalogue, self.tell
                )
            else:
                self._open()

    def run(self) -> None:
        """Referee until somebody quits, or the recording ends. A live game can be corrected once over."""
        room = self.room
        show_notice, room.notices.show = room.notices.show, lambda text: self.tell(text, True, aloud=False)
        try:
            self.begin()
            while not self.leaving and (room.source.live or not self._game.over):
                samples = room.source.read(_READ_SECONDS)
                if samples is None:
                    self._finish()
                    break
                self._hear(samples)
        finally:
            room.notices.show = show_notice

    @property
    def _now(self) -> float:
        return self.room.now + self._offset

    def _open(self) -> None:
        game, journal = self._game, self._journal
        if journal and journal.saved.set_aside:
            self.tell(self.catalogue.text("party.set_aside", count=journal.saved.set_aside))
            if journal.original:
                self.tell(self.catalogue.text("party.original", path=journal.original), True, aloud=False)
        if not game.log:
            self._announce(game.opening_effects)
            return
        self.tell(self.catalogue.text("party.resumed"))
        self._apply([Action("pause", self._now), Action("score", self._now)])
        view = game.table_view(self._now)
        if not (view.clock and view.clock.paused):
            self._announce([replace(view.prompt, at=self._now)])

    def _interrupt_greetings(self) -> None:
        if self._greetings:
            self._greetings = None
            self.room.speaker.interrupt()
            self._open()

    def _hear(self, samples: Samples) -> None:
        """A block is cut at the bell, and what was said up to it is judged without waiting for a pause."""
        with self._lock:
            alarm = self._game.next_alarm()
            due = len(samples) + 1 if alarm is None else int((alarm - self._now) * RATE) + 1
            bell = alarm is not None and 0 < due <= len(samples) and self._rings_at(alarm)
        if not bell:
            self.room.hear(samples, self._attention.phrases)
            self._step()
            return
        self.room.hear(samples[:due], self._attention.phrases)
        self.room.ears.flush(self._attention.phrases)
        self._step(ring=True)
        self._hear(samples[due:])

    def _rings_at(self, alarm: float) -> bool:
        clock = self._game.table_view(alarm).clock
        return bool(clock and clock.running and clock.left < 1 / RATE)

    def _step(self, ring: bool = False) -> None:
        with self._lock:
            # The recap waits for the last words before the bell. The bell itself waits for nothing.
            settled = self.room.ears.settled
            self._narrator.note_own_voice()
            self._weigh(self.room.ears.collect())
            alarm = self._game.next_alarm()
            if alarm is not None and alarm <= self._now and (ring or settled):
                self._apply([Action("tick", alarm if not settled else self._now)])
            if self.room.source.live:
                self._mind_the_room()
        self._obey_orders()

    def _finish(self) -> None:
        self.room.ears.flush(self._attention.phrases)
        with self._lock:
            self._step()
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
            actions = self._attention.weigh(utterance, utterance.start + self._offset)
            self._rule([action for action in actions if not self._narrator.is_replay(action)])

    def _rule(self, actions: Sequence[Action]) -> bool:
        """Apply the referee's actions, which are in the room's time."""
        timed = []
        for action in actions:
            if self._is_order(action):
                self._orders.append(action)
                continue
            self.room.house.drop_question()
            since = action.since + self._offset if action.name in ("foul", "suspect") else 0.0
            if action.name == "suspect":
                self._narrator.keep_clip(since, action.since, action.at)
            # A clock must not run for the seconds that it took to say "start", and to recognise it.
            when_said = action.name in (*RULINGS, "pause") or not self.room.source.live
            timed.append(
                replace(action, at=action.at + self._offset if when_said else self._now, since=since)
            )
        return self._apply(timed, by_people=True)

    def _is_order(self, action: Action) -> bool:
        return House.owns(action) or self._attention.is_extra(action)

    def _obey_orders(self) -> bool:
        """Outside the lock, since a host's hook may wait for a thread that is asking for a snapshot."""
        with self._lock:
            orders, self._orders = self._orders, []
        return any([self._obey(order) for order in orders])  # noqa: C419 (each must be obeyed)

    def _obey(self, order: Action) -> bool:
        house = self.room.house
        if order.name == "sleep" and house.offers(order):
            with self._lock:
                self._apply([Action("pause", self._now)])
        if (extras := self._attention.extras) and not House.owns(order):
            extras.take(order)
        elif not house.take(order, self.catalogue, self.tell):
            return False
        with self._lock:
            self._attention.refresh(self._now)
            if order.name == "wake" and (clock := self._game.table_view(self._now).clock) and clock.paused:
                self.tell(self.catalogue.text("house.still_paused"))
        self.leaving |= house.shutting_down
        return True

    def _apply(self, actions: Sequence[Action], by_people: bool = False) -> bool:
        effects = [effect for action in actions for effect in self._game.apply(action)]
        news = self._game.log[self._journalled :]
        if not effects and not news:
            return False
        self._journalled += len(news)
        if self._journal:
            self._journal.add(news)
        self._announce(effects, cut_in=by_people and self.room.source.live)
        return True

    def _announce(self, effects: Sequence[Effect], cut_in: bool = False) -> None:
        captions = self._narrator.tell(effects, cut_in)
        self._holding = None
        self._attention.refresh(self._now)
        self._publish(Update(tuple(effects), tuple(captions)))
        for effect in effects:
            if effect.type == "help" and (more := self.room.house.help(self.catalogue)):
                self.tell(more)
            self.leaving |= effect.type == "quit"
            self._paused_for_trouble &= effect.type != "resumed"

    def _publish(self, update: Update) -> None:
        self._captions += update.captions
        for subscriber in self._subscribers:
            subscriber(update)

    def _mind_the_room(self) -> None:
        if self._attention.stale:
            self._attention.refresh(self._now)
            self._publish(Update())
        for incident in self._watch.incidents():
            text = self.catalogue.text(f"party.{incident.key}")
            self.tell(text, notice=True, aloud=bool(incident.action) or incident.key == "engine_off")
            if incident.action == "pause":
                self._paused_for_trouble |= self._apply([Action("pause", self._now)])
            elif incident.action == "resume" and self._paused_for_trouble:
                self._apply([Action("resume", self._now)])
        if (speaking := self.room.speaker.busy) != self._holding and self.room.ears.settled:
            self._apply([Action("hold" if speaking else "release", self._now)])
            self._holding = speaking
        running = self._game.next_alarm() is not None
        if self._journal and running and self._now - self._noted_at >= _CLOCK_NOTE_SECONDS:
            self._noted_at = self._now
            self._journal.note_time(self._now)

    def _report_disk(self, error: OSError) -> None:
        self.tell(self.catalogue.text("party.not_saved", why=error.strerror or str(error)), True, aloud=False)
