"""Live recognition: it passes audio to a worker process without ever waiting, and replaces one that fails."""

import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

import numpy as np

from assistant.audio.phones import NO_PHONES, PhoneSound, joined
from assistant.audio.samples import RATE, Samples
from assistant.child_process import ChildProcess
from assistant.errors import ArbitreError
from assistant.hearing.registry import HearingOptions
from assistant.rules.evidence import Phrase, Utterance
from assistant.runtime.recognition import Hearing
from assistant.runtime.worker import Job, Reply, listen
from assistant.store.models import is_present

_LONGEST_BACKLOG = 30 * RATE
_RESTART_SECONDS = 120
# After working this long, an engine's earlier failures are forgiven.
_HEALTHY_SECONDS = 120


class WorkerRecognition:
    """It is off until `start` has loaded the engine. `notify` is called from another thread."""

    def __init__(self, options: HearingOptions, notify: Callable[[str], None], patience: float = 15) -> None:
        self.state = Hearing.OFF
        self.dropped = 0.0
        self.process: ChildProcess | None = None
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
            if self.process:
                self.process.close()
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
                if self._awaited and not self._ready.is_set():
                    self._fault = error
                elif not self._closed:
                    self._notify(error.cause if self._ready.is_set() else str(error))
            if time.monotonic() - began > _HEALTHY_SECONDS:
                failures = 0
            remedies = self._remedies()
            if not self._ready.is_set() or failures == len(remedies):
                break
            # What is said meanwhile waits, and is heard late.
            self.state, self._flushing = Hearing.RESTARTING, False
            options, failures = remedies[failures], failures + 1
        with self._changed:
            self.state, self._flushing = Hearing.OFF, False
            self._jobs.clear()
        self._ready.set()

    def _remedies(self) -> list[HearingOptions]:
        """The same engine twice, its lightest form, then the other one if it needs no download."""
        light = replace(self._options, profile="light")
        remedies = [self._options, self._options, light]
        if light.engine == "vosk" and is_present("whisper-tiny"):
            remedies.append(replace(light, engine="whisper", model_folder=None))
        elif light.engine == "whisper" and is_present(f"vosk-{light.language}"):
            remedies.append(replace(light, engine="vosk", model_folder=None))
        return remedies

    def _work(self, options: HearingOptions) -> None:
        with self._changed:
            if self._closed:
                return
            self.process = process = ChildProcess("The speech engine", listen, options)
        with closing(process):
            first_start = not self._ready.is_set()
            opened = self._reply(process, None if first_start else _RESTART_SECONDS)
            if first_start:
                # With `auto`, a restart would otherwise try again to fetch the model that could not be had.
                self._options = replace(options, engine=opened.engine)
            self.state = Hearing.LISTENING
            self._ready.set()
            while job := self._next_job():
                self._do(job, process)

    def _do(self, job: Job, process: ChildProcess) -> None:
        process.send(job)
        try:
            reply = self._reply(process, self.patience + len(job.samples) / RATE)
        except ArbitreError:
            # It is not tried again, since it may be what brought the engine down.
            self.dropped += len(job.samples) / RATE
            raise
        with self._changed:
            self._heard += reply.utterances
            self._flushing = False
            self.state = Hearing.BEHIND if reply.shedding else Hearing.LISTENING

    def _next_job(self) -> Job | None:
        """All that is waiting, as one job. It stops at a flush."""
        with self._changed:
            self._changed.wait_for(lambda: self._jobs or self._closed)
            if self._closed:
                return None
            taken = [self._jobs.popleft()]
            while self._jobs and not taken[-1].flush:
                taken.append(self._jobs.popleft())
            self._flushing = taken[-1].flush
        samples, phones = joined([(job.samples, job.phones) for job in taken])
        return replace(taken[-1], first=taken[0].first, samples=samples, phones=phones)

    def _reply(self, process: ChildProcess, seconds: float | None) -> Reply:
        while True:
            reply: Reply = process.receive(seconds)
            if reply.notice:
                self._notify(reply.notice)
            elif reply.early:
                with self._changed:
                    self._heard += reply.utterances
            else:
                return reply
