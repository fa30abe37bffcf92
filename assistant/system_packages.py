"""Checks for, and installs, what pip cannot. The launcher uses it too, so: standard library only."""

import ctypes
import importlib.util
import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from assistant.languages.messages import say


@dataclass(frozen=True)
class Need:
    name: str
    present: Callable[[], bool]
    packages: dict[str, str]  # By package manager. Where a manager is not listed, there is nothing to add.


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _on_path(*programs: str) -> bool:
    return all(map(shutil.which, programs))


def _has_pulseaudio() -> bool:
    plug_ins = [*Path("/usr").glob("lib*/alsa-lib"), *Path("/usr/lib").glob("*/alsa-lib")]
    bridged = any((folder / "libasound_module_pcm_pulse.so").exists() for folder in plug_ins)
    return bridged and _on_path("pulseaudio", "pactl", "pacat")


_LINUX_MANAGERS = {
    # PulseAudio would otherwise push PipeWire out, and with it a desktop that depends on it.
    "apt-get": "apt-get install -y --no-remove --no-install-recommends",
    "dnf": "dnf install",
    "pacman": "pacman -S --needed",
    "zypper": "zypper install",
}
_OTHER_MANAGERS = {"darwin": "brew", "win32": "winget"}
_VISUAL_CPP = ("msvcp140.dll", "msvcp140_1.dll", "vcruntime140_1.dll")
# The launcher hands over to the command, which must not ask the same question again.
_GIVEN_UP = "_ARBITRE_MISSING"

PORTAUDIO = Need(
    "PortAudio",
    lambda: sys.platform != "linux" or _loads("libportaudio.so.2"),  # Elsewhere it is in a wheel.
    {"apt-get": "libportaudio2", "dnf": "portaudio", "pacman": "portaudio", "zypper": "libportaudio2"},
)
ESPEAK = Need(
    "espeak-ng",
    lambda: _on_path("espeak-ng"),
    {**dict.fromkeys([*_LINUX_MANAGERS, "brew"], "espeak-ng"), "winget": "eSpeak-NG.eSpeak-NG"},
)
VENV = Need(
    "python-venv",
    lambda: importlib.util.find_spec("ensurepip") is not None,
    {"apt-get": f"python{sys.version_info.major}.{sys.version_info.minor}-venv"},
)
_LIBATOMIC = Need(
    "libatomic",
    lambda: sys.platform != "linux" or os.uname().machine == "x86_64" or _loads("libatomic.so.1"),
    {"apt-get": "libatomic1", "dnf": "libatomic", "zypper": "libatomic1"},
)
_PULSEAUDIO = Need(
    "PulseAudio",
    _has_pulseaudio,
    {
        "apt-get": "pulseaudio pulseaudio-utils libasound2-plugins",
        "dnf": "pulseaudio pulseaudio-utils alsa-plugins-pulseaudio",
        "pacman": "pulseaudio pulseaudio-alsa",
        "zypper": "pulseaudio pulseaudio-utils alsa-plugins-pulse",
    },
)
PIPEWIRE = Need(
    "PipeWire",
    lambda: _on_path("pipewire", "pipewire-pulse", "wireplumber", "dbus-daemon"),
    {"apt-get": "pipewire pipewire-pulse wireplumber dbus-daemon"},
)
_CHROMIUM = Need(
    "Chromium",
    lambda: _on_path("chromium"),
    dict.fromkeys(_LINUX_MANAGERS, "chromium"),
)
_PLAYWRIGHT = Need("libatomic", lambda: _loads("libatomic.so.1"), _LIBATOMIC.packages)
_STRACE = Need(
    "strace",
    lambda: _on_path("strace"),
    dict.fromkeys(_LINUX_MANAGERS, "strace"),
)

TO_PLAY = (PORTAUDIO, ESPEAK, _LIBATOMIC)
TO_TEST = (*TO_PLAY, _PULSEAUDIO, _CHROMIUM, _PLAYWRIGHT, _STRACE)


def check_machine() -> None:
    """Refuse a system for which the speech libraries are not published, since pip would not say why."""
    # A 32-bit system often runs on a 64-bit kernel, and an x64 Python on ARM: only Python's own build tells.
    if sys.maxsize < 2**32:
        raise say.error("install.linux_32_bit" if sys.platform == "linux" else "install.python_32_bit")
    if sysconfig.get_platform() == "win-arm64":
        raise say.error("install.windows_on_arm")
    if platform.system() == "Darwin" and platform.machine() == "x86_64":
        raise say.error("install.intel_mac")
    if platform.system() == "Windows" and not all(map(_loads, _VISUAL_CPP)):
        raise say.error("install.no_visual_cpp")


def ensure(needs: Sequence[Need]) -> bool:
    """Install what is missing on Debian, asking first unless root; elsewhere say how. True if done."""
    missing = _missing(needs)
    if not missing:
        return True
    names = ", ".join(need.name for need in missing)
    if os.environ.get(_GIVEN_UP) == names:
        return False
    _tell(say("install.needs", names=names))
    if _manager() == "apt-get" and (_is_root() or _consents(_command(missing))):
        _install(missing)
        missing = _missing(missing)
    if missing:
        _tell(advice(missing))
        os.environ[_GIVEN_UP] = ", ".join(need.name for need in missing)
    return not missing


def advice(needs: Sequence[Need]) -> str:
    if _packages(needs):
        return say("install.run_this", command=shlex.join(_command(needs)))
    return say("install.by_hand", names=", ".join(need.name for need in needs))


def _missing(needs: Sequence[Need]) -> list[Need]:
    manager = _manager()
    return [need for need in needs if (manager is None or manager in need.packages) and not need.present()]


def _manager() -> str | None:
    return _OTHER_MANAGERS.get(sys.platform) or next(filter(shutil.which, _LINUX_MANAGERS), None)


def _packages(needs: Sequence[Need]) -> list[str]:
    return [package for need in needs for package in need.packages.get(_manager() or "", "").split()]


def _command(needs: Sequence[Need]) -> list[str]:
    manager = _manager() or ""
    if manager in _LINUX_MANAGERS:
        return [*_as_root(), *_LINUX_MANAGERS[manager].split(), *_packages(needs)]
    return [manager, "install", *_packages(needs)]


def _is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _as_root() -> list[str]:
    return [] if _is_root() else ["sudo"]


def _consents(command: list[str]) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and _on_path("sudo")):
        return False
    _tell(say("install.consent", command=shlex.join(command)))
    return sys.stdin.readline().lower().replace(" ", "") in ("\n", "y\n", "yes\n", "o\n", "oui\n")


def _install(needs: Sequence[Need]) -> None:
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    # A new machine has no package lists. Standard output is kept for the command's own results.
    for command in ([*_as_root(), "apt-get", "update", "-qq"], _command(needs)):
        subprocess.run(command, stdin=subprocess.DEVNULL, stdout=2, env=environment, check=False)


def _tell(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
