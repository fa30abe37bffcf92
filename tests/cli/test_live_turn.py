"""One game by voice: the real command, sound devices, recogniser and synthesiser, with strace watching."""

import ipaddress
import re
import sys
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.announcer.tones import tone
from assistant.announcer.voice import open_voice
from assistant.audio.samples import RATE
from assistant.hearing.listener import open_listener
from assistant.hearing.registry import HearingOptions
from tests.cli.command import running
from tests.support.game_loop import DECK
from tests.support.speech import fair_face, mix_lines
from tests.support.virtual_audio import running_virtual_audio

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the virtual devices need Linux"),
]

SETTINGS = """
language = "fr"
[rules]
time_calls = [5]
verbosity = "brief"
konito.turn_seconds = 20
"""
_CALLS = "connect,sendto,sendmsg,sendmmsg,write,writev,pwrite64"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    open_listener(HearingOptions("fr", engine="whisper"), print)  # The models must be there already.
    folder, home = tmp_path_factory.mktemp("turn"), tmp_path_factory.mktemp("home")
    (home / "config.toml").write_text(SETTINGS)
    (folder / "deck.csv").write_bytes(DECK.data)
    play = ["play", "konito", "--deck", folder / "deck.csv", "--in-order", "--turns=1", "--engine=whisper"]
    strace = ["strace", "--follow-forks", "--seccomp-bpf", "-qq", "--decode-fds=path", f"--trace={_CALLS}"]
    strace += ["--string-limit=0", "--status=successful,failed", "-o", folder / "calls"]
    environment = {"ARBITRE_HOME": str(home), "PYTHONDONTWRITEBYTECODE": "1"}
    with running_virtual_audio() as audio:
        audio.add_room_noise()
        loudspeaker = audio.record()
        with running(folder, *play, under=strace, environment=environment) as live:
            live.until_event("next_turn")
            audio.speak(mix_lines([(0.2, "reader", "arbitre c'est parti")], seconds=2))
            live.until_event("turn_started")
            audio.speak(mix_lines(fair_face()))
            status = live.exit_status()
    calls = (folder / "calls").read_text().splitlines()
    return SimpleNamespace(live=live, status=status, sound=loudspeaker.samples, calls=calls, home=home)


def likeness(part, whole):
    """Where it fits best, by the loudness of each 10 ms: a synthesiser never gives quite the same samples."""
    part, whole = (np.abs(x[: len(x) // 160 * 160]).reshape(-1, 160).mean(axis=1) for x in (part, whole))
    # A busy machine leaves gaps of silence in a line.
    part, whole = (levels[levels > 1e-3] for levels in (part, whole))
    windows = np.lib.stride_tricks.sliding_window_view(whole, len(part))
    windows, part = windows - windows.mean(axis=1, keepdims=True), part - part.mean()
    return (windows @ part / (np.linalg.norm(windows, axis=1) * np.linalg.norm(part) + 1e-6)).max()


def test_a_turn_spoken_into_the_microphone_is_ruled_on(game):
    found = [(event["answer"], event["how"]) for event in game.live.events("found")]
    assert found == [("vilain", "heard"), ("le beau temps", "heard"), ("conseil", "heard")], game.live.printed
    rulings = game.live.events("foul", "point", "time_call", "time_up", "turn_over", "game_over")
    assert sorted(event["type"] for event in rulings[:2]) == ["point", "time_call"]
    assert [event["type"] for event in rulings[2:]] == ["time_up", "turn_over", "game_over"]
    assert [winner["score"] for winner in rulings[-1]["winners"]] == [1]
    assert game.status == 0


def test_the_announcements_and_tones_come_out_of_the_loudspeaker(game):
    winner = re.search("Victoire.*", game.live.printed)[0]
    with closing(open_voice("fr", pytest.fail)) as voice:
        for line in ("5 secondes !", "Terminé !", winner):
            assert likeness(voice.render(line), game.sound) > 0.9, line
        assert likeness(voice.render("Faute ! Panda a dit la réponse."), game.sound) < 0.9

    def sounded(name):
        part, size = tone(name), len(game.sound) + len(tone(name))
        at = np.fft.irfft(np.fft.rfft(game.sound, size) * np.fft.rfft(part, size).conj(), size).argmax()
        return np.corrcoef(part, np.pad(game.sound, (0, len(part)))[at : at + len(part)])[0, 1] > 0.8

    assert [sounded(name) for name in ("found", "bell", "foul")] == [True, True, False]
    assert len(game.sound) > 20 * RATE


def test_it_opens_no_connection_beyond_the_machine(game):
    assert any("connect(" in call and "AF_UNIX" in call for call in game.calls)  # To the sound server.
    addresses = re.findall(r'inet_(?:addr|pton)\((?:AF_INET6, )?"([^"]+)"', "\n".join(game.calls))
    assert [address for address in addresses if not ipaddress.ip_address(address).is_loopback] == []


def test_it_writes_no_audio_to_disk(game):
    written = Counter()
    for path, size in re.findall(r"write\w*\(\d+<(/[^>]+)>.* = (\d+)$", "\n".join(game.calls), re.MULTILINE):
        if not path.startswith(("/dev/null", "/memfd:")):
            written[path] += int(size)
    assert written[str(game.home / "games/1.jsonl")]
    # The saved game, the events and the linker's probes come to less than a second of sound.
    assert written.total() < 2 * RATE, written
