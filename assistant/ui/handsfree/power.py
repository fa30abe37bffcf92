"""Turns the machine off."""

import shutil
import subprocess

_POWER_OFF = ("systemctl", "--no-ask-password", "poweroff")
_PATIENCE_SECONDS = 30


def can_power_off() -> bool:
    return shutil.which(_POWER_OFF[0]) is not None


def power_off() -> bool:
    """False if it was refused. A user who is not logged in may only do it through sudo, if at all."""
    for command in (_POWER_OFF, ("sudo", "--non-interactive", "systemctl", "poweroff")):
        try:
            subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE_SECONDS, check=True
            )
        except (OSError, subprocess.SubprocessError):
            continue
        return True
    return False
