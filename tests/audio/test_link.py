"""The watcher, with a sound server that freezes when it is told to."""

import threading
from contextlib import closing
from types import SimpleNamespace

from assistant.audio import link
from assistant.audio.trouble import Trouble


def test_a_stall_is_reported_while_the_frozen_server_is_asked_why(monkeypatch):
    asked, thawed = threading.Event(), threading.Event()
    server = SimpleNamespace(
        wait_for_change=lambda seconds: thawed.wait(0.01),
        default=lambda direction: asked.set() or thawed.wait(60),
        close=lambda: None,
    )
    stream = SimpleNamespace(latency=0.0, active=True, closed=False, close=lambda: None)
    route = SimpleNamespace(
        direction="input", name="", through_server=True, open=lambda *_: stream, check=lambda _: None
    )
    monkeypatch.setattr(link, "SoundServer", lambda: server)
    monkeypatch.setattr(link, "_WAKING_SECONDS", 0)
    monkeypatch.setattr(link, "_SECOND_LOOK_SECONDS", 0)
    with closing(link.Link(route, print, lambda: None)) as watched:
        watched.start(wait=False)
        assert asked.wait(60)
        trouble = watched.trouble
        thawed.set()
    assert trouble is Trouble.SERVER_DOWN
