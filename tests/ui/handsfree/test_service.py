"""`arbitre service`, against the stand-ins for systemd that conftest.py puts on the path."""

import errno
import getpass
import os
import shlex
import subprocess
import sys
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

from assistant.cli.service import app
from assistant.errors import ArbitreError
from assistant.ui.handsfree import service

RUNNING = "ActiveState=active\nSubState=running\nUnitFileState=enabled\nNRestarts=2"
LINGERING = "echo Linger=yes"


def run(command):
    return CliRunner().invoke(app, [command], catch_exceptions=False).output


def settings_of(unit):
    return [tuple(line.split("=", 1)) for line in unit.splitlines() if "=" in line and line[0] != "#"]


@pytest.mark.slow
def test_install_starts_it_now_and_at_boot(system):
    assert str(service.unit_file()) in run("install")
    assert system.calls[-4:] == [
        "systemctl --user daemon-reload",
        "systemctl --user enable arbitre.service",
        "systemctl --user restart arbitre.service",
        f"loginctl --no-ask-password enable-linger {getpass.getuser()}",
    ]
    settings = dict(settings_of(service.unit_file().read_text()))
    assert (settings["Restart"], settings["StartLimitIntervalSec"]) == ("always", "0")
    assert settings["WantedBy"] == "default.target"
    helped = subprocess.run([*shlex.split(settings["ExecStart"]), "--help"], capture_output=True, text=True)
    assert "no screen and no keyboard" in helped.stdout


def test_odd_folder_names_stay_text(monkeypatch):
    monkeypatch.setenv("ARBITRE_HOME", '/tmp/100% "à moi"\nExecStartPre=/bin/false')
    monkeypatch.setattr(sys, "executable", "/opt/my games/python")
    settings = settings_of(service.unit_text())
    assert ("Environment", r'"ARBITRE_HOME=/tmp/100%% \"à moi\"\x0aExecStartPre=/bin/false"') in settings
    assert dict(settings)["ExecStart"].startswith('"/opt/my games/python" ')
    assert "ExecStartPre" not in dict(settings)


@pytest.mark.parametrize("lingered_before", [False, True])
def test_uninstall_leaves_lingering_as_it_was_found(system, lingered_before):
    system.write("loginctl", LINGERING * lingered_before)
    run("install")
    system.write("loginctl", LINGERING)
    run("install")
    assert "removed" in run("uninstall")
    assert not service.unit_file().exists()
    assert "systemctl --user disable --now arbitre.service" in system.calls
    assert any("disable-linger" in call for call in system.calls) != lingered_before
    assert "not installed" in run("uninstall")


def test_status_says_whether_it_runs_and_will_start(system):
    assert "not installed" in run("status")
    run("install")
    system.write("systemctl", f"echo '{RUNNING}'")
    with pytest.raises(ArbitreError, match="will not start at boot"):
        run("status")
    system.write("loginctl", LINGERING)
    assert "State: active\nRestarts: 2\nStarts at boot: yes" in run("status")
    system.write("systemctl", "echo 'ActiveState=activating\nSubState=auto-restart'")
    with pytest.raises(ArbitreError, match=r"not running.*journalctl"):
        run("status")


def test_refused_lingering_names_its_remedy(system):
    system.write("loginctl", "exit 1")
    with pytest.raises(ArbitreError, match="sudo loginctl enable-linger"):
        run("install")


def test_with_no_user_manager_nothing_is_written(system):
    system.write("systemctl", "echo 'Failed to connect to bus: No medium found' >&2; exit 1")
    with pytest.raises(ArbitreError, match="not through sudo"):
        run("install")
    assert not service.unit_file().exists()


def test_with_no_systemd_it_names_the_command_to_run(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ArbitreError, match="arbitre handsfree"):
        service.install()


@pytest.mark.parametrize("edited", [False, True])
def test_a_unit_of_ones_own_is_touched_only_by_force(system, edited):
    own = (service.unit_text() if edited else "[Service]\n") + "Nice=5\n"
    service.unit_file().parent.mkdir(parents=True)
    service.unit_file().write_text(own)
    for change in (service.install, service.uninstall):
        with pytest.raises(ArbitreError, match="--force"):
            change()
    assert (service.unit_file().read_text(), system.calls) == (own, [])
    service.install(force=True)
    assert "Nice" not in service.unit_file().read_text()


def test_our_unit_follows_a_move_unless_the_disk_is_full(monkeypatch):
    service.install()
    before = service.unit_file().read_text()
    monkeypatch.setattr(sys, "executable", "/opt/moved/python")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
        with pytest.raises(ArbitreError, match="No space left"):
            service.install()
    assert [path.read_text() for path in service.unit_file().parent.iterdir()] == [before]
    service.install()
    assert "/opt/moved/python" in service.unit_file().read_text()
