"""Brings in a better engine while people play: it asks once, fetches in the background, then switches."""

from collections.abc import Iterator

from assistant.announcer.catalogue import Catalogue
from assistant.hearing.registry import Engine, HearingOptions, better_on_request
from assistant.runtime.supervisor import WorkerRecognition
from assistant.runtime.system_commands import Proposal, SystemCommands
from assistant.runtime.updates import Incident
from assistant.settings import load_settings, user_file
from assistant.store import background, models
from assistant.store.manifest import model_named

_POLL_SECONDS = 0.5
_COMMAND = "fetch_engine"


class EngineUpgrade:
    """`status` is a few words on the fetch while it lasts, for a screen to show."""

    def __init__(
        self, options: HearingOptions, recognition: WorkerRecognition, system: SystemCommands
    ) -> None:
        self.status = ""
        self._options = options
        self._recognition = recognition
        self._system = system
        self._catalogue = Catalogue(options.language)
        self._engine: Engine | None = None
        self._fetch: background.BackgroundFetch | None = None
        self._considered = self._to_ask = self._to_advise = False
        self._in_use: Engine | None = None
        self._quarters = 0
        self._polled_at = 0.0

    def step(self, now: float, between_turns: bool, may_ask: bool) -> Iterator[Incident]:
        """Called all the time. It `may_ask` when nothing is being said, and no other question stands."""
        self._recognition.may_switch = between_turns
        if now - self._polled_at < _POLL_SECONDS or not (in_use := self._recognition.engine):
            return
        self._polled_at = now
        if not self._considered:
            self._considered = True
            self._consider(in_use)
        if self._in_use and in_use != self._in_use:
            better = in_use == self._engine
            yield Incident(
                "engine_better" if better else "engine_lighter", "say" if better else "", in_use.title
            )
        self._in_use = in_use
        if self._fetch:
            yield from self._follow(self._fetch, between_turns)
        elif may_ask and self._to_ask:
            self._to_ask = False
            yield Incident("", "ask", _COMMAND)
        elif may_ask and self._to_advise and self._engine:
            self._to_advise = False
            background.remember_answer(f"{self._model}-advice", True)
            yield Incident("engine_advice", "say", self._engine.title)
            yield Incident("settings_file", "", str(user_file()))

    def close(self) -> None:
        if self._fetch:
            self._fetch.close()

    @property
    def _model(self) -> str:
        assert self._engine
        return self._engine.model_for(self._options.language)

    def _consider(self, in_use: Engine) -> None:
        self._engine = better_on_request(in_use, self._options)
        if not (self._engine and background.allowed()) or self._options.model_folder:
            return
        answer, present = background.remembered_answer(self._model), models.is_present(self._model)
        if self._options.engine != "auto":
            # An earlier version's doctor wrote its choice in the settings, where it looks like the user's.
            from_file = load_settings().hearing.engine == self._options.engine
            told = background.remembered_answer(f"{self._model}-advice")
            self._to_advise = from_file and not told and (present or answer is not False)
        elif self._options.profile == "default" and not present and background.has_room(self._model):
            self._propose()
            self._to_ask = answer is None
            if answer:
                self._take(True)

    def _propose(self) -> None:
        model = model_named(self._model)
        sizes = {"download": model.megabytes, "kept": model.installed_megabytes or model.megabytes}
        gigabytes = {
            name: f"{size / 1000:.1f}".replace(".", self._catalogue.text("runtime.decimal_mark"))
            for name, size in sizes.items()
        }
        question = self._catalogue.text("system.confirm_fetch_engine", **gigabytes)
        self._system.proposals[_COMMAND] = Proposal(question, self._take)

    def _take(self, wanted: bool) -> str:
        background.remember_answer(self._model, wanted)
        if wanted:
            self._fetch = background.BackgroundFetch(self._model)
            del self._system.proposals[_COMMAND]
        return self._catalogue.text(f"system.fetch_engine_{'yes' if wanted else 'no'}")

    def _follow(self, fetch: background.BackgroundFetch, between_turns: bool) -> Iterator[Incident]:
        assert self._engine
        progress, title = fetch.poll(), self._engine.title
        if progress.stage in ("downloading", "building"):
            percent = int(100 * progress.share)
            self.status = self._catalogue.text(f"runtime.fetch.{progress.stage}", name=title, percent=percent)
            if between_turns and percent // 25 > self._quarters:
                self._quarters = percent // 25
                yield Incident("fetch.progress", "", self.status)
        elif progress.stage == "ready":
            self._fetch, self.status = None, ""
            self._recognition.switch_to(self._engine)
        elif between_turns:
            self._fetch, self.status = None, ""
            self._propose()
            yield Incident("fetch.failed", "say", title)
            yield Incident("fetch.cause", "", str(progress.error))
