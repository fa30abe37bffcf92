"""The arbitre command."""

import io
import os
import sys
import traceback
from typing import NoReturn

from assistant.errors import ArbitreError
from assistant.runtime.fault_file import keep_fault


def main() -> None:
    _fill_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        from assistant.cli.app import app

        app(prog_name="arbitre")
    except ArbitreError as error:
        _fail(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Python would otherwise complain as it flushes, at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        _fail(f"An unexpected fault stopped it ({type(error).__name__}: {error}). {_remedy()}")


def _fail(message: str) -> NoReturn:
    from assistant.cli.options import harmless

    sys.exit(harmless(f"arbitre: {message}"))


def _fill_closed_streams() -> None:
    """Otherwise the next file opened, such as the saved game, would be taken for a standard stream."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


def _remedy() -> str:
    remedy = "`arbitre resume` carries on with a game that was under way."
    report = keep_fault(traceback.format_exc())
    return f"{remedy} To report the fault, attach {report}." if report else remedy
