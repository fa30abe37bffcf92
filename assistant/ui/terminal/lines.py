"""The plain view: each change is printed once, as a line, and nothing is redrawn."""

import sys

from assistant.announcer.catalogue import Catalogue
from assistant.runtime.updates import Caption
from assistant.ui.terminal.controls import Frame, Offer
from assistant.ui.terminal.keyboard import TAB
from assistant.ui.terminal.text import printable, recap_summary, spelt_out

_WIPE_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


class Lines:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._last: dict[str, list[str]] = {}
        self._viewer = ""
        self._mentioned: set[Offer] = set()

    def show(self, frame: Frame, captions: list[Caption]) -> None:
        if self._viewer and frame.viewer != self._viewer and sys.stdout.isatty():
            print(_WIPE_SCREEN_AND_SCROLLBACK, end="")
        self._viewer = frame.viewer
        for caption in captions:
            print(printable(caption.text), file=sys.stderr if caption.notice else sys.stdout, flush=True)
        self._print_if_new("recap", self._recap(frame))
        self._print_if_new("secret", self._secret(frame))
        self._print_if_new("note", [frame.note] if frame.note else [])
        self._print_if_new("keys", self._keys([offer for offer in frame.offers if not offer.quiet]))
        # Those that are always there are told once.
        fresh = [offer for offer in frame.offers if offer.quiet and offer not in self._mentioned]
        self._mentioned.update(offer for offer in fresh if not offer.key.isdecimal())
        self._print_if_new("more", self._keys(fresh))

    def _print_if_new(self, part: str, lines: list[str]) -> None:
        if lines != self._last.get(part):
            self._last[part] = lines
            for line in lines:
                print(printable(line), flush=True)

    def _recap(self, frame: Frame) -> list[str]:
        return [
            f"{item.number}. {self._catalogue.text(f'outcome.{item.outcome}')}. {recap_summary(item)}"
            for item in frame.snapshot.view.recap
        ]

    def _secret(self, frame: Frame) -> list[str]:
        printed = []
        for card in frame.secret:
            printed.append(self._catalogue.text(f"terminal.card.{card.kind}", player=frame.viewer))
            printed += [
                spelt_out(line, frame.snapshot.view.game, self._catalogue)
                for line in card.lines
                if not line.how
            ]
        return printed

    def _keys(self, offers: list[Offer]) -> list[str]:
        listed = [f"{self._name(offer.key)} = {offer.label}" for offer in offers if offer.key != TAB]
        return [", ".join(listed) + "."] if listed else []

    def _name(self, key: str) -> str:
        wording = f"terminal.line_key.{key}"
        return self._catalogue.text(wording) if wording in self._catalogue else key
