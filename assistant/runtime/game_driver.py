"""Applies actions to a game in play. Each is saved, then told to the room, then published to the views."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.announcer.catalogue import Catalogue
from assistant.languages.messages import translated
from assistant.referee.referee import Referee
from assistant.rules.actions import Action, Effect
from assistant.rules.game import Game
from assistant.runtime.active_phrases import ActivePhrases
from assistant.runtime.audio_io import AudioIO
from assistant.runtime.last_ruling import LastRuling
from assistant.runtime.last_turn import LastTurn
from assistant.runtime.narrator import Narrator
from assistant.runtime.practising import was_played
from assistant.runtime.saved import Journal
from assistant.runtime.updates import Caption, Update

_CAPTIONS_KEPT = 50


class GameDriver:
    """Whoever calls it holds the `lock`, except for `subscribe` and `tell`.

    The game's time runs with the room's, from 0 or from where its journal stopped: they are `offset` apart.
    The referee works in the room's time, and the game in its own.
    """

    def __init__(self, game: Game, audio_io: AudioIO, referee: Referee, journal: Journal | None) -> None:
        self.game, self.audio_io, self.journal = game, audio_io, journal
        self.lock = threading.RLock()
        self.offset = (journal.saved.at if journal else 0.0) - audio_io.now
        self.catalogue = Catalogue(game.setup.language)
        self.narrator = Narrator(audio_io, referee, self.catalogue, game.setup.options.verbosity)
        self.active_phrases = ActivePhrases(game, audio_io.system, referee, self.catalogue)
        self.last_ruling = LastRuling(game, self.narrator.keep_clip)
        self.last_turn = LastTurn(game, audio_io, self.offset)
        self.captions = deque(
            (Caption(text, notice=True) for text in audio_io.notices.recent), _CAPTIONS_KEPT
        )
        self._subscribers: list[Callable[[Update], None]] = []
        self._journalled = len(game.log)

    @property
    def now(self) -> float:
        return self.audio_io.now + self.offset

    def subscribe(self, subscriber: Callable[[Update], None]) -> Callable[[], None]:
        """It is called at each change, and holds up the game meanwhile. Returns a way to unsubscribe."""
        with self.lock:
            self._subscribers = [*self._subscribers, subscriber]

        def unsubscribe() -> None:
            with self.lock:
                self._subscribers = [other for other in self._subscribers if other is not subscriber]

        return unsubscribe

    def tell(self, text: str, notice: bool = False, aloud: bool = True) -> None:
        """Announce something that is no effect of the game."""
        with self.lock:
            text = self.narrator.fitted(text)
            if aloud:
                self.audio_io.speaker.say(text)
            self.publish(Update(captions=(Caption(text, notice=notice, spoken=aloud),)))

    def notify(self, text: str) -> None:
        self.tell(text, notice=True, aloud=False)

    def refresh(self) -> None:
        self.active_phrases.refresh(self.now)

    def prepare(self) -> None:
        if self.journal:
            self.journal.start(self._report_disk)
        self.refresh()
        self.narrator.rehearse(self.game.setup.options.time_calls)

    def open(self) -> None:
        """Welcome the table to a new game, or say where a resumed one stands."""
        game, journal, text = self.game, self.journal, self.catalogue.text
        if journal and journal.saved.set_aside:
            self.tell(text("runtime.set_aside", count=journal.saved.set_aside))
            if journal.original:
                self.notify(text("runtime.original", path=journal.original))
        if not game.log:
            *welcome, prompt = game.opening_effects
            self._announce(welcome)
            if game.practice and not was_played(game.setup.game):
                self.tell(text("say.practice_offer"))
            self._announce([prompt])
            return
        self.tell(text("runtime.resumed"))
        self.act("pause", "score")
        view = game.table_view(self.now)
        if not (view.clock and view.clock.paused):
            self._announce([replace(view.prompt, at=self.now)])

    def act(self, *names: str) -> bool:
        return self.apply([Action(name, self.now) for name in names])

    def apply(self, actions: Sequence[Action], by_people: bool = False, spoken: bool = False) -> bool:
        """Returns whether they had any effect."""
        effects = [effect for action in actions for effect in self.game.apply(action)]
        news = self.game.log[self._journalled :]
        if not effects and not news:
            return False
        self._journalled += len(news)
        self.last_turn.add_moves(news, effects, spoken)
        if self.journal:
            self.journal.add(news)
        self._announce(effects, cut_in=by_people and self.audio_io.source.live)
        return True

    def publish(self, update: Update) -> None:
        self.captions += update.captions
        for subscriber in self._subscribers:
            subscriber(update)

    def _announce(self, effects: Sequence[Effect], cut_in: bool = False) -> None:
        effects = list(self.last_ruling.completed(effects, self.offset))
        captions = self.narrator.tell(effects, cut_in)
        self.narrator.look_ahead(self.game, self.now)
        self.refresh()
        self.publish(Update(tuple(effects), tuple(captions)))
        for effect in effects:
            if effect.type == "help" and (more := self.audio_io.system.help(self.catalogue)):
                self.tell(more)

    def _report_disk(self, error: OSError) -> None:
        self.notify(self.catalogue.text("runtime.not_saved", why=translated(error.strerror or str(error))))
