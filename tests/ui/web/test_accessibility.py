"""Cards for the ears, the one announcing channel, the themes and large text."""

import base64
import io
import json

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect

from assistant.audio.samples import RATE
from assistant.audio.trouble import Trouble
from assistant.rules.evidence import Hit, Utterance
from assistant.ui.web.secret import PhoneVoice
from tests.support.virtual_audio import wait_until
from tests.ui.web.pages import audit, axe, button, key_press, press, tab_to
from tests.ui.web.served_table import card_words

# Notes each sound that the page starts, and each line that enters a live region.
WITNESS = """
window.sounds = [];
window.announced = [];
const { start, stop } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () { sounds.push(this); start.call(this); };
AudioBufferSourceNode.prototype.stop = function () { this.stopped = true; stop.call(this); };
new MutationObserver((changes) => {
    const live = "[aria-live], [role=alert], [role=status], [role=log], output";
    for (const { target, addedNodes } of changes)
        if (target.closest?.(live)) announced.push(...[...addedNodes].map((node) => node.textContent));
}).observe(document, { childList: true, subtree: true });
"""

# Where things are when a message comes.
MESSAGE_WITNESS = """new MutationObserver(() => {
    const boxes = [".face", ".toast", ".row.main"].map((one) => document.querySelector(one));
    if (boxes[1]) window.boxes ??= boxes.map((one) => one.getBoundingClientRect().toJSON());
}).observe(document, { childList: true, subtree: true });
"""

CONTRASTS = """() => {
    const probe = document.body.appendChild(document.createElement("div"));
    const light = (name) => {
        probe.style.color = `var(--${name})`;
        const [r, g, b] = getComputedStyle(probe).color.match(/[\\d.]+/g).map((part) => part / 255)
            .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const weak = [];
    const check = (least, inks, grounds) => {
        for (const ink of inks.split(" ")) for (const ground of grounds.split(" ")) {
            const ratio = light(ink) / light(ground);
            if (Math.max(ratio, 1 / ratio) < least) weak.push([probe.className, ink, ground, ratio]);
        }
    };
    check(7, "text soft accent", "ground panel");
    check(7, "text", "raised");
    check(7, "ink", "sun good bad warm plain");
    check(7, "paper-text paper-soft", "paper marker");
    check(3, "edge focus", "ground panel");
    check(3, "paper-edge", "paper");
    for (let side = 0; side < 8; side++) {
        probe.className = `colour-${side}`;
        check(7, "ink", "own");
        check(7, "stroke,var(--own)", "panel");
    }
    probe.remove();
    return weak;
}"""


def witnessed(page):
    page.add_init_script(WITNESS)


def sounding(page):
    return page.evaluate("sounds.filter((sound) => !sound.stopped).length")


def set_comfort(page, label, value=True):
    press(page, "Display and sound")
    control = page.get_by_label(label)
    control.set_checked(value) if isinstance(value, bool) else control.select_option(value)
    page.keyboard.press("Escape")


@pytest.fixture
def rendered(monkeypatch):
    """What the real voice is asked to say for a phone."""
    lines, render = [], PhoneVoice.render
    monkeypatch.setattr(PhoneVoice, "render", lambda *given: lines.append(given[1:3]) or render(*given))
    return lines


@pytest.mark.parametrize("served_table", [{"table.speech_rate": {"Léa": 1.5}}], indirect=True)
def test_a_blind_reader_hears_each_expression_only_while_holding(served_table, devices, rendered):
    served_table.play()
    page = devices.phone(served_table.table.phones_on(), "Léa", before=witnessed)
    set_comfort(page, "Send announcements to my screen reader")
    key_press(page, "Hear my card")
    expect(button(page, "Hold for the test")).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)
    expect(button(page, "Hold to hear")).to_have_count(0)
    expect(button(page, "Only I could hear it")).to_have_count(0)
    audit(page)

    def hold(name, sounds):
        tab_to(page, name)
        page.keyboard.down("Space")
        wait_until(lambda: page.evaluate("sounds.length") == sounds)
        page.wait_for_timeout(300)  # Any shorter, and it would be a tap.

    hold("Hold for the test", 1)
    page.keyboard.up("Space")
    assert "headphone check" in rendered[-1][0] and not sounding(page)
    key_press(page, "Only I could hear it")

    # The preview, before the clock starts: the second expression, twice.
    lines = served_table.lines("Léa")
    key_press(page, "Next")
    for sounds in (2, 3):
        hold("Hold to hear", sounds)
        page.keyboard.up("Space")
        assert rendered[-1] == (f"{lines[1].opening}… Answer: {lines[1].answer}.", 1.5)
        assert not sounding(page) and served_table.view.clock is None
    audit(page)

    # In play, a finger that stays down hears the next expression as soon as one is found.
    key_press(page, "Start")
    expect(button(page, "Found")).to_be_visible()
    button(page, "Hold to hear").hover()
    page.mouse.down()
    wait_until(lambda: page.evaluate("sounds.length") == 4)
    assert card_words(rendered[-1]) == card_words(lines[0])
    served_table.do("found")
    wait_until(lambda: page.evaluate("sounds.length") == 5)
    assert card_words(rendered[-1]) == card_words(lines[1]) and sounding(page) == 1
    wait_until(lambda: lines[0].answer in str(page.evaluate("announced")))
    assert card_words(page.evaluate("announced")) == {lines[0].answer}
    assert card_words(served_table.loudspeaker.lines) == set()
    served_table.ring()
    wait_until(lambda: not sounding(page))
    page.mouse.up()

    page.reload()
    expect(button(page, "Hold for the test")).to_be_visible()


