"""Checks the models, measures the engines, and keeps the results for `auto` to go by."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace

from assistant.announcer.catalogue import Catalogue
from assistant.doctor.findings import Finding, finding
from assistant.doctor.trial import try_engine
from assistant.errors import ArbitreError
from assistant.hearing.measurements import Score, measured, save_measured
from assistant.hearing.registry import ENGINES, Engine, allowed, better_on_request, choices
from assistant.runtime.audio_io import hearing_options
from assistant.settings import Settings
from assistant.store import models
from assistant.store.manifest import known_models


class HearingChecks:
    def __init__(self, settings: Settings, notify: Callable[[str], None]) -> None:
        self._language = language = settings.spoken_language
        self._settings = settings.overridden({"language": language})
        self._options = hearing_options(settings, language)
        self._notify = notify
        self._catalogue = Catalogue(language)

    def check_models(self) -> Iterator[Finding]:
        if not (self._options.model_folder or self._installed()):
            yield finding(self._catalogue, "step", "fetching")
            any(map(self._fetch, choices(self._options)))
        intact = []
        for model in known_models():
            try:
                intact += [model.title] * bool(models.installed(model.name))
            except ArbitreError as error:
                yield finding(self._catalogue, "fault", "damaged", str(error), name=model.title)
        if intact:
            yield finding(self._catalogue, "good", "models", names=self._catalogue.join(intact))

    def compare(self, save: bool) -> Iterator[Finding]:
        """Tries every engine that is here."""
        if self._options.model_folder:
            yield from self._try(self._catalogue.text("doctor.own_model"), self._settings)
            return
        installed, scores = self._installed(), dict[str, Score]()
        if installed:
            yield finding(self._catalogue, "step", "comparing")
        for engine in installed:
            yield from self._measure(engine, scores)
        yield from self._conclude(scores, save)

    def unmeasured(self) -> list[Engine]:
        """The engines that `auto` would prefer to any that is known to do well here."""
        scores, found = measured(), []
        for engine in allowed(self._options):
            if (score := scores.get(self._model(engine))) is None:
                # One that cannot be had must not hold up every start.
                found += [engine] * (not scores or engine.is_present(self._language))
            elif score.keeps_up and score.hears:
                break
        return found

    def measure_until_one_does_well(self) -> Iterator[Finding]:
        """From the best engine down, fetching each only when its turn comes."""
        scores = measured()
        for engine in filter(self._fetch, self.unmeasured()):
            score = yield from self._measure(engine, scores)
            if score and score.keeps_up and score.hears:
                break
        yield from self._conclude(scores, save=True)

    def _conclude(self, scores: dict[str, Score], save: bool) -> Iterator[Finding]:
        catalogue = self._catalogue
        open_choice = replace(self._options, engine="auto", profile="default")
        ranked = [one for one in choices(open_choice, scores) if self._model(one) in scores]
        if not ranked:
            yield finding(catalogue, "fault", "no_engine")
            return
        fittest, used = ranked[0], choices(self._options, scores)[0]
        if not (fittest_keeps_up := scores[self._model(fittest)].keeps_up):
            lighter = [one for one in ENGINES if one.light and not one.is_present(self._language)]
            advice = f"arbitre models fetch {self._model(lighter[0])}" if lighter else ""
            yield finding(catalogue, "warning", "none_keeps_up", advice)
        try:
            saved = str(save_measured(scores)) if save else ""
            yield finding(catalogue, "good", "saved" if save else "best", saved, name=fittest.title)
        except ArbitreError as error:
            yield finding(catalogue, "warning", "not_saved", str(error), name=fittest.title)
        if used != fittest and self._options != open_choice:
            lines = f'hearing.engine = "{self._options.engine}", hearing.profile = "{self._options.profile}"'
            too_slow = fittest_keeps_up and (own := scores.get(self._model(used))) and not own.keeps_up
            yield finding(
                catalogue, "warning" if too_slow else "good", "own_choice", lines, name=fittest.title
            )
        better = better_on_request(fittest, open_choice, scores)
        if better and not better.is_present(self._language):
            command = f"arbitre models fetch {self._model(better)}"
            yield finding(catalogue, "good", "better", command, name=better.title)

    def _model(self, engine: Engine) -> str:
        return engine.model_for(self._language)

    def _installed(self) -> list[Engine]:
        return [engine for engine in ENGINES if engine.is_present(self._language)]

    def _fetch(self, engine: Engine) -> bool:
        try:
            return engine.is_present(self._language) or (
                not engine.on_request(self._language)
                and bool(models.ensure(self._model(engine), self._notify))
            )
        except ArbitreError as error:
            self._notify(str(error))
            return False

    def _measure(self, engine: Engine, scores: dict[str, Score]) -> Generator[Finding, None, Score | None]:
        pinned = engine.pinned(self._options)
        settings = self._settings.overridden(
            {"hearing.engine": pinned.engine, "hearing.profile": pinned.profile}
        )
        if score := (yield from self._try(engine.title, settings)):
            scores[self._model(engine)] = score
        return score

    def _try(self, title: str, settings: Settings) -> Generator[Finding, None, Score | None]:
        try:
            score = try_engine(settings)
        except ArbitreError as error:
            yield finding(self._catalogue, "fault", "engine", str(error), name=title)
            return None
        figures = {
            "name": title,
            "clips": score.clips,
            "found": score.found,
            "mistaken": score.mistaken,
            "milliseconds": round(score.seconds * 100) * 10,
            "load": round(score.load * 100),
        }
        scored = self._catalogue.text("doctor.score", **figures)
        if score.keeps_up:
            yield finding(self._catalogue, "good", "engine", score=scored)
        else:
            yield finding(self._catalogue, "warning", "slow_engine", score=scored)
        return score
