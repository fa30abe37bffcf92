"""What a live game needs between two blocks of sound: its devices watched, and its clock kept fair."""

from assistant.rules.actions import Action
from assistant.runtime.fault_monitor import FaultMonitor
from assistant.runtime.game_driver import GameDriver
from assistant.runtime.updates import Incident, Update

_CLOCK_NOTE_SECONDS = 1.0


class Upkeep:
    def __init__(self, driver: GameDriver) -> None:
        self._driver = driver
        self._fault_monitor = FaultMonitor(driver.audio_io)
        self._noted_at = 0.0
        self._holding: bool | None = None
        self._paused_for_trouble = False
        driver.subscribe(self._follow)

    def step(self, may_ask: bool) -> list[Action]:
        """Returns the system commands whose questions are due."""
        driver, audio_io = self._driver, self._driver.audio_io
        if driver.active_phrases.stale:
            driver.refresh()
            driver.publish(Update())
        between_turns = driver.game.next_alarm() is None
        driver.last_turn.offer(between_turns)
        may_ask &= not driver.active_phrases.awaits_reply
        questions = []
        for incident in self._fault_monitor.incidents(between_turns, may_ask):
            if incident.action == "ask":
                questions.append(Action(incident.name))
            else:
                self._meet(incident)
        if (speaking := audio_io.speaker.busy) != self._holding and audio_io.recognition.settled:
            driver.act("hold" if speaking else "release")
            self._holding = speaking
        running = driver.game.next_alarm() is not None
        if driver.journal and running and driver.now - self._noted_at >= _CLOCK_NOTE_SECONDS:
            self._noted_at = driver.now
            driver.journal.note_time(driver.now)
        return questions

    def _follow(self, update: Update) -> None:
        """Any change may have started a clock, which must be held in its turn."""
        self._holding = None
        self._paused_for_trouble &= all(effect.type != "resumed" for effect in update.effects)

    def _meet(self, incident: Incident) -> None:
        driver = self._driver
        driver.refresh()
        text = driver.catalogue.text(f"runtime.{incident.key}", name=incident.name)
        driver.tell(text, notice=True, aloud=bool(incident.action))
        if incident.action in ("pause", "halt"):
            paused = driver.act("pause")
            self._paused_for_trouble = incident.action == "pause" and (paused or self._paused_for_trouble)
        elif incident.action == "resume" and self._paused_for_trouble:
            driver.act("resume")
