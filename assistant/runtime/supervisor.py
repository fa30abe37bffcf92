"""Live recognition: it passes audio to a worker process without ever waiting.

It replaces a worker that fails, and changes engine without a break. Either way, the new worker is given the
last seconds of sound again, so that an answer which was being said is not lost.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from assistant.audio.phones import NO_PHONES, PhoneSound, joined
from assistant.audio.samples import RATE, Samples
from assistant.child_process import ChildError, ChildProcess
from assistant.errors import ArbitreError
from assistant.hearing.registry import Engine, HearingOptions, smaller_than
from assistant.languages.messages import say
from assistant.rules.evidence import Phrase, Utterance
from assistant.runtime.fault_file import keep_fault
from assistant.runtime.recognition import Hearing
from assistant.runtime.worker import Job, Reply, listen

_LONGEST_BACKLOG = 30 * RATE
_RESTART_SECONDS = 120
# After working this long, an engine's earlier failures are forgiven.
_HEALTHY_SECONDS = 120
_RESTARTS = 2
_OVERLAP = 4 * RATE
_SAME_END = 0.3
# An engine gives way once this many late rulings, within a minute, have taken this long together.
_LATE_SECONDS, _LATE_JOBS, _LATE_IN_ALL = 1.5, 3, 10.0


@dataclass
class _Successor:
    """A worker that loads beside the one in use. An `urgent` one does not wait for the turn to end."""

    engine: Engine
    process: ChildProcess
    urgent: bool
    loaded: bool = False


class WorkerRecognition:
    """It is off until `start` has loaded the engine. `notify` is called from another thread.

    `engine` is the one in use. Whoever runs the game says when it `may_switch` to a better one.
    """

    def __init__(self, options: HearingOptions, notify: Callable[[str], None], patience: float = 15) -> None:
        self.state = Hearing.OFF
        self.dropped = 0.0
        self.process: ChildProcess | None = None
        self.engine: Engine | None = None
        self.may_switch = True
        self._next: _Successor | None = None
        self._tried: set[Engine] = set()
        self._recent: deque[Job] = deque()  # The last jobs given to a worker, the one in hand included.
        self._late: list[tuple[float, float]] = []
        self._heard_until = self._repeated_until = 0.0
        self._options = options
        self._notify = notify
        self.patience = patience
        self._changed = threading.Condition()
        self._jobs: deque[Job] = deque()
        self._heard: list[Utterance] = []
        self._count = 0
        self._flushing = False
        self._closed = False
        self._ready = threading.Event()
        self._fault: ArbitreError | None = None
        self._wanted = self._awaited = False
        self._thread = threading.Thread(target=self._supervise, name="recognition", daemon=True)
        self._thread.start()

    def start(self, awaited: bool = False) -> None:
        """Any thread may call it, and again. Unless it is `awaited` with `started`, a failure is a notice."""
        with self._changed:
            self._wanted, self._awaited = True, self._awaited or awaited
            self._changed.notify()

    def started(self) -> bool:
        """Raises what kept the engine from starting. A first start may fetch a model, so it has no limit."""
        started = self._ready.is_set()
        if started and self._fault:
            raise self._fault
        return started

    def switch_to(self, engine: Engine, urgent: bool = False) -> None:
        """If it cannot be loaded, there is a notice, and the present engine carries on."""
        with self._changed:
            if not (self._next or self._closed):
                self._next = _Successor(engine, _spawn(engine.pinned(self._options)), urgent)

    @property
    def settled(self) -> bool:
        with self._changed:
            return not self._flushing and not any(job.flush for job in self._jobs)

    def hear(self, samples: Samples, phrases: tuple[Phrase, ...], phones: PhoneSound = NO_PHONES) -> None:
        self._queue(Job(self._count, samples, phrases, phones=phones))
        self._count += len(samples)

    def flush(self, phrases: tuple[Phrase, ...]) -> None:
        self._queue(Job(self._count, np.zeros(0, np.float32), phrases, flush=True))

    def collect(self) -> list[Utterance]:
        with self._changed:
            heard, self._heard = self._heard, []
        return heard

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for process in filter(None, (self.process, self._next.process if self._next else None)):
                process.close()
            self._changed.notify()
        self._thread.join()

    def _queue(self, job: Job) -> None:
        with self._changed:
            if self.state != Hearing.OFF:
                self._jobs.append(job)
                while job.first - self._jobs[0].first > _LONGEST_BACKLOG:
                    self.dropped += len(self._jobs.popleft().samples) / RATE
                self._changed.notify()

    def _supervise(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._wanted or self._closed)
        options, failures = self._options, 0
        while not self._closed:
            began = time.monotonic()
            try:
                self._work(options)
            except ArbitreError as error:
                if isinstance(error, ChildError) and error.trace:
                    keep_fault(error.trace)
                if self._awaited and not self._ready.is_set():
                    self._fault = error
                elif not self._closed:
                    self._notify(error.cause if self._ready.is_set() else str(error))
            if self.process:
                self.process.close()
            failures = 1 + (failures if time.monotonic() - began < _HEALTHY_SECONDS else 0)
            if not self.engine or not (remedy := self._remedy(self.engine, failures)):
                break
            # What is said meanwhile waits, and is heard late.
            options, self.state = remedy, Hearing.RESTARTING
        with self._changed:
            self.state, self._flushing = Hearing.OFF, False
            self._jobs.clear()
        self._ready.set()

    def _remedy(self, engine: Engine, failures: int) -> HearingOptions | None:
        """The same engine twice, then each smaller one that needs no download."""
        if failures <= _RESTARTS:
            return self._options if self._options.model_folder else engine.pinned(self._options)
        smaller = self._untried(engine, lambda one: one.is_present(self._options.language))
        return smaller.pinned(self._options) if smaller else None

    def _untried(self, engine: Engine, suits: Callable[[Engine], bool]) -> Engine | None:
        smaller = next((one for one in smaller_than(engine) if one not in self._tried and suits(one)), None)
        if smaller:
            self._tried.add(smaller)
        return smaller

    def _work(self, options: HearingOptions) -> None:
        with self._changed:
            if self._closed:
                return
            self.process = _spawn(options)
        self.engine = self._reply(_RESTART_SECONDS if self._ready.is_set() else None).engine
        self.state = Hearing.LISTENING
        self._ready.set()
        self._repeat_recent()
        while job := self._next_job():
            began = time.monotonic()
            self._do(job)
            self._give_way_if_slow(time.monotonic() - began)
            self._hand_over_if_due()

    def _do(self, job: Job) -> None:
        assert self.process
        self.process.send(job)
        reply = self._reply(self.patience + len(job.samples) / RATE)
        self.state, self._flushing = Hearing.BEHIND if reply.shedding else Hearing.LISTENING, False

    def _repeat_recent(self) -> None:
        """For a new worker. What the last one had reported is not reported again."""
        if not self._recent:
            return
        self._repeated_until = self._heard_until + _SAME_END
        job = replace(_merged(self._recent), flush=self._flushing, repeated=True)
        try:
            self._do(job)
        except ArbitreError:
            # It is not tried a third time, since it may be what brings the engine down.
            self.dropped += len(job.samples) / RATE
            self._recent.clear()
            self._flushing = False
            raise

    def _give_way_if_slow(self, seconds: float) -> None:
        options, now = self._options, time.monotonic()
        if seconds < _LATE_SECONDS or options.engine != "auto" or options.model_folder or self._next:
            return
        self._late = [*((at, took) for at, took in self._late if now - at < 60), (now, seconds)]
        lateness = sum(took for _, took in self._late)
        if self.engine and len(self._late) >= _LATE_JOBS and lateness > _LATE_IN_ALL:
            self._late.clear()
            smaller = self._untried(
                self.engine, lambda one: one.benchmarked or one.is_present(options.language)
            )
            if smaller:
                self.switch_to(smaller, urgent=True)

    def _hand_over_if_due(self) -> None:
        if not (successor := self._next):
            return
        try:
            while not successor.loaded and successor.process.has_news:
                reply: Reply = successor.process.receive()
                successor.loaded = reply.engine is not None
                if reply.notice:
                    self._notify(reply.notice)
        except ArbitreError as error:
            self._next = None
            successor.process.close()
            if not self._closed:
                self._notify(str(error))
        if successor.loaded and (successor.urgent or self.may_switch):
            with self._changed:
                assert self.process
                self.process.close()
                self.process, self.engine, self._next = successor.process, successor.engine, None
            self._late.clear()
            self._repeat_recent()

    def _next_job(self) -> Job | None:
        """All that is waiting, as one job. It stops at a flush, and where the loudspeaker starts or stops."""
        with self._changed:
            self._changed.wait_for(lambda: self._jobs or self._closed)
            if self._closed:
                return None
            taken = [self._jobs.popleft()]
            loudspeaker = taken[0].phones.loudspeaker
            while self._jobs and not taken[-1].flush and self._jobs[0].phones.loudspeaker == loudspeaker:
                taken.append(self._jobs.popleft())
            self._flushing = taken[-1].flush
        job, recent = _merged(taken), self._recent
        if recent and recent[-1].end != job.first:
            recent.clear()
        recent.append(job)
        while job.first - recent[0].end > _OVERLAP:
            recent.popleft()
        return job

    def _reply(self, seconds: float | None) -> Reply:
        assert self.process
        while True:
            reply: Reply = self.process.receive(seconds)
            with self._changed:
                self._heard += (one for one in reply.utterances if one.end > self._repeated_until)
            ends = (one.end for one in reply.utterances if not one.unfinished)
            self._heard_until = max([self._heard_until, *ends])
            if reply.notice:
                self._notify(reply.notice)
            elif not reply.early:
                return reply


def _merged(jobs: Sequence[Job]) -> Job:
    samples, phones = joined([(job.samples, job.phones) for job in jobs])
    return replace(jobs[-1], first=jobs[0].first, samples=samples, phones=phones)


def _spawn(options: HearingOptions) -> ChildProcess:
    return ChildProcess(say("process.engine"), listen, options)
