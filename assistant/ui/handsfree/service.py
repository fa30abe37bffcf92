"""The systemd user unit that starts hands-free play at boot.

A user unit, because the sound server runs per user; with lingering, so that nobody has to log in.
"""

import getpass
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from assistant import paths
from assistant.languages.messages import say
from assistant.writing import explained, write_whole

UNIT = "arbitre.service"

_PATIENCE_SECONDS = 60
_LINGERED = "# Lingering was turned on for this unit, and goes with it."


@dataclass(frozen=True)
class Status:
    """`state` is systemd's word, such as "active" or "failed"."""

    installed: bool
    enabled: bool
    lingering: bool
    state: str
    restarts: int


def unit_file() -> Path:
    folder = os.environ.get("XDG_CONFIG_HOME")
    return (Path(folder) if folder else Path.home() / ".config") / "systemd" / "user" / UNIT


def unit_text(turned_lingering_on: bool = False) -> str:
    """The service uses the same Python, settings and models as the command that installs it."""
    folders = {"ARBITRE_HOME": paths.home(), "ARBITRE_MODELS": paths.models()}
    lines = [
        "# Written by `arbitre service install`. To change it: systemctl --user edit arbitre",
        *[_LINGERED] * turned_lingering_on,
        "[Unit]",
        "Description=Arbitre, the voice referee",
        "After=pipewire-pulse.service wireplumber.service pulseaudio.service",
        "# With no screen, nobody could restart it once systemd had given up.",
        "StartLimitIntervalSec=0",
        "",
        "[Service]",
        f"ExecStart={_quoted(sys.executable)} -P -m assistant handsfree",
        *(f"Environment={_quoted(f'{name}={folder.absolute()}')}" for name, folder in folders.items()),
        "Restart=always",
        "RestartSec=5",
        "# Only the referee is told to stop: it then closes its engine and its voice itself.",
        "KillMode=mixed",
        "TimeoutStopSec=15",
        "RuntimeDirectory=arbitre",
        "RuntimeDirectoryPreserve=restart",
        "",
        "[Install]",
        "WantedBy=default.target",
    ]
    return "\n".join(lines) + "\n"


def install(force: bool = False) -> None:
    """Write the unit, start it now, and have it start at boot. Doing it again brings it up to date."""
    path = unit_file()
    if not force:
        _refuse_foreign_unit()
    _systemctl("show-environment")
    lingered = _is_lingering()
    text = unit_text(turned_lingering_on=not lingered or _turned_lingering_on())
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, os.fsencode(text))
    _systemctl("daemon-reload")
    _systemctl("enable", UNIT)
    _systemctl("restart", UNIT)
    if not lingered and _run("loginctl", "--no-ask-password", "enable-linger", _user()).returncode:
        raise say.error("service.no_lingering", user=_user())


def uninstall(force: bool = False) -> bool:
    """Returns whether there was anything to remove. Games, settings and models stay."""
    path = unit_file()
    if not path.exists():
        return False
    if not force:
        _refuse_foreign_unit()
    ours = _turned_lingering_on()
    _systemctl("disable", "--now", UNIT)
    try:
        path.unlink()
    except OSError as error:
        raise say.error("files.cannot_remove", path=path, reason=error) from None
    _systemctl("daemon-reload")
    if ours:
        _run("loginctl", "--no-ask-password", "disable-linger", _user())
    return True


def status() -> Status:
    if not unit_file().exists():
        return Status(installed=False, enabled=False, lingering=False, state="inactive", restarts=0)
    shown = _systemctl("show", UNIT, "--property=ActiveState,SubState,UnitFileState,NRestarts")
    fields = dict(line.partition("=")[::2] for line in shown.splitlines())
    restarts = fields.get("NRestarts", "")
    return Status(
        installed=True,
        enabled=fields.get("UnitFileState") == "enabled",
        lingering=_is_lingering(),
        state="restarting"
        if fields.get("SubState") == "auto-restart"
        else fields.get("ActiveState", "unknown"),
        restarts=int(restarts) if restarts.isdecimal() else 0,
    )


def _refuse_foreign_unit() -> None:
    """A unit is ours if it differs from the one that we would write only by its paths and its lingering."""
    path = unit_file()
    with explained(path):
        if not path.exists() or _outline(os.fsdecode(path.read_bytes())) == _outline(unit_text()):
            return
    raise say.error("service.foreign", path=path)


def _outline(unit: str) -> str:
    return re.sub(r'"(\\.|[^"\\])*"', "", unit.replace(f"{_LINGERED}\n", ""))


def _quoted(text: str) -> str:
    """systemd reads quotes, backslashes and per cent signs, and a line break would start a new setting."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return '"' + "".join(f"\\x{ord(one):02x}" if one < " " else one for one in escaped) + '"'


def _turned_lingering_on() -> bool:
    with suppress(OSError):
        return _LINGERED in unit_file().read_text(encoding="utf-8", errors="replace")
    return False


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return str(os.getuid())


def _is_lingering() -> bool:
    return _run("loginctl", "show-user", _user(), "--property=Linger").stdout.strip() == "Linger=yes"


def _systemctl(*arguments: str) -> str:
    result = _run("systemctl", "--user", *arguments)
    if result.returncode:
        why = " ".join(result.stderr.split()).rstrip(".") or say("process.status", status=result.returncode)
        raise say.error(
            "service.no_manager" if "bus" in why else "service.failed", verb=arguments[0], reason=why
        )
    return result.stdout


def _run(*command: str) -> "subprocess.CompletedProcess[str]":
    if not shutil.which(command[0]):
        raise say.error("service.no_systemd", program=command[0])
    try:
        return subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise say.error("service.no_answer", program=command[0], reason=error) from None
