"""Pages in a real Chromium, and the checks that every screen must pass."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

from tests.ui.web.served_table import PATIENCE, card_words

LAPTOP = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 844}
# A laptop's window, zoomed to 400%.
ZOOMED = {"width": 320, "height": 256}

# All of axe-core's usual rules, and two that it leaves off: AAA contrast, and WCAG 2.2's target size.
_AXE = """async () => {
    const rules = { "color-contrast-enhanced": { enabled: true }, "target-size": { enabled: true } };
    const { violations } = await axe.run({ rules, resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.map((at) => [id, at.html, at.failureSummary]));
}"""

_SMALL_TARGETS = """() => [...document.querySelectorAll("button, select, summary, input, a")]
    .filter((control) => control.checkVisibility())
    .map((control) => (control.type === "checkbox" ? control.closest("label") : control))
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
    .map((target) => target.outerHTML)"""

_BROKEN_WORDS = """() => [...document.querySelectorAll("button:not(.bare, .tool) > span")]
.flatMap((label) => {
    const text = label.firstChild, range = new Range();
    return [...(text?.data ?? "").matchAll(/\\p{L}+/gu)].filter(({ 0: word, index }) => {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return range.getClientRects().length > 1;
    }).map(([word]) => word);
})"""

_OVERFLOWS = """() => {
    return [...document.querySelectorAll("html, dialog[open], .card, .panel, button:not(.bare, .tool)")]
        .filter((box) => box.scrollWidth > box.clientWidth + 1)
        .map((box) => box.outerHTML.slice(0, 200));
}"""


def launch(playwright, *arguments):
    expect.set_options(timeout=PATIENCE * 1000)
    program = shutil.which("chromium")
    assert program, "Install Chromium: `python3 run.py test` does."
    # No name resolves, so the browser can reach nothing but the addresses that it is given.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2"
    return playwright.chromium.launch(
        executable_path=program, args=[offline, "--no-proxy-server", *arguments]
    )


@contextmanager
def running_chromium():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


class Devices:
    """Each page is a device of its own. `faults` gathers script errors and breaches of the policy.

    `received[page]` holds every WebSocket frame and HTTP response that came to it, and `asked` every URL.
    """

    def __init__(self, browser):
        self._browser, self._contexts, self.faults = browser, [], []
        self.received, self.asked = {}, set()

    def open(self, url, size=LAPTOP, before=None, **options):
        context = self._browser.new_context(viewport=size, **{"reduced_motion": "reduce"} | options)
        context.set_default_timeout(PATIENCE * 1000)
        self._contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))
        self._record(page)
        if before:
            before(page)
        page.goto(url)
        return page

    def phone(self, invitation, player, face_up=True, **options):
        """With `face_up`, its owner has asked that their card stay so."""
        page = self.open(invitation.url, PHONE, **options)
        if face_up:
            page.evaluate("import('/static/comfort.js').then((it) => it.setComfort('keepShown')(true))")
        sit(page, player)
        expect(page.locator("main.seat")).to_be_visible()
        return page

    def words_sent_to(self, page):
        page.evaluate("0")  # Frames are reported while the browser is being spoken to.
        received = self.received[page]
        received[:] = [one if isinstance(one, str) else _body(one) for one in received]
        return card_words(received)

    def _record(self, page):
        received = self.received[page] = []
        page.on("response", lambda response: received.append(response))
        page.on("request", lambda request: self.asked.add(request.url))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))

    def close(self):
        for context in self._contexts:
            context.close()


def _body(response):
    return response.body().decode(errors="replace")


def heading(page):
    return page.get_by_role("heading", level=1)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()


def sit(page, player):
    press(page, player)
    page.locator("main .big.primary").click()


def tab_to(page, name):
    """By the Tab key alone. Each stop on the way must show the focus."""
    target = button(page, name) if isinstance(name, str) else name
    expect(target).to_be_visible()
    stop = """(target) => {
        const active = document.activeElement;
        const marked = [active, active.closest("label") ?? active]
            .some((one) => getComputedStyle(one).outlineStyle !== "none");
        return [active === target, marked || active === document.body];
    }"""
    arrived = target.evaluate(stop)[0]
    for _ in range(60):
        if arrived:
            return
        page.keyboard.press("Tab")
        arrived, marked = target.evaluate(stop)
        assert marked
    raise AssertionError(f"Tab never reached {name}")


def key_press(page, name):
    tab_to(page, name)
    page.keyboard.press("Enter")


def axe(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_AXE)


def audit(page):
    """No violation, no small target, and no sideways scrolling: as it is, zoomed, and with 400% text."""
    assert axe(page) == []
    assert page.evaluate(_SMALL_TARGETS) == []
    assert page.evaluate(_BROKEN_WORDS) == []
    size = page.viewport_size
    enlarge = "(on) => { document.documentElement.style.fontSize = on ? '400%' : ''; }"
    for viewport, large_text in ((size, False), (ZOOMED, False), (PHONE, True)):
        page.set_viewport_size(viewport)
        page.evaluate(enlarge, large_text)
        assert page.evaluate(_OVERFLOWS) == [], (viewport, large_text)
    page.evaluate(enlarge, False)
    page.set_viewport_size(size)
