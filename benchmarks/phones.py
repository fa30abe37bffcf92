"""How long sixteen phones take to see a change: `python -m benchmarks.phones [--changes N]`.

The real command referees a game in a process of its own, saved to disk as usual. One phone presses "found"
or "undo", and the delay runs from that press until the last of the sixteen has the result. The phones are
bare WebSocket clients; then the first and the last are pages in Chromium; then all are. Everything is on
this machine, so Wi-Fi is not counted, and the pages share its cores as real phones would not.
"""

import argparse
import json
import os
import platform
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright
from websockets.sync.client import ClientConnection, connect

PLAYERS = (
    *("Anna", "Boris", "Chloe", "David", "Emil", "Fatou", "Gus", "Hugo"),
    *("Ines", "Jack", "Karim", "Lucy", "Max", "Nora", "Oscar", "Paul"),
)
SETTINGS = """
language = "en"
voice.speak = false
sound.microphone = "no such microphone"
sound.volume = 0
table = { phones = true, address = "127.0.0.1" }
rules.konito = { turn_seconds = 3600, first_reader = "Anna" }
"""
PAUSE_SECONDS = 0.3

SETTLED = ":not([data-settling])"
# When the press left, and when the page was redrawn with a new caption, on a clock that all pages share.
STOPWATCH = """
const now = () => performance.timeOrigin + performance.now();
addEventListener("click", () => (window.pressedAt = now()), true);
let caption = "";
new MutationObserver(() => {
    const latest = document.querySelector(".latest p:last-child")?.textContent;
    if (latest !== caption) [caption, window.changedAt] = [latest, (document.body.offsetHeight, now())];
}).observe(document, { childList: true, subtree: true, characterData: true });
"""


@contextmanager
def game() -> Iterator[tuple[str, str]]:
    """Yields the phones' address and their code."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, "config.toml").write_text(SETTINGS)
        play = ["play", "konito", "--players", ",".join(PLAYERS), "--port=0", "--no-browser", "--seed=1"]
        with subprocess.Popen(
            [sys.executable, "-m", "assistant", *play],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"ARBITRE_HOME": home},
        ) as process:
            try:
                assert process.stderr
                lines = (re.search(r"http://(\S+)/ .*(\d{6})", line) for line in process.stderr)
                invitation = next(filter(None, lines))
                yield invitation[1], invitation[2]
            finally:
                process.terminate()


def until(phone: ClientConnection, condition: Callable[[Any], object]) -> Any:
    while True:
        message = json.loads(phone.recv(60))
        if message["type"] == "state" and message["game"] and condition(message):
            return message


def bare_phone(stack: ExitStack, place: str, code: str, player: str) -> ClientConnection:
    options: dict[str, Any] = {"origin": f"http://{place}", "proxy": None, "max_queue": None}
    phone = stack.enter_context(connect(f"ws://{place}/live/guest", **options))
    phone.send(json.dumps({"type": "hello", "code": code}))
    until(phone, bool)
    phone.send(json.dumps({"type": "sit", "player": player}))
    return phone


def settled_key(state: Any, name: str) -> str:
    return next((one["key"] for one in state["buttons"] if one["name"] == name and one["settled"]), "")


def bare_clients(changes: int) -> Iterator[float]:
    with game() as (place, code), ExitStack() as stack:
        phones = [bare_phone(stack, place, code, player) for player in PLAYERS]
        seated = f"{PLAYERS[-1]} has joined"
        state, *_ = [until(phone, lambda state: seated in str(state["game"]["captions"])) for phone in phones]
        for name in ["start", *["found", "undo"] * (changes // 2)]:
            while not (key := settled_key(state, name)):
                state = until(phones[0], bool)
            last = state["game"]["captions"][-1]
            time.sleep(PAUSE_SECONDS)
            began = time.perf_counter()
            phones[0].send(json.dumps({"type": "press", "keys": [key]}))
            state, *_ = [
                until(one, lambda new, last=last: new["game"]["captions"][-1]["number"] > last["number"])
                for one in phones
            ]
            if name != "start":
                yield 1000 * (time.perf_counter() - began)


def browser_pages(changes: int, in_browser: Sequence[str]) -> Iterator[float]:
    """The other players are bare clients. Phones are served in the order in which they joined."""
    with game() as (place, code), sync_playwright() as playwright, ExitStack() as stack:
        browser, pages = playwright.chromium.launch(executable_path=shutil.which("chromium")), []
        for player in PLAYERS:
            if player not in in_browser:
                bare_phone(stack, place, code, player)
                continue
            page = browser.new_page(viewport={"width": 390, "height": 844}, reduced_motion="reduce")
            page.add_init_script(STOPWATCH)
            page.goto(f"http://{place}/phone#{code}")
            page.get_by_role("button", name=player, exact=True).click()
            page.locator("main.seat").wait_for()
            pages.append(page)
        for name in ["Start", *["Found", "Undo"] * (changes // 2)]:
            pages[0].get_by_role("button", name=name, exact=True).and_(pages[0].locator(SETTLED)).click()
            time.sleep(1)  # Asking the pages any sooner would slow them down.
            pressed = pages[0].evaluate("pressedAt")
            changed = "(pressed) => changedAt > pressed && changedAt"
            seen = [page.wait_for_function(changed, arg=pressed).json_value() for page in pages]
            if name != "Start":
                yield max(seen) - pressed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--changes", type=int, default=40)
    changes = parser.parse_args().changes
    print(f"{platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, {changes} changes\n")
    print("| From a press until | Median | 95% | Slowest |\n|---|---|---|---|")
    for label, measured in {
        "sixteen bare clients have received it": bare_clients(changes),
        "the last served of sixteen has laid it out": browser_pages(changes, (PLAYERS[0], PLAYERS[-1])),
        "sixteen pages, all on this machine, have laid it out": browser_pages(changes, PLAYERS),
    }.items():
        delays = sorted(measured)
        figures = (statistics.median(delays), delays[round(0.95 * len(delays)) - 1], delays[-1])
        print(f"| {label} | {' | '.join(f'{delay:.0f} ms' for delay in figures)} |", flush=True)


if __name__ == "__main__":
    main()
