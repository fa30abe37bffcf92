"""The server, as a client that is not our page finds it."""

import asyncio
import json
import os
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from websockets.exceptions import InvalidStatus

from assistant.decks.sheets import MAX_BYTES
from assistant.errors import ArbitreError
from assistant.settings import Settings
from assistant.ui.web import Table, guard, network
from assistant.ui.web.guard import is_host
from assistant.ui.web.seats import Seats
from assistant.ui.web.visitors import Visitor
from tests.support.virtual_audio import wait_until
from tests.ui.web.served_table import DECKS, PHONES_ADDRESS, PLAYERS, card_words

pytestmark = pytest.mark.slow


def fetch(served_table, path="/", address="127.0.0.1", body=None, **headers):
    with closing(HTTPConnection(address, served_table.table.port, timeout=60)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return SimpleNamespace(
            status=response.status, headers=response.headers, text=response.read().decode()
        )


def listening(address, port):
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0


def test_only_loopback_is_served_until_phones_are_on(served_table):
    port = served_table.table.port
    assert listening("127.0.0.1", port) and not listening(PHONES_ADDRESS, port)
    early = served_table.client(address="127.0.0.1")
    early.send("hello", code="000000")
    assert early.expect("dismissed")["reason"] == "phones_off"

    served_table.play()
    phone = served_table.phone("Léa")
    served_table.client("host").send("phones", on=False)
    wait_until(lambda: served_table.table.invitation is None)
    assert phone.expect("dismissed")["reason"] == "phones_off"
    assert not listening(PHONES_ADDRESS, port)

    served_table.table.phones_on()
    back = served_table.client()
    back.send("hello", token=phone.token)
    assert back.expect("dismissed")["reason"] == "wrong_code"


@pytest.mark.parametrize("served_table", [{"table.phones": True}], indirect=True)
def test_a_setting_turns_phones_on(served_table):
    assert 'data-role="guest"' in fetch(served_table, address=served_table.table.invitation.addresses[0]).text


def test_a_spoken_command_turns_phones_on_and_gets_the_code_said(served_table):
    served_table.play()
    assert served_table.game_loop.type("Referee, phones on")
    said = f"127 dot 0 dot 0 dot 2, colon, {' '.join(str(served_table.table.port))}"
    wait_until(lambda: said in "".join(served_table.loudspeaker.lines))
    # Time calls are rendered ahead whenever the voice is idle, so the last line may be any of them.
    wait_until(
        lambda: ", ".join(served_table.table.invitation.code) in "".join(served_table.loudspeaker.lines)
    )


@pytest.mark.parametrize("served_table", [{"table.address": ""}, {"table.address": "0.0.0.0"}], indirect=True)
def test_phones_need_an_address(served_table, monkeypatch):
    monkeypatch.setattr(network, "home_addresses", tuple)
    with pytest.raises(ArbitreError, match=r"[Pp]hones cannot"):
        served_table.table.phones_on()
    assert served_table.table.invitation is None


def test_phones_are_served_on_private_networks_only(monkeypatch):
    machine = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "eth0": ["10.1.2.3", "169.254.7.7"],
        "eth1": ["93.184.216.34"],
        "docker0": ["172.17.0.1"],
        "wlan0": ["192.168.1.20"],
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in machine.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    assert network.home_addresses() == ("192.168.1.20", "10.1.2.3")


def test_a_busy_port_gives_way_unless_it_was_asked_for(served_table):
    settings = Settings().overridden({"table.port": served_table.table.port})
    with Table(settings) as second:
        assert second.port > served_table.table.port
    with pytest.raises(ArbitreError, match=f"port {served_table.table.port}: another program.*--port"):
        Table(settings, served_table.table.port)


def test_host_and_origin_are_checked(served_table):
    port = served_table.table.port
    for name in ("localhost", "127.0.0.1", socket.gethostname()):
        assert fetch(served_table, Host=f"{name}:{port}").status == 200
    for name in ("party.example", "127.0.0.1.party.example", "localhost@party.example", ""):
        assert fetch(served_table, Host=f"{name}:{port}").status == 403
    for origin in ("http://party.example", "null", f"http://127.0.0.1:{port + 1}", None):
        headers = {"Origin": origin} if origin else {}
        assert fetch(served_table, "/decks", body=DECKS["konito"].data, **headers).status == 403
        with pytest.raises(InvalidStatus, match="403"):
            served_table.client("host", origin=origin)


def test_answers_carry_the_policy_and_only_our_files_are_served(served_table):
    for path in ("/", "/static/main.js", "/words/fr"):
        answer = fetch(served_table, path)
        policy = answer.headers["Content-Security-Policy"]
        assert answer.status == 200 and "default-src 'none'" in policy and "unsafe" not in policy
    for path in ("/static/../routes.py", "/static/%2e%2e%2froutes.py", "/static/page.html", "/words/de"):
        assert fetch(served_table, path).status == 404


def test_the_hosts_page_is_for_this_machine_alone(served_table):
    served_table.table.phones_on()
    assert 'data-role="host"' in fetch(served_table).text
    assert 'data-role="guest"' in fetch(served_table, address=PHONES_ADDRESS, Host="localhost").text
    with pytest.raises(InvalidStatus, match="403"):
        served_table.client("host", PHONES_ADDRESS)
    origin = f"http://{PHONES_ADDRESS}:{served_table.table.port}"
    assert fetch(served_table, "/decks", PHONES_ADDRESS, DECKS["konito"].data, Origin=origin).status == 403
    scope = {"server": ("127.0.0.1", 1), "headers": [(b"host", b"localhost")]}
    assert is_host(scope | {"client": ("127.0.0.1", 2)})
    assert not is_host(scope | {"client": ("192.168.1.7", 2)})


def test_a_phone_cannot_set_up_or_end_a_game_or_press_for_another(served_table):
    served_table.play()
    host, phone = served_table.client("host"), served_table.phone("Max")
    for name in ("finish", "quit", "join", "start"):
        phone.press(host.button(name), text="Sam")
        assert phone.expect("refused")["reason"] == "too_late"
    for type_, fields in {
        "new": {},
        "guess": {"text": "Referee, end the game"},
        "look": {"player": "Léa"},
        "free": {"player": "Léa"},
        "phones": {"on": False},
    }.items():
        phone.send(type_, **fields)
        assert phone.expect("refused")["reason"] == "malformed"
    assert (served_table.view.phase, served_table.game_loop.leaving, len(served_table.game.players)) == (
        "ready",
        False,
        4,
    )
    host.press(host.button("finish"))
    served_table.reach("over")


def test_nothing_is_sent_before_the_code_and_wrong_ones_are_limited(served_table):
    served_table.play()
    seated, code = served_table.phone("Max"), served_table.table.invitation.code
    reasons = []
    for tried in [*["x"] * 5, code]:
        phone = served_table.client()
        phone.send("hello", code=tried)
        reasons.append(phone.expect("dismissed")["reason"])
        assert phone.hung_up() and len(phone.frames) == 1
    assert reasons == [*["wrong_code"] * 5, "too_many_tries"]

    back = served_table.client()
    back.send("hello", token=seated.token)
    assert back.expect("state")["you"]["player"] == "Max"

    pushy = served_table.client()
    pushy.send("sit", player="Léa")
    assert pushy.hung_up() and pushy.state is None


def test_the_limit_on_codes_lapses_and_holds_across_addresses():
    seats = Seats()
    assert {seats.refusal("é", f"192.168.1.{number}", 0) for number in range(30)} == {"wrong_code"}
    assert seats.refusal(seats.code, "192.168.1.99", 59) == "too_many_tries"
    assert seats.refusal(seats.code, "192.168.1.99", 60) == ""


def test_a_seat_is_its_tokens_until_the_host_frees_it(served_table):
    served_table.play()
    host, owner, other = served_table.client("host"), served_table.phone("Léa"), served_table.phone()
    assert len(owner.token) >= 32
    owner.close()
    host.until(lambda state: state["seats"][0]["phone"] == "away")
    other.send("sit", player="Léa")
    assert other.expect("refused")["reason"] == "seat_taken"
    assert not card_words(other.frames) and owner.token not in str(other.frames + host.frames)

    host.send("free", player="Léa")
    other.until(lambda state: state["seats"][0]["available"])
    other.send("sit", player="Léa")
    assert card_words(other.until(lambda state: state.get("you"))) == served_table.words("Léa")
    back = served_table.client()
    back.send("hello", token=owner.token)
    assert back.expect("dismissed")


def test_with_no_screen_a_second_phones_on_opens_the_absent_seats_for_a_while(served_table):
    served_table.play()
    gone, _, other = served_table.phone("Léa"), served_table.phone("Max"), served_table.phone()
    gone.close()
    other.until(lambda state: state["seats"][0]["phone"] == "away")
    served_table.table.phones_on()
    seats = other.until(lambda state: state["seats"][0]["available"])["seats"]
    assert [seat["player"] for seat in seats if not seat["available"]] == ["Max"]

    seats = Seats()
    seats.take("Léa", 0)
    seats.let_retake(["Léa"], 0)
    assert seats.available("Léa", 119) and not seats.available("Léa", 121)


def test_the_table_page_cannot_look_at_a_card_that_is_on_a_phone(served_table):
    served_table.play("watzit")
    host, second, _ = served_table.client("host"), served_table.client("host"), served_table.phone("Léa")
    host.send("look", player="Léa")
    assert host.expect("refused")["reason"] == "not_now"
    host.send("look", player="Max")
    host.until(lambda state: state.get("you"))
    hand = served_table.words("Max") | served_table.words("Hugo")
    served_table.phone("Max")
    host.until(lambda state: "you" not in state)
    host.send("look", player="Hugo")
    host.until(lambda state: state.get("you"))
    served_table.do("start")
    for page in (host, second):
        assert "you" not in page.until(lambda state: state["game"]["phase"] == "drawing")
    assert (card_words(host.frames), card_words(second.frames)) == (hand, set())


def test_a_phone_cannot_have_anothers_card_spoken(served_table):
    served_table.play("watzit")
    stamp = served_table.phone("Léa").state["you"]["secret"]["stamp"]
    other = served_table.phone("Max")
    other.send("hear", number=1, stamp=stamp, line=0)
    other.send("hear", number=2, stamp=other.state["you"]["secret"]["stamp"], line=0)
    assert other.expect("speech")["number"] == 2


MALFORMED = [
    "",
    "{",
    "[]",
    "[" * 5000,
    b"\xff\x00",
    '{"type": "press"}',
    '{"type": "press", "keys": []}',
    '{"type": "press", "keys": [1]}',
    '{"type": "press", "keys": ["\\ud800"]}',
    '{"type": "hear", "line": -1}',
    '{"type": "hear", "rate": NaN}',
    json.dumps({"type": "press", "keys": ["k" * 1000]}),
]


@pytest.mark.parametrize("role", ["host", "guest"])
def test_bad_messages_leave_the_game_alone(served_table, role):
    served_table.play()
    reader = served_table.phone("Léa")
    clients = (
        served_table.client("host") if role == "host" else served_table.phone(player)
        for player in PLAYERS[1:]
    )
    client = next(clients)
    for message in MALFORMED:
        client.socket.send(message)
        assert client.expect("refused")["reason"] == "malformed", message[:20]
    client.socket.send("x" * 100_000)
    assert client.hung_up()
    assert served_table.game.log == ()
    reader.press(reader.button("start"))
    served_table.reach("turn")


def test_a_flood_is_cut_off_and_a_stalled_phone_keeps_only_the_latest_state():
    async def stalled():
        sent = []

        async def send_text(text):
            sent.append(json.loads(text))

        async def close():
            pass

        visitor = Visitor(SimpleNamespace(client=None, send_text=send_text, close=close), host=False)
        assert not any(visitor.floods() for _ in range(50)) and any(visitor.floods() for _ in range(1000))
        for number in range(100):
            visitor.post({"type": "state", "number": number})
        visitor.dismiss("closed")
        await visitor.deliver()
        return sent

    assert [message.get("number") for message in asyncio.run(stalled())] == [99, None]


def test_an_upload_that_is_too_large_or_no_deck_is_refused_with_its_reason(served_table):
    origin = served_table.table.url.rstrip("/")
    for body, reason in (
        (b"x" * (MAX_BYTES + 1), "limit of 20 MB"),
        (b"", "empty"),
        (b"PK\x03\x04", "mine.xlsx"),
    ):
        answer = fetch(served_table, "/decks?name=mine.xlsx", body=body, Origin=origin)
        assert answer.status == 422 and reason in json.loads(answer.text)["error"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who is connected")
def test_another_account_of_this_machine_is_not_the_host(served_table, monkeypatch):
    with socket.create_connection(("127.0.0.1", served_table.table.port)) as connection:
        assert guard.account_behind(connection.getsockname()[1], served_table.table.port) == os.getuid()
    monkeypatch.setattr(os, "getuid", lambda: 1000)
    for account, role in ((1000, "host"), (1001, "guest")):
        monkeypatch.setattr(guard, "account_behind", lambda *_, account=account: account)
        assert f'data-role="{role}"' in fetch(served_table).text
    with pytest.raises(InvalidStatus, match="403"):
        served_table.client("host")
