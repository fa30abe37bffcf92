"""The players' phones, for a table that must be told aloud how to reach them."""

from collections.abc import Iterator
from contextlib import contextmanager

from assistant.announcer.catalogue import Catalogue
from assistant.errors import ArbitreError
from assistant.runtime.loop import GameLoop
from assistant.ui.handsfree.advert import Advert
from assistant.ui.web import Invitation, Table


class Phones:
    def __init__(self, table: Table, advert: Advert) -> None:
        self._table = table
        self._advert = advert
        self._named = False
        self._briefed: Invitation | None = None

    def turn_on(self) -> Invitation | None:
        """None if the machine is on no network."""
        try:
            invitation = self._table.phones_on()
        except ArbitreError:
            return None
        self.advertise()
        return invitation

    def advertise(self) -> None:
        """Follow the table, whose address may come late, or change."""
        if invitation := self._table.invitation:
            self._named = self._advert.show(invitation.addresses, invitation.port)

    def invite(self, catalogue: Catalogue) -> list[str]:
        """Turn them on. Returns the lines that give the address and the code, or say why not."""
        invitation = self.turn_on()
        if invitation is None:
            return [catalogue.text("handsfree.lacking.phones")]
        by_name = catalogue.text("handsfree.secrets.by_name", port=" ".join(str(invitation.port)))
        return [invitation.sentence(catalogue), *[by_name] * self._named]

    def briefing(self, catalogue: Catalogue) -> list[str]:
        """Phones keep their seats, so the address is not said again before each game."""
        invitation, briefed = self.turn_on(), self._briefed
        self._briefed = invitation
        return [
            catalogue.text("handsfree.secrets.phones"),
            *(self.invite(catalogue) if invitation is None or invitation != briefed else ()),
            catalogue.text("handsfree.secrets.phones_again"),
        ]

    @contextmanager
    def showing(self, game_loop: GameLoop) -> Iterator[None]:
        self._table.show(game_loop)
        try:
            yield
        finally:
            self._table.show(None)
