"""The launcher on a tiny project of its own, and the system packages on an imitation of Debian."""

import io
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from assistant import system_packages
from assistant.errors import ArbitreError
from assistant.system_packages import Need

ROOT = Path(__file__).parent.parent

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are shell scripts"),
]

BACKEND = """
import shutil
from pathlib import Path

def build_editable(wheel_directory, *_, **__):
    if Path("offline").exists():
        raise SystemExit("no network")
    return Path(shutil.copy("tiny-1-py3-none-any.whl", wheel_directory)).name
"""
WHEEL = {
    "tiny.py": "import sys\ndef main():\n    print(sys.argv[1:])\n    return 7\n",
    "tiny-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n",
    "tiny-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "tiny-1.dist-info/entry_points.txt": "[console_scripts]\narbitre = tiny:main\n",
    "tiny-1.dist-info/RECORD": "",
}


def test_the_launcher_recovers_from_a_failure_and_installs_only_when_it_must(tmp_path):
    project = tmp_path / "a project"
    shutil.copytree(ROOT / "assistant", project / "assistant", ignore=shutil.ignore_patterns("*.safetensors"))
    shutil.copy(ROOT / "run.py", project)
    (project / "backend.py").write_text(BACKEND)
    settings = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    (project / "pyproject.toml").write_text(settings)
    with zipfile.ZipFile(project / "tiny-1-py3-none-any.whl", "w") as wheel:
        for name, text in WHEEL.items():
            wheel.writestr(name, text)

    def launch():
        command = [sys.executable, "-S", project / "run.py", "play", "a b"]  # -S: no installed package.
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    (project / "offline").touch()
    failed = launch()
    assert failed.returncode == 1 and "run the same command again" in failed.stderr

    (project / "offline").unlink()
    started = launch()
    assert (started.returncode, started.stdout) == (7, "['play', 'a b']\n")

    (project / "offline").touch()
    assert launch().returncode == 7
    (project / "pyproject.toml").write_text(settings + "# changed\n")
    assert "Installing" in launch().stderr


@pytest.mark.parametrize(
    ("system", "processor", "build", "bits", "message"),
    [
        ("Linux", "aarch64", "linux-aarch64", 32, r"32-bit.*Raspberry Pi OS \(64-bit\)"),
        ("Windows", "ARM64", "win-arm64", 64, "Windows on ARM.*x64 Python"),
        ("Darwin", "x86_64", "macosx-10.9-universal2", 64, "Intel Macs"),
        ("Windows", "ARM64", "win-amd64", 64, r"Visual C\+\+.*winget install"),
    ],
)
def test_a_machine_that_cannot_run_it_is_told_why_before_any_download(
    tmp_path, monkeypatch, system, processor, build, bits, message
):
    main = runpy.run_path(shutil.copy(ROOT / "run.py", tmp_path))["main"]
    with monkeypatch.context() as patch:
        patch.setattr("platform.system", lambda: system)
        patch.setattr("platform.machine", lambda: processor)
        patch.setattr("sysconfig.get_platform", lambda: build)
        patch.setattr("sys.maxsize", 2 ** (bits - 1) - 1)
        patch.setattr("subprocess.run", lambda command, **_: pytest.fail(f"{command} was run"))
        with pytest.raises(ArbitreError, match=message):
            main(["test"])


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Gives a machine its programs and its user, and returns a need that installing satisfies."""

    def build(*programs, user, stdin=None):
        log = tmp_path / "log"
        log.touch()
        for program in programs:
            (tmp_path / program).write_text(f'#!/bin/sh\necho "{program} $*" >> "{log}"\n')
            (tmp_path / program).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setenv("_ARBITRE_MISSING", "")
        monkeypatch.setattr("os.geteuid", lambda: user)
        monkeypatch.setattr("sys.stdin", stdin or io.StringIO("y\n"))
        return Need(
            "Thing", lambda: "libthing" in log.read_text(), {"apt-get": "libthing", "dnf": "thing"}
        ), log

    return build


def test_root_installs_without_a_question_and_only_once(machine):
    need, log = machine("apt-get", user=0)
    assert system_packages.ensure([need]) and system_packages.ensure([need])
    installation = "apt-get install -y --no-remove --no-install-recommends libthing"
    assert log.read_text().splitlines() == ["apt-get update -qq", installation]


@pytest.mark.parametrize(
    ("stdin", "consents"),
    [
        (Terminal("\n"), True),
        (Terminal("oui\n"), True),
        (Terminal("n\n"), False),
        (Terminal(""), False),
        (None, False),
    ],
)
def test_anyone_else_must_consent_on_a_terminal(machine, capsys, stdin, consents):
    need, log = machine("apt-get", "sudo", user=1000, stdin=stdin)
    assert system_packages.ensure([need]) is consents
    assert ("sudo apt-get install" in log.read_text()) is consents
    assert "sudo apt-get install -y --no-remove --no-install-recommends libthing" in capsys.readouterr().err


def test_a_refusal_is_not_questioned_again(machine, capsys):
    need, log = machine("apt-get", "sudo", user=1000, stdin=Terminal("n\ny\n"))
    assert not system_packages.ensure([need]) and not system_packages.ensure([need])
    assert capsys.readouterr().err.count("[Y/n]") == 1
    assert not log.read_text()


def test_elsewhere_the_line_is_only_printed(machine, capsys):
    need, log = machine("dnf", user=1000)
    assert not system_packages.ensure([need])
    assert "run: sudo dnf install thing" in capsys.readouterr().err
    assert not log.read_text()
