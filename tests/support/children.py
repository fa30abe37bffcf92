"""What a child process can be told to do. It finds them by name, so they cannot live in a test's file."""

import os
import signal
import threading

from assistant.errors import ArbitreError


def echo(parent):
    print("Native code prints too.", flush=True)
    while True:
        parent.send(parent.receive())


def crash(parent, *_):
    os.kill(os.getpid(), signal.SIGKILL)


def hang(parent, *_):
    threading.Event().wait()


def fail(parent, *_):
    return 1 / 0


def refuse(parent, *_):
    raise ArbitreError("No model.", "Fetch it.")


def fail_at_the_first_job(parent, options):
    from assistant.hearing.registry import choices
    from assistant.runtime.worker import Reply

    parent.send(Reply(engine=choices(options)[0]))
    fail(parent.receive())


def hear_nothing(parent, options):
    from assistant.hearing.registry import choices
    from assistant.runtime.worker import Reply

    parent.send(Reply(engine=choices(options)[0]))
    while parent.receive():
        parent.send(Reply())
