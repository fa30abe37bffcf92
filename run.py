#!/usr/bin/env python3
"""Installs Arbitre in .venv, with what it needs from the system, and runs it.

python3 run.py [arguments]        the same as: arbitre [arguments]
python3 run.py test [arguments]   the tests; the arguments are pytest's

`test --with parakeet --with pipewire` adds the tests that need those, and installs them first.
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036 (an older Python must get this far)
    sys.exit(
        "Arbitre needs Python 3.11 or later. Get it from https://www.python.org/downloads/\n"
        "Arbitre demande Python 3.11 ou plus récent. Vous le trouverez à la même adresse."
    )

import contextlib
import hashlib
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from assistant import system_packages
from assistant.errors import ArbitreError
from assistant.languages.messages import say, set_host_language
from assistant.languages.system_language import language_in, system_language

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
MARKER = VENV / "arbitre-installed"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")
TEST_MODELS = ("whisper-tiny", "whisper-base", "voice-encoder", "piper-en", "kokoro")


def main(arguments: list[str]) -> int:
    if not MARKER.exists():
        system_packages.check_machine()
    if arguments[:1] != ["test"]:
        install(".")
        system_packages.ensure(system_packages.TO_PLAY)  # Without them, keys and captions still work.
        return hand_over([str(PROGRAMS / "arbitre"), *arguments])
    asked = set(re.findall(r"--with[ =](\w+)", " ".join(arguments)))
    needs = [*system_packages.TO_TEST, *[system_packages.PIPEWIRE] * ("pipewire" in asked)]
    system_packages.ensure(needs)  # Without them, the tests that need them fail.
    install(".[test]")
    os.chdir(ROOT)
    # Here, a download shows its progress and uses up no test's time. If it fails, other tests can still run.
    models = [*TEST_MODELS, *asked & {"parakeet"}]
    subprocess.run([str(PROGRAMS / "arbitre"), "models", "fetch", *models], stdout=2, check=False)
    return hand_over([str(PYTHON), "-m", "pytest", *arguments[1:]])


def install(target: str) -> None:
    """Each step is marked only once it is done, so that an interrupted one is taken again."""
    fingerprint = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()

    def installed() -> bool:
        enough = (f"{fingerprint} {target}", f"{fingerprint} .[test]")
        return PYTHON.exists() and MARKER.exists() and MARKER.read_text() in enough

    if installed():
        return
    with one_at_a_time():
        if installed():
            return
        MARKER.unlink(missing_ok=True)
        if not has_pip():
            make_venv()
        print(say("install.installing", venv=VENV), file=sys.stderr)
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        pip += ["--use-pep517"]  # Or Debian's pip prints warnings about two dependencies.
        if subprocess.run([*pip, "--editable", target], cwd=ROOT, stdout=2, check=False).returncode:
            raise say.error("install.failed")
        MARKER.write_text(f"{fingerprint} {target}")


def has_pip() -> bool:
    command = [str(PYTHON), "-m", "pip", "--version"]
    return PYTHON.exists() and subprocess.run(command, capture_output=True, check=False).returncode == 0


def make_venv() -> None:
    if not system_packages.ensure([system_packages.VENV]):
        raise say.error("install.no_venv")
    shutil.rmtree(VENV, ignore_errors=True)
    if subprocess.run([sys.executable, "-m", "venv", str(VENV)], stdout=2, check=False).returncode:
        raise say.error("install.venv_failed", venv=VENV)


@contextlib.contextmanager
def one_at_a_time() -> Iterator[None]:
    """Two launchers started together would install over each other."""
    with Path(__file__).open("rb") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def hand_over(command: list[str]) -> int:
    if sys.platform == "win32":  # There, exec returns to the shell while the program still runs.
        return subprocess.run(command, check=False).returncode
    os.execv(command[0], command)


if __name__ == "__main__":
    set_host_language(language_in(sys.argv) or system_language(if_unset="en"))
    try:
        sys.exit(main(sys.argv[1:]))
    except ArbitreError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(say("install.os_error", reason=str(error), root=ROOT, venv=VENV))
    except KeyboardInterrupt:
        sys.exit("\n" + say("install.interrupted"))
