"""A table page and three phones play to the end. Max has only a keyboard, and Zoé has no phone.

Every screen is audited as it comes, and all that each device receives is searched for secrets.
"""

from itertools import count
from urllib.parse import urlsplit

from playwright.sync_api import expect

from assistant.runtime.preparing import Request, prepare
from tests.support.virtual_audio import wait_until
from tests.ui.web.pages import PHONE, audit, button, heading, key_press, press
from tests.ui.web.served_table import DECKS, PLAYERS, card_words

ZOE = PLAYERS[2]


class Sitting:
    def __init__(self, served_table, devices):
        self.served_table, self.devices = served_table, devices
        self.table = devices.open(served_table.table.url)
        press(self.table, "Phones")
        press(self.table, "Turn phones on")
        expect(self.table.get_by_role("dialog").get_by_role("img")).to_be_visible()
        invitation = served_table.table.invitation
        self.lea = devices.phone(invitation, "Léa", has_touch=True)
        self.hugo = devices.phone(invitation, "Hugo")
        self.max = devices.open(invitation.url.partition("phone")[0], PHONE)
        expect(heading(self.max)).to_have_text("Join the game")
        self.max.keyboard.press("Tab")
        self.max.keyboard.press("Tab")
        self.max.keyboard.type(self.table.get_by_role("dialog").locator(".code").inner_text() + "\n")
        expect(heading(self.max)).to_have_text("Who are you?")
        self.pages = {"Léa": self.lea, "Max": self.max, "Hugo": self.hugo, ZOE: self.table}
        self._checks = count()

    def sit_down(self):
        key_press(self.max, "Max")
        key_press(self.max, "Yes, that's me")
        expect(self.table.get_by_role("dialog")).to_contain_text("Max connected")
        self.table.keyboard.press("Escape")

    def assert_only_sent_to(self, player, words=None):
        """Once every page has caught up, these words have reached their owner's device and no other."""
        mark = f"Check {next(self._checks)}."
        self.served_table.game_loop.tell(mark, aloud=False)
        words = words or self.served_table.words(player)
        assert words
        for owner, page in self.pages.items():
            wait_until(
                lambda page=page: page.evaluate("1") and mark in str(self.devices.received[page][-99:])
            )
            assert self.devices.words_sent_to(page) & words == (words if owner == player else set()), owner

    def assert_nothing_else_went_out(self, shown):
        for page in self.pages.values():
            assert self.devices.words_sent_to(page) <= shown
        assert {urlsplit(url).hostname for url in self.devices.asked} == {"127.0.0.1", "127.0.0.2"}

    def expect_scores(self, *scores):
        for page in self.pages.values():
            expect(page.locator(".score")).to_have_text([str(score) for score in scores])


def seed_with_a_challenge(served_table):
    deals = (
        prepare(Request("konito", decks=(DECKS["konito"],), seed=n), served_table.settings) for n in count()
    )
    return next(setup.seed for setup in deals if setup.deal.faces[0].challenge)


def test_konito(served_table, devices):
    served_table.play(turns=3, seed=seed_with_a_challenge(served_table))
    sitting = Sitting(served_table, devices)
    table, lea, max_, hugo = sitting.table, sitting.lea, sitting.max, sitting.hugo
    audit(max_)
    audit(table)
    sitting.sit_down()
    expect(table.locator(".members").first).to_have_text("Léa, <b>Zoé</b>")
    expect(lea.locator(".face li").first).to_contain_text(served_table.lines("Léa")[0].opening)
    sitting.assert_only_sent_to("Léa")
    audit(table)
    audit(lea)

    # Léa wins a card out of order, is buzzed on the next, and is suspected on the third.
    button(lea, "Start").tap()
    served_table.reach("turn")
    shown = served_table.words("Léa")
    expect(table.get_by_role("timer")).to_be_visible()
    expect(lea.locator(".face .current")).to_be_visible()
    lea.locator(".face li").nth(2).tap()
    button(lea, "Found").tap()
    expect(lea.locator(".face .found")).to_contain_text(served_table.lines("Léa")[2].answer)
    expect(table.locator(".latest")).to_contain_text(f"Found: {served_table.lines('Léa')[2].answer}")
    for page in (table, lea, hugo):
        audit(page)
    for left in (2, 1):
        expect(lea.locator(".face li:not(.found)")).to_have_count(left)
        press(lea, "Found")
    sitting.expect_scores(1, 0)
    sitting.assert_only_sent_to("Léa")
    shown |= served_table.words("Léa")
    press(hugo, "Foul")
    expect(lea.locator(".latest")).to_contain_text("Foul by Léa")
    sitting.assert_only_sent_to("Léa")
    shown |= served_table.words("Léa")
    served_table.do("suspect", value="ending")
    served_table.ring()
    expect(heading(table)).to_contain_text("Did Léa say")
    audit(table)
    key_press(max_, "No foul")
    expect(table.locator(".recap .verdict .badge")).to_have_text(["Won", "Foul", "Unfinished"])
    press(table, "Allow card 3")
    sitting.expect_scores(2, 0)
    press(lea, "Take away card 3")
    sitting.expect_scores(1, 0)
    audit(table)
    audit(hugo)

    # Max reads, by keyboard: a find that he takes back, a pass, then a whole card.
    sitting.assert_only_sent_to("Max")
    key_press(max_, "Start")
    key_press(max_, "Found")
    expect(max_.locator(".face .found")).to_have_count(1)
    key_press(max_, "Undo")
    expect(max_.locator(".face .found")).to_have_count(0)
    max_.keyboard.press("f")
    expect(max_.locator(".face .found")).to_have_count(1)
    shown |= served_table.words("Max")
    key_press(max_, "Pass")
    expect(max_.locator(".latest")).to_contain_text("passed")
    sitting.assert_only_sent_to("Max")
    shown |= served_table.words("Max")
    for left in (3, 2, 1):
        expect(max_.locator(".face li:not(.found)")).to_have_count(left)
        key_press(max_, "Found")
    sitting.expect_scores(1, 1)
    shown |= served_table.words("Max")
    served_table.ring()

    # Only the opponents call the challenge. Zoé then has the laptop turned to her.
    expect(heading(lea)).to_contain_text("one, two or three")
    expect(button(lea, "Challenge 2")).to_have_count(0)
    audit(max_)
    key_press(max_, "Challenge 2")
    expect(table.locator(".challenge")).to_be_visible()
    press(table, f"{ZOE}'s card")
    audit(table)
    assert not devices.words_sent_to(table) & served_table.words(ZOE)
    press(table, f"I am {ZOE}: show me")
    expect(table.locator(".face")).to_be_visible()
    press(table, "Start")
    expect(table.locator(".face .current")).to_be_visible()
    sitting.assert_only_sent_to(ZOE)
    shown |= served_table.words(ZOE)
    audit(table)
    served_table.ring()

    for page in sitting.pages.values():
        expect(page.locator(".podium .points")).to_have_count(2)
    points = [f"{score} point{'s' * (score != 1)}" for score in sorted(served_table.scores, reverse=True)]
    expect(table.locator(".podium .points")).to_have_text(points)
    table.get_by_text("The chart in figures").click()
    expect(table.locator(".chart details li").last).to_contain_text("The Foxes 0, 0, 1")
    audit(table)
    audit(max_)
    sitting.assert_nothing_else_went_out(shown)
    public = card_words(served_table.game_loop.snapshot().captions)
    assert card_words(table.locator("#announcer").inner_text()) <= public