def test_a_plain_activation_speaks_one_line_and_another_stops_it(served_table, devices, rendered):
    served_table.play()
    page = devices.phone(served_table.table.phones_on(), "Léa", before=witnessed)
    press(page, "Hear my card")
    # A screen reader sends a click alone, or a press and its release at once.
    button(page, "Hold for the test").dispatch_event("click")
    press(page, "Only I could hear it")
    tap = """(hold) => ["pointerdown", "pointerup", "click"]
        .map((type) => hold.dispatchEvent(new PointerEvent(type, { bubbles: true })))"""
    button(page, "Hold to hear").evaluate(tap)
    wait_until(lambda: page.evaluate("sounds.length") == 2)
    assert card_words(rendered[-1]) == card_words(served_table.lines("Léa")[0])
    button(page, "Hold to hear").evaluate(tap)
    assert not sounding(page)


def test_an_ending_that_a_phone_is_speaking_is_nobodys_guess(served_table, monkeypatch):
    monkeypatch.setattr(PhoneVoice, "render", lambda *_: np.zeros(24 * RATE, np.float32))
    game_loop, phone, heard = served_table.play(), served_table.phone("Léa"), []
    served_table.do("start")
    answer = served_table.lines("Léa")[0].answer

    def overhear(samples, phrases, phones):
        now = game_loop.audio_io.now
        hits = tuple(Hit(one, 9.0, now, now + 0.01) for one in phrases if answer in one.forms)
        heard.append(Utterance(now, now + 0.01, answer, hits, microphone="<b>Zoé</b>"))

    phone.send("hear", stamp=phone.state["you"]["secret"]["stamp"], line=0)
    phone.expect("speech")
    served_table.source.skip(16)  # To where the line gives the answer.
    wait_until(lambda: game_loop.audio_io.now > 16)
    monkeypatch.setattr(served_table.recognition, "hear", overhear)
    monkeypatch.setattr(served_table.recognition, "collect", lambda: heard[-1:])
    wait_until(lambda: heard and len(heard) > 2)
    assert heard[-1].hits and not served_table.lines("Léa")[0].how
    phone.send("silent")
    wait_until(lambda: served_table.lines("Léa")[0].how)


def test_a_prohibition_is_spoken_with_its_required_words_at_the_players_rate(served_table, rendered):
    served_table.play("watzit")
    phone, seconds = served_table.phone("Léa"), []
    for rate in (1, 2):
        phone.send("hear", stamp=phone.state["you"]["secret"]["stamp"], line=0, rate=rate)
        samples, per_second = soundfile.read(io.BytesIO(base64.b64decode(phone.expect("speech")["wav"])))
        assert abs(samples).max() > 0.1
        seconds.append(len(samples) / per_second)
    one, two, three = served_table.lines("Léa")[0].answer.split("**")[1::2]
    assert rendered[0][0].endswith(f"Required words: {one}, {two} and {three}.")
    assert seconds[1] < 0.75 * seconds[0]


@pytest.mark.parametrize("served_table", [{"table.speech_rate": {"Léa": 1.5}}], indirect=True)
def test_the_earpiece_reads_a_card_that_reaches_neither_the_page_nor_the_loudspeaker(served_table, devices):
    served_table.play(earpiece=True)
    page, heard = devices.open(served_table.table.url), served_table.earpiece.lines
    lines = served_table.lines("Léa")

    def assert_hears(count, line):
        wait_until(lambda: page.evaluate("1") and len(heard) == count)
        assert card_words(heard[-1]) == card_words(line)

    key_press(page, "Léa's card")
    key_press(page, "Hear it in the earpiece")
    assert_hears(1, lines[0])
    key_press(page, "Next")
    assert_hears(2, lines[1])
    key_press(page, "Repeat")
    assert_hears(3, lines[1])
    audit(page)
    key_press(page, "Start")
    assert_hears(4, lines[0])
    key_press(page, "Found")
    assert_hears(5, lines[1])
    assert set(served_table.earpiece.rates) == {1.5}

    served_table.earpiece.trouble = Trouble.UNPLUGGED
    expect(button(page, "Resume")).to_be_visible()
    key_press(page, "Repeat")
    key_press(page, "Hide the card")
    key_press(page, "Léa's card")
    expect(button(page, "I am Léa: show me")).to_be_visible()
    expect(button(page, "Hear it in the earpiece")).to_have_count(0)
    assert card_words(served_table.loudspeaker.lines) == set()
    assert devices.words_sent_to(page) == {lines[0].answer}


