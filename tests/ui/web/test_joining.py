"""Getting a seat, changing it, and having it back after a restart."""

import os
from contextlib import closing

from assistant.rules.game import Game
from assistant.ui.web import SetupPage
from tests.support.virtual_audio import wait_until
from tests.ui.web.served_table import ServedTable, card_words


def request_on(host):
    return host.until(lambda state: state["requests"])["requests"][0]


def test_a_phone_that_was_sent_a_secret_needs_consent_for_another_seat(served_table):
    served_table.play("watzit")
    host, first = served_table.client("host"), served_table.phone("Léa", phone="one")
    first.send("sit", player="")
    first.until(lambda state: "you" not in state)
    # A reload changes nothing, and the seat that it knows needs no consent.
    served_table.phone("Léa", phone="one").send("sit", player="")
    phone = served_table.phone(phone="one")
    phone.send("sit", player="Max")
    host.send("consent", number=request_on(host)["number"], agreed=False)
    assert phone.expect("refused")["reason"] == "declined"
    assert not card_words(phone.frames)

    host.until(lambda state: not state["requests"])
    phone.send("sit", player="Max")
    host.send("consent", number=request_on(host)["number"], agreed=True)
    assert card_words(phone.until(lambda state: state.get("you"))) == served_table.words("Max")

    phone.send("sit", player="Hugo")
    phone.until(lambda state: state["request"])
    assert served_table.game_loop.type("Referee, phones on")
    phone.until(lambda state: state["you"]["player"] == "Hugo")


def test_a_latecomer_asks_and_comes_in_after_the_turn(served_table):
    served_table.play()
    served_table.do("start")
    host, phone = served_table.client("host"), served_table.phone()
    phone.send("sit", player="???")
    assert "name" in phone.expect("notice")["text"]
    phone.send("sit", player=" Sam ", emblem="moon")
    host.send("consent", number=request_on(host)["number"], agreed=True)
    phone.until(lambda state: state["request"] and state["request"]["agreed"])
    assert "Sam" not in served_table.game.players
    served_table.ring()
    state = phone.until(lambda state: state.get("you"))
    assert state["you"]["player"] == "Sam"
    assert [seat["emblem"] for seat in state["seats"] if seat["player"] == "Sam"] == ["moon"]


def test_with_no_table_page_the_referee_asks_about_a_latecomer(served_table):
    served_table.play()
    phone = served_table.phone()
    for answer in ("no", "yes"):
        phone.send("sit", player="Sam")
        wait_until(lambda: served_table.game.choices()[0].wording == "join_yes")
        assert served_table.game_loop.type(answer)
        if answer == "no":
            assert phone.expect("refused")["reason"] == "declined"
    assert phone.until(lambda state: state.get("you"))["you"]["player"] == "Sam"


def test_no_phone_starts_the_drawing_until_all_are_ready(served_table):
    served_table.play("watzit")
    host, phones = served_table.client("host"), [served_table.phone("Léa"), served_table.phone("Max")]
    phones[1].send("ready", moment="an earlier one", on=True)
    for count, phone in enumerate(phones, 1):
        assert "start" not in [button["name"] for button in phone.state["buttons"]]
        phone.send("ready", moment=phone.state["asks_ready"], on=True)
        host.until(lambda state, count=count: sum(seat["ready"] for seat in state["seats"]) == count)
    phones[0].press(phones[0].button("start"))
    served_table.reach("drawing")


def test_no_phone_ends_the_drawing_while_another_player_draws(served_table):
    served_table.play("watzit")
    lea, max_ = served_table.phone("Léa"), served_table.phone("Max")
    served_table.do("start")
    lea.press(lea.button("finished"))
    for phone in (lea, max_):
        state = phone.until(lambda state: state["game"]["phase"] == "hurry" and state["seats"][0]["ready"])
        assert "start" not in [button["name"] for button in state["buttons"]]
    max_.send("ready", moment=state["asks_ready"], on=True)
    lea.press(lea.button("start"))
    served_table.reach("ready")


def test_at_set_up_phones_give_their_names_and_follow_the_language(served_table):
    with served_table.table.setting_up(SetupPage(served_table.settings)):
        host = served_table.client("host")
        host.send("draft", language="fr", players=["Léa"])
        host.until(lambda state: state["seats"])
        assert served_table.phone("LEA").state["you"]["player"] == "Léa"
        assert served_table.phone("Max").state["language"] == "fr"
        host.until(lambda state: state["setup_page"]["entered"] == ["Max"])


def test_a_resumed_game_has_its_phones_back_and_no_other_game_turns_them_on(served_table, arbitre_home):
    setup = served_table.play().setup
    token, code = served_table.phone("Léa").token, served_table.table.invitation.code
    served_table.close()
    file = arbitre_home / "seats.json"
    assert token not in file.read_text() and (os.name == "nt" or file.stat().st_mode & 0o077 == 0)
    os.utime(file, (0, 0))
    with closing(ServedTable()) as again:
        again.play(seed=2)
        assert again.table.invitation is None
        again.run(Game(setup), again.settings)
        assert again.table.invitation.code == code
        back = again.client()
        back.send("hello", token=token)
        assert back.expect("state")["you"]["player"] == "Léa"
        again.client("host").send("phones", on=False)
        wait_until(lambda: not file.exists())