def test_watzit(served_table, devices):
    served_table.play("watzit", turns=4)
    sitting = Sitting(served_table, devices)
    table, lea, max_, hugo = sitting.table, sitting.lea, sitting.max, sitting.hugo
    sitting.sit_down()
    expect(lea.locator(".prohibition strong")).to_have_count(3)
    expect(lea.locator(".prohibition")).to_contain_text("<i>to</i>")
    audit(table)
    audit(lea)

    # Max pays for a new card. Zoé peeks at hers on the laptop.
    before = served_table.words("Max")
    key_press(max_, "Show my card")
    key_press(max_, "New action")
    expect(max_.locator(".sign")).to_have_count(2)
    audit(max_)
    shown = served_table.words("Max")
    sitting.assert_only_sent_to("Max")
    key_press(max_, "Take the new card")
    expect(max_.locator(".sign")).to_have_count(1)
    assert len(served_table.words("Max") - before) == 3
    press(table, "Pass and peek")
    press(table, f"I am {ZOE}: show me")
    expect(table.locator(".sign")).to_be_visible()
    audit(table)
    press(table, "Hide the card")
    sitting.expect_scores(1, 0, 1, 1)
    hands = {player: served_table.words(player) for player in PLAYERS}
    for player in PLAYERS:
        sitting.assert_only_sent_to(player)

    press(table, "Start")
    expect(button(table, "Hugo has finished")).to_be_visible()
    later = {player: hands[player] - served_table.words(player) for player in PLAYERS}
    audit(table)
    audit(max_)
    key_press(max_, "I've finished")
    press(table, "Everybody has finished")

    # Max's sign is found by two at once, Zoé's by nobody, Hugo's by Léa, and Léa's is lost to a foul.
    expect(heading(max_)).to_contain_text("Max, show")
    key_press(max_, "Start")
    expect(button(hugo, "Foul")).to_be_visible()
    sitting.assert_only_sent_to("Max")
    audit(max_)
    key_press(max_, "Found")
    key_press(max_, "Several at once")
    for finder in ("Léa", "Hugo"):
        box = max_.get_by_role("checkbox", name=finder)
        while not box.evaluate("(box) => box === document.activeElement"):
            max_.keyboard.press("Shift+Tab")
        max_.keyboard.press("Space")
    audit(max_)
    audit(table)
    key_press(max_, "Confirm")
    sitting.expect_scores(2, 4, 1, 2)

    press(table, "Start")
    served_table.reach("guessing")
    served_table.ring()
    expect(table.locator(".recap .verdict .badge")).to_have_text("Lost")
    table.get_by_text("Correct this ruling").click()
    audit(table)
    press(table, "Max found it")
    sitting.expect_scores(2, 7, 4, 2)

    sitting.assert_only_sent_to("Hugo")
    for name in ("Start", "Found", "Léa"):
        press(hugo, name)
    sitting.expect_scores(5, 7, 4, 5)
    button(lea, "Start").tap()
    sitting.assert_only_sent_to("Léa")
    press(hugo, "Foul")

    for page in sitting.pages.values():
        expect(heading(page)).to_have_text("Victory for Max!")
    audit(table)
    audit(lea)
    for player in PLAYERS:
        sitting.assert_only_sent_to(player, later[player])
    sitting.assert_nothing_else_went_out(shown.union(*hands.values()))
    press(table, "Play again")
    wait_until(lambda: served_table.game_loop.leaving)
    assert served_table.table.wish == "again"