def test_the_referee_and_a_screen_reader_never_announce_together(served_table, devices):
    game_loop = served_table.play()
    table = devices.open(served_table.table.url, before=witnessed)
    phone = devices.phone(served_table.table.phones_on(), "Max", before=witnessed)
    set_comfort(phone, "Send announcements to my screen reader")

    served_table.loudspeaker.seconds = 500
    game_loop.tell("A long speech.")
    for page in (table, phone):
        expect(page.locator(".latest")).to_contain_text("A long speech.")
        assert "long speech" not in str(page.evaluate("announced"))
    served_table.loudspeaker.seconds = 0.01
    served_table.do("stop")
    expect(phone.locator("#announcer")).to_contain_text("A long speech.")
    assert table.evaluate("announced") == ["Max has joined by phone."]
    # What gets only a tone is told, with no setting.
    for name in ("start", "found"):
        served_table.do(name)
    expect(table.locator("#announcer")).to_contain_text("Found")

    set_comfort(table, "My screen reader announces")
    wait_until(lambda: game_loop.audio_io.speaker.muted)
    press(table, "All commands")
    game_loop.tell("For the screen reader.")
    expect(table.get_by_role("dialog").get_by_role("log")).to_contain_text("For the screen reader.")
    wait_until(lambda: not game_loop.audio_io.speaker.busy)
    assert "For the screen reader." not in served_table.loudspeaker.lines
    assert table.locator("[aria-live]").count() == 1
    table.close()
    wait_until(lambda: not game_loop.audio_io.speaker.muted)


def test_every_theme_has_aaa_contrast(served_table, devices):
    served_table.play()
    for name in ("start", "found", "found", "found", "foul"):
        served_table.do(name)
    served_table.ring()
    page = devices.phone(served_table.table.phones_on(), "Max")
    grounds = set()
    for theme in ("Daylight", "Yellow on black", "Black on white", "Party"):
        press(page, "Display and sound")
        page.get_by_role("radio", name=theme).check()
        page.keyboard.press("Escape")
        assert page.evaluate(CONTRASTS) == []
        assert axe(page) == []
        grounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(grounds) == 4

    page.evaluate("document.documentElement.style.setProperty('--soft', '#9d8ce8')")
    assert page.evaluate(CONTRASTS) and "color-contrast-enhanced" in str(axe(page))


def test_at_400_percent_the_expression_and_its_buttons_are_on_the_screen(served_table, devices):
    served_table.play()
    page = devices.phone(served_table.table.phones_on(), "Léa")
    set_comfort(page, "Text size", "400%")
    page.reload()
    expect(page.locator("html")).to_have_css("font-size", "64px")
    assert page.evaluate("document.fonts.load('1em \"Atkinson Hyperlegible\"').then((faces) => faces.length)")
    press(page, "Start")
    page.evaluate(MESSAGE_WITNESS)
    press(page, "Pass")
    expect(page.locator(".toast")).to_have_text("Try the first expression!")
    card, toast, buttons = page.wait_for_function("() => window.boxes").json_value()
    assert max(card["bottom"], 0) <= toast["top"] < toast["bottom"] < buttons["top"]
    expect(page.locator(".face .current")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".toast")).to_have_count(1)
    press(page, "Found")
    for line in served_table.lines("Léa")[1:]:
        expect(page.locator(".face .current")).to_contain_text(line.answer)
        expect(page.locator(".face .current")).to_be_in_viewport(ratio=0.9)
        expect(button(page, "Found")).to_be_in_viewport(ratio=1)
        press(page, "Found")


def test_nothing_moves_once_motion_is_turned_down(served_table, devices):
    served_table.play()
    for name in ("start", "found", "found", "found", "finish"):
        served_table.do(name)
    moving = (
        "[...document.querySelectorAll('*')].some((one) => getComputedStyle(one).animationName !== 'none')"
    )
    page = devices.open(served_table.table.url, reduced_motion="no-preference")
    expect(page.locator(".podium")).to_be_visible()
    assert page.evaluate(moving)
    page.emulate_media(reduced_motion="reduce")
    assert not page.evaluate(moving)
    page.emulate_media(reduced_motion="no-preference")
    set_comfort(page, "No animations")
    assert not page.evaluate(moving)
    assert json.loads(page.evaluate("localStorage['arbitre.comfort']")) == {"still": True}
