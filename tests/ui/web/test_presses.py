"""Who may press what, and what becomes of a press that was meant for something else."""

from assistant.rules.actions import Action, Choice
from assistant.ui.web.presses import Offer, ShownButtons
from tests.support.virtual_audio import wait_until


def names(phone, phase):
    state = phone.until(lambda state: state["game"]["phase"] == phase)
    return {button["name"] for button in state["buttons"]}


def log(served_table):
    return [action.name for action in served_table.game.log]


def test_a_button_counts_once_it_has_been_in_its_place_for_a_second():
    one, two = (Offer(key, Choice(Action(key))) for key in ("one", "two"))
    pause = Offer("pause", Choice(Action("pause"), "manage"))
    buttons = ShownButtons()
    buttons.show([one, two, pause], 0)
    assert (buttons.settled(0.7), buttons.settled(1)) == (set(), {"one", "two", "pause"})
    buttons.show([two, pause], 5)
    assert (buttons.settled(5.7), buttons.settled(6)) == ({"pause"}, {"two", "pause"})


def test_a_second_finger_does_not_land_on_what_the_button_became(served_table, human_pace):
    served_table.play()
    host, reader = served_table.client("host"), served_table.phone("Léa")
    max_, hugo = served_table.phone("Max"), served_table.phone("Hugo")
    reader.press(reader.button("start"))
    host.press(host.button("found", settled=False))
    assert host.expect("refused")["reason"] == "too_late"

    first = hugo.button("foul")
    max_.press(max_.button("foul"))
    for foul in (hugo.button("foul", settled=False), first):
        hugo.press(foul)
        assert hugo.expect("refused")["reason"] == "too_late"
    assert reader.expect("notice") == {"type": "notice", "text": "Max buzzed!", "buzz": True}
    assert log(served_table) == ["start", "foul"]


def test_a_page_runs_through_its_card_but_not_into_the_next(served_table):
    served_table.play()
    host, reader = served_table.client("host"), served_table.phone("Léa")
    served_table.do("start")
    found, pass_, hosts = reader.button("found"), reader.button("pass"), host.button("found")
    reader.press(found, line=0)
    wait_until(lambda: served_table.lines("Léa")[0].how)
    host.press(hosts)
    assert host.expect("refused")["reason"] == "too_late"
    for _ in range(3):
        reader.press(found, line=0)
    assert reader.expect("refused")["reason"] == "too_late"
    reader.press(pass_)
    assert reader.expect("refused")["reason"] == "too_late"

    undo = reader.button("undo")
    for _ in range(2):
        reader.press(undo)
    assert reader.expect("refused")["reason"] == "too_late"
    assert log(served_table) == ["start", "found", "found", "found", "undo"]


def test_found_on_the_table_page_credits_the_line_that_the_reader_is_on(served_table):
    served_table.play()
    host, reader, rival = served_table.client("host"), served_table.phone("Léa"), served_table.phone("Max")
    served_table.do("start")
    stamp = reader.until(lambda state: state["game"]["clock"])["you"]["secret"]["stamp"]
    rival.send("point", stamp=stamp, line=1)
    reader.send("point", stamp=stamp, line=2)
    wait_until(lambda: served_table.lines("Léa")[2].current)
    host.press(host.button("found"))
    wait_until(lambda: served_table.lines("Léa")[2].how)
    assert log(served_table) == ["start", "opened", "found"]


def test_an_opponent_can_only_buzz_and_a_correction_is_the_readers(served_table):
    served_table.play()
    host, reader, rival = served_table.client("host"), served_table.phone("Léa"), served_table.phone("Max")
    served_table.do("start")
    served_table.do("foul")
    assert names(rival, "turn") == {"foul"}
    assert names(reader, "turn") >= {"found", "pass", "pause", "undo"}
    rival.press(host.button("pause"))
    assert rival.expect("refused")["reason"] == "too_late"
    served_table.do("suspect", value="ending")
    served_table.ring()
    assert "review" in names(rival, "review") - names(reader, "review")
    served_table.do("review", value="no")
    assert names(reader, "ready") - names(rival, "ready") == {"award", "bonus", "undo"}


def test_nobody_starts_during_a_paid_redraw_and_no_opponent_stops_a_turn(served_table):
    served_table.play("watzit")
    host, max_ = served_table.client("host"), served_table.phone("Max")
    start = host.button("start")
    max_.press(max_.button("redraw"))
    keep = max_.button("keep", value="new")
    host.press(start)
    assert host.expect("refused")["reason"] == "too_late"
    assert "start" not in names(max_, "prepare")
    max_.press(keep)
    wait_until(lambda: log(served_table) == ["redraw", "keep"])
    served_table.do("start")
    served_table.do("finished", players=("Léa",))
    for _ in range(2):
        served_table.do("start")
    assert names(max_, "guessing") == {"foul"}
    assert "give_up" in names(served_table.phone("Léa"), "guessing")
