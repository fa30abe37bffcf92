"""Makes Kokoro prompt, though it renders hardly faster than it speaks, by rendering clauses ahead.

One thread feeds one worker of the lowest priority: first the clause that is being waited for, then what
the game may say next, then the catalogue.
"""

import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, zip_longest
from typing import Any, Protocol

import numpy as np

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.clauses import Repertoire, clauses
from assistant.announcer.clip_store import ClipStore
from assistant.announcer.tempo import at_speed
from assistant.audio.samples import RATE, Samples
from assistant.errors import ArbitreError

_CLAUSES_TO_START = 30
_MOST_AHEAD = 700  # Of the catalogue: both languages' must fit in the store.
_MOST_EXPECTED = 40
_MEMORY_SAMPLES = 240 * RATE  # 15 MB.
_TRIES = 3
_PATIENCE_SECONDS = 4.0
_GLANCE_SECONDS = 0.02
_AFTER_A_SENTENCE = np.zeros(RATE // 8, np.float32)
_NOTHING = np.zeros(0, np.float32)


class Worker(Protocol):
    """A ChildProcess that runs `kokoro.serve`."""

    def send(self, message: object) -> None: ...
    def receive(self) -> Any: ...
    def close(self) -> None: ...


class NaturalVoice:
    """`start_worker` may wait for the model until its event is set, and gives None if there will be none.

    The voice is given up if it costs more than `most_cost` seconds for a second of sound.
    """

    def __init__(
        self,
        start_worker: Callable[[threading.Event], Worker | None],
        store: ClipStore,
        catalogue: Catalogue,
        notify: Callable[[str], None],
        most_cost: float,
    ) -> None:
        self._start_worker = start_worker
        self._store = store
        self._catalogue = catalogue
        self._notify = notify
        self._most_cost = most_cost
        self._repertoire = Repertoire(catalogue)
        self._ahead = deque(self._repertoire.ahead[:_MOST_AHEAD])
        first = self._repertoire.ahead[:_CLAUSES_TO_START]
        # Reading them also keeps them from being the next to go.
        self._to_start = {clause for clause in first if store.read(clause) is None}
        self._expected: deque[str] = deque()
        self._awaited: str | None = None
        self._rendering: str | None = None
        self._memory: OrderedDict[str, Samples] = OrderedDict()
        self._worker: Worker | None = None
        self._affordable = not self._to_start
        self._too_costly = 0
        self._fell_behind = False
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._work, name="natural voice", daemon=True)
        self._thread.start()

    @property
    def ready(self) -> bool:
        """Whether the next line is for this voice. In a game, it comes and goes once at most."""
        return bool(self._worker) and not (self._to_start or self._fell_behind or self._closed.is_set())

    def meet(self, players: Sequence[str]) -> None:
        """A game begins, or somebody joins it."""
        repertoire = Repertoire(self._catalogue, players)
        with self._changed:
            self._repertoire = repertoire
            self._ahead = deque(repertoire.ahead[:_MOST_AHEAD])
            self._changed.notify_all()

    def try_again(self) -> None:
        """Between games, a voice that fell behind gets another chance."""
        self._fell_behind = False

    def expect(self, lines: Iterable[str]) -> None:
        """Any of these may be said next, the likeliest first. They replace those expected before."""
        by_place = chain.from_iterable(zip_longest(*map(clauses, lines)))
        expected = list(dict.fromkeys(filter(None, by_place)))
        with self._changed:
            self._expected = deque(expected[:_MOST_EXPECTED])
            self._changed.notify_all()

    def render(self, clause: str, speed: float, wanted: Callable[[], bool]) -> Samples | None:
        """Blocks while it is still `wanted`. None means that another voice must say it."""
        deadline = time.monotonic() + _PATIENCE_SECONDS * (1 + len(clause) / 80)
        with self._changed:
            if (samples := self._recall(clause)) is None and self.ready:
                self._awaited = clause
                if self._worker and self._rendering not in (None, clause):
                    self._worker.send(None)
                self._changed.notify_all()
                while (samples := self._memory.get(clause)) is None and self.ready and wanted():
                    self._changed.wait(_GLANCE_SECONDS)
                    self._fell_behind = time.monotonic() > deadline
                self._awaited = None
                if self._fell_behind and self._worker:
                    self._worker.close()  # It may have hung.
        if samples is None:
            return None if wanted() else _NOTHING
        pause = _AFTER_A_SENTENCE if clause[-1] in ".!?" else _NOTHING
        return np.concatenate([at_speed(samples, speed), pause])

    def close(self) -> None:
        self._stop()
        self._thread.join()

    def _stop(self) -> None:
        with self._changed:
            self._closed.set()
            self._changed.notify_all()
            if self._worker:
                self._worker.close()

    def _recall(self, clause: str) -> Samples | None:
        if clause in self._memory:
            self._memory.move_to_end(clause)
            return self._memory[clause]
        return self._store.read(clause)

    def _work(self) -> None:
        try:
            for tries_left in reversed(range(_TRIES)):
                try:
                    self._feed(self._start_worker(self._closed))
                    return
                except ArbitreError as error:
                    if self._closed.is_set():
                        return
                    if not tries_left:
                        self._notify(f"{self._catalogue.text('voice.no_kokoro')} {error}")
        finally:
            self._stop()

    def _feed(self, worker: Worker | None) -> None:
        if worker is None:
            return
        try:
            while clause := self._order(worker):
                if answer := worker.receive():
                    self._keep(clause, *answer)
        finally:
            worker.close()

    def _order(self, worker: Worker) -> str | None:
        """Wait for a clause to render, and ask for it. None once closed."""
        with self._changed:
            self._worker, self._rendering = worker, None
            while not self._closed.is_set() and not (clause := self._most_pressing()):
                self._changed.wait()
            if self._closed.is_set():
                return None
            self._rendering = clause
            worker.send(clause)
            return clause

    def _most_pressing(self) -> str | None:
        if self._awaited and self._awaited not in self._memory:
            return self._awaited
        if self._to_start:
            return min(self._to_start)
        for queue in (self._expected, self._ahead):
            while queue and (queue[0] in self._memory or queue[0] in self._store):
                queue.popleft()
            if queue:
                return queue[0]
        return None

    def _keep(self, clause: str, samples: Samples, cost: float) -> None:
        self._affordable |= cost <= self._most_cost
        if not self._affordable:
            self._too_costly += 1
            if self._too_costly == _TRIES:
                self._stop()
            return
        with self._changed:
            self._memory[clause] = samples
            while len(self._memory) > 1 and sum(map(len, self._memory.values())) > _MEMORY_SAMPLES:
                self._memory.popitem(last=False)
            self._to_start.discard(clause)
            self._changed.notify_all()
        # What the game may say next can hold an answer that nobody has found yet.
        if len(samples) and clause in self._repertoire:
            self._store.write(clause, samples)
