"""The arbitre command."""

import io
import os
import sys
import traceback
from typing import Any, NoReturn

from assistant.errors import ArbitreError
from assistant.languages.messages import say, set_host_language, translated
from assistant.languages.system_language import language_in, system_language
from assistant.runtime.fault_file import keep_fault

_WRONG_USAGE = 2


def main() -> None:
    _fill_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        from assistant.cli.app import app
        from assistant.settings import language_set

        # A system that names no language gets English, as it does from every other program.
        set_host_language(language_in(sys.argv) or language_set() or system_language(if_unset="en"))
        sys.exit(app(prog_name="arbitre", standalone_mode=False) or 0)
    except ArbitreError as error:
        _fail(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # Python would otherwise complain as it flushes, at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        # Typer does not export the class of a wrong usage.
        if getattr(error, "exit_code", None) == _WRONG_USAGE:
            _fail(_wrong_usage(error), _WRONG_USAGE)
        _fail(_unexpected(error))


def _fail(message: str, status: int = 1) -> NoReturn:
    from assistant.cli.options import notify

    notify(f"arbitre: {message}")
    sys.exit(status)


def _fill_closed_streams() -> None:
    """Otherwise the next file opened, such as the saved game, would be taken for a standard stream."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


def _wrong_usage(error: Any) -> str:
    command = error.ctx.command_path if error.ctx else "arbitre"
    return f"{translated(error.format_message())}\n{say('cli.see_help', command=command)}"


def _unexpected(error: Exception) -> str:
    message = say("cli.unexpected", fault=f"{type(error).__name__}: {error}")
    report = keep_fault(traceback.format_exc())
    return f"{message} {say('cli.attach', report=report)}" if report else message
