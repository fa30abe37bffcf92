"""Checks the models, compares the engines, and saves the choice."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from pathlib import Path

from assistant.announcer.catalogue import Catalogue
from assistant.doctor.engines import Candidate, best, candidates, keeps_up
from assistant.doctor.findings import Finding, finding
from assistant.doctor.trial import Score, try_engine
from assistant.errors import ArbitreError
from assistant.settings import Settings, own_choices, save_settings
from assistant.store import models
from assistant.store.manifest import known_models

BOARD_NAME = Path("/proc/device-tree/model")


def is_raspberry_pi() -> bool:
    with suppress(OSError):
        return BOARD_NAME.read_bytes().startswith(b"Raspberry Pi")
    return False


class HearingChecks:
    """`chosen` holds the settings that the comparison has found best, of those the user left open."""

    def __init__(self, settings: Settings, notify: Callable[[str], None]) -> None:
        self.chosen: dict[str, str] = {}
        self._settings = settings.overridden({"language": settings.spoken_language})
        self._notify = notify
        self._catalogue = Catalogue(settings.spoken_language)
        self._candidates = candidates(settings.spoken_language)

    def check_models(self) -> Iterator[Finding]:
        if not (self._settings.hearing.model_folder or self._installed()):
            yield finding(self._catalogue, "step", "fetching")
            self.fetch()
        intact = []
        for model in known_models():
            try:
                intact += [model.title] * bool(models.installed(model.name))
            except ArbitreError as error:
                yield finding(self._catalogue, "fault", "damaged", str(error), name=model.title)
        if intact:
            yield finding(self._catalogue, "good", "models", names=self._catalogue.join(intact))

    def fetch(self) -> None:
        """As far as can be: an engine with no model is left out of the comparison."""
        for name in dict.fromkeys(name for one in self._suited() for name in one.models):
            try:
                models.ensure(name, self._notify)
            except ArbitreError as error:
                self._notify(str(error))

    def compare(self, save: bool) -> Iterator[Finding]:
        catalogue = self._catalogue
        if self._settings.hearing.model_folder:
            yield from self._try(catalogue.text("doctor.own_model"), self._settings)
            return
        installed, scores = self._installed(), {}
        if installed:
            yield finding(catalogue, "step", "comparing")
        for candidate in installed:
            if score := (
                yield from self._try(candidate.title, self._settings.overridden(candidate.settings))
            ):
                scores[candidate] = score
        if not scores:
            yield finding(catalogue, "fault", "no_engine")
            return
        fittest = best(scores)
        own = own_choices(fittest.settings)
        allowed = {one: score for one, score in scores.items() if one.agrees_with(own)}
        choice = best(allowed) if allowed else None
        if choice:
            self.chosen = {key: value for key, value in choice.settings.items() if key not in own}
        if not keeps_up(scores[fittest]):
            lighter = [one for one in self._candidates if one not in installed and one.profile == "light"]
            advice = f"arbitre models fetch {lighter[-1].models[0]}" if lighter else ""
            yield finding(catalogue, "warning", "none_keeps_up", advice)
        if choice and save and self.chosen:
            yield self._saved(choice, "saved" if choice == fittest else "saved_within")
        elif choice == fittest:
            yield finding(catalogue, "good", "best", name=fittest.title)
        if choice != fittest:
            lines = ", ".join(f'{key} = "{value}"' for key, value in own.items())
            too_slow = choice and keeps_up(scores[fittest]) and not keeps_up(scores[choice])
            yield finding(
                catalogue, "warning" if too_slow else "good", "own_choice", lines, name=fittest.title
            )

    def _installed(self) -> list[Candidate]:
        return [one for one in self._candidates if all(map(models.is_present, one.models))]

    def _suited(self) -> list[Candidate]:
        """Those worth their download on this machine."""
        profile = "light" if is_raspberry_pi() else self._settings.hearing.profile
        return [one for one in self._candidates if one.profile == profile]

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
        if keeps_up(score):
            yield finding(self._catalogue, "good", "engine", score=scored)
        else:
            yield finding(self._catalogue, "warning", "slow_engine", score=scored)
        return score

    def _saved(self, choice: Candidate, wording: str) -> Finding:
        try:
            path = save_settings(self.chosen, measured=True)
        except ArbitreError as error:
            return finding(self._catalogue, "warning", "not_saved", str(error), name=choice.title)
        return finding(self._catalogue, "good", wording, str(path), name=choice.title)
