import os

import pytest

from assistant.ui.handsfree import keypad


@pytest.fixture(autouse=True)
def input_devices(tmp_path, monkeypatch):
    """Keeps tests away from the machine's keyboards."""
    folder = tmp_path / "input"
    folder.mkdir()
    monkeypatch.setattr(keypad, "DEVICES", folder)
    return folder


@pytest.fixture(autouse=True)
def system(tmp_path, monkeypatch):
    """Stand-ins for the programs that would change this machine. They note each call, and obey."""
    stand_ins = StandIns(tmp_path / "bin")
    for name in ("systemctl", "loginctl", "sudo"):
        stand_ins.write(name)
    monkeypatch.setenv("PATH", f"{stand_ins.folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return stand_ins


class StandIns:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        (folder / "calls").touch()

    def write(self, name, script=""):
        path = self.folder / name
        path.write_text(f'#!/bin/sh\necho "{name} $*" >>"{self.folder}/calls"\n{script}\n')
        path.chmod(0o755)

    @property
    def calls(self):
        return (self.folder / "calls").read_text().splitlines()
