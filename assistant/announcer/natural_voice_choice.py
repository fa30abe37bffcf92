"""Whether this machine speaks with Kokoro, and how its model and its worker come."""

import math
import os
import platform
import sys
import threading
from collections.abc import Callable
from contextlib import closing

from assistant import paths
from assistant.announcer.catalogue import Catalogue
from assistant.announcer.clip_store import ClipStore
from assistant.announcer.natural_voice import NaturalVoice
from assistant.child_process import ChildProcess, Parent
from assistant.languages.language import LEXICONS, Language
from assistant.settings import Settings
from assistant.store import models
from assistant.store.manifest import model_named

_MODEL = "kokoro"
_LEAST_MEMORY = 3.5e9
_MOST_THREADS = 4
_POLL_SECONDS = 0.5


def open_natural_voice(
    language: Language, notify: Callable[[str], None], settings: Settings
) -> NaturalVoice | None:
    """Returns at once. None if the settings, or the machine, are for another voice."""
    choice, speed, light = (
        settings.voice.synthesiser,
        settings.voice.rate,
        settings.hearing.profile == "light",
    )
    if choice != "kokoro" and (choice != "auto" or light or not _suits_this_machine()):
        return None
    catalogue = Catalogue(language)

    def start_worker(closed: threading.Event) -> ChildProcess | None:
        if not (models.is_present(_MODEL) or _fetched(closed, catalogue, notify, choice == "kokoro")):
            return None
        # Half of the cores are left to hearing.
        threads = min(_MOST_THREADS, max(1, (os.cpu_count() or 1) // 2))
        return ChildProcess("Kokoro", _serve, language, threads, quiet=True, background=True)

    weights = model_named(_MODEL).files[0].sha256
    store = ClipStore(paths.home() / "speech", f"{weights} {LEXICONS[language].kokoro_voice}")
    return NaturalVoice(start_worker, store, catalogue, notify, math.inf if choice == "kokoro" else 1 / speed)


def _suits_this_machine() -> bool:
    """A first guess, which spares a small machine the download. The voice then measures its own speed."""
    from assistant.store import background

    if not background.allowed():
        return False
    if not models.is_present(_MODEL) and background.remembered_answer(_MODEL) is False:
        return False
    if sys.platform == "linux":
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
        if memory < _LEAST_MEMORY or platform.machine().startswith(("aarch64", "arm")):
            return False
    return (os.cpu_count() or 1) > 1


def _fetched(
    closed: threading.Event, catalogue: Catalogue, notify: Callable[[str], None], asked_for: bool
) -> bool:
    """A machine with no network hears nothing of it, unless the voice was `asked_for` by name."""
    from assistant.store.background import BackgroundFetch

    announced = False
    with closing(BackgroundFetch(_MODEL)) as fetch:
        while (progress := fetch.poll()).stage not in ("ready", "failed"):
            if progress.share and not announced:
                announced = True
                notify(catalogue.text("voice.fetching", megabytes=model_named(_MODEL).megabytes))
            if closed.wait(_POLL_SECONDS):
                return False
    if progress.error and (announced or asked_for):
        notify(f"{catalogue.text('voice.no_kokoro')} {progress.error}")
    return progress.stage == "ready"


def _serve(parent: Parent, language: Language, threads: int) -> None:
    from assistant.announcer import kokoro  # Only the worker loads its libraries.

    kokoro.serve(parent, language, threads)
