"""The socket for a phone's sound, as a client that is not our page finds it."""

import json
import ssl
from contextlib import ExitStack
from http.client import HTTPSConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from assistant import paths
from tests.support.secure_socket import microphone_socket
from tests.support.virtual_audio import wait_until
from tests.ui.web.served_table import PATIENCE, PHONES_ADDRESS

PACKET = 960


class Lender:
    def __init__(self, served_table, stack):
        self.phones = served_table.play().audio_io.phones
        self.phone = served_table.phone("Léa")
        self.place = f"{PHONES_ADDRESS}:{self.phone.state['microphone']['port']}"
        self._stack = stack

    def connect(self, origin=None, **lend):
        socket = self._stack.enter_context(microphone_socket(self.place, paths.home(), origin))
        socket.send(json.dumps({"token": self.phone.token, "rate": 16_000} | lend))
        return socket

    def lend(self):
        socket = self.connect()
        assert socket.recv(PATIENCE) == "listening"
        return socket


@pytest.fixture
def lender(served_table):
    with ExitStack() as stack:
        yield Lender(served_table, stack)


def packet(number):
    return (number * PACKET).to_bytes(4, "little") + bytes(2 * PACKET)


def is_closed_by(socket, *messages):
    with pytest.raises(ConnectionClosed):
        for message in messages:
            socket.send(message)
        socket.recv(5)
    return True


def test_a_seated_phone_is_heard(lender):
    socket = lender.lend()
    socket.send(packet(0))
    wait_until(lambda: lender.phones.streams["Léa"].received == 0.06)
    socket.close()
    wait_until(lambda: not lender.phones.streams)


def test_it_takes_a_seat_our_origin_and_https(lender, served_table):
    assert is_closed_by(lender.connect(token="")) and is_closed_by(lender.connect(token="wrong"))
    assert is_closed_by(lender.connect(rate=1))
    for origin in ("https://elsewhere.example", f"http://{lender.place}"):
        with pytest.raises(InvalidStatus):
            lender.connect(origin)
    with pytest.raises(InvalidStatus):
        served_table.client("microphone", PHONES_ADDRESS)
    assert lender.phones.streams == {}


@pytest.mark.parametrize(
    "messages",
    [["text"], [b"\0\0\0\0"], [bytes(7)], [bytes(40_000)], map(packet, range(200)), [bytes(6)] * 600],
    ids=["text", "empty", "odd", "large", "too much sound", "too many packets"],
)
def test_what_is_past_a_limit_closes_it(lender, messages):
    assert is_closed_by(lender.lend(), *messages)
    wait_until(lambda: not lender.phones.streams)


def test_it_ends_with_the_seat_with_a_newer_socket_and_when_the_referee_sleeps(lender, served_table):
    older, newer = lender.lend(), lender.lend()
    assert is_closed_by(older, packet(0)) and "Léa" in lender.phones.streams
    served_table.game_loop.audio_io.system.asleep = True
    lender.phone.until(lambda state: not state["microphone"]["wanted"])
    assert is_closed_by(newer, packet(0))
    served_table.game_loop.audio_io.system.asleep = False
    socket = lender.lend()
    lender.phone.send("sit", player="")
    lender.phone.expect("seated")
    assert is_closed_by(socket, packet(0))


def test_plain_requests_meet_the_same_checks(lender):
    trust = ssl.create_default_context(cafile=paths.home() / "phones-certificate.pem")

    def post(path, body=b"", origin=f"https://{lender.place}"):
        connection = HTTPSConnection(lender.place, context=trust, timeout=PATIENCE)
        lender._stack.callback(connection.close)
        connection.request("POST", path, body, {"Origin": origin})
        return connection.getresponse()

    assert post("/live/microphone", origin="https://elsewhere.example").status == 403
    assert post("/live/posted/unknown").status == 404
    lines = post("/live/microphone")
    name = json.loads(lines.readline())
    assert post(f"/live/posted/{name}", bytes(40_000)).status == 413
    assert post(f"/live/posted/{name}", json.dumps({"token": "wrong", "rate": 16_000})).status == 204
    assert lines.read() == b"" and lender.phones.streams == {}
