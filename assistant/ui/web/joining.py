"""How a phone gets a seat: at once, or by asking the host."""

import asyncio
import time

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.wording import announce
from assistant.rules.actions import Action
from assistant.rules.checks import SetupError, check_name
from assistant.rules.setup import those_named
from assistant.ui.web.hub import Hub
from assistant.ui.web.messages import MOST_PLAYERS, Consent, Sit
from assistant.ui.web.shown_game import ShownGame
from assistant.ui.web.visitors import SeatRequest, Visitor

_LOOK_SECONDS = 0.1


def sit(hub: Hub, guest: Visitor, message: Sit) -> None:
    """A name that is not yet at the table is a newcomer's."""
    guest.request = None
    name, seats, shown_game = " ".join(message.player.split()), hub.seats, hub.shown_game
    player = next(iter(those_named(hub.players, [name])), "")
    if not name:
        free_seat(hub, guest.player)
        guest.post({"type": "seated", "token": ""})
    elif not player:
        _welcome(hub, guest, name, message.emblem)
    elif not (seats and seats.available(player, time.monotonic())):
        guest.refuse("seat_taken")
    elif shown_game and seats.knows_anothers_secret(guest.known_as, player):
        _ask(hub, shown_game, guest, SeatRequest(player, message.emblem, newcomer=False))
    else:
        _seat(hub, guest, player, message.emblem)
    hub.changed()


def answer(hub: Hub, consent: Consent) -> None:
    for guest in hub.visitors:
        if guest.request and guest.request.number == consent.number:
            if consent.agreed:
                guest.request.agreed = True
            else:
                _decline(guest)


def free_seat(hub: Hub, player: str) -> None:
    if hub.seats:
        hub.seats.free(player)
    _unseat(hub, player)


def _unseat(hub: Hub, player: str) -> None:
    hub.ready.pop(player, None)
    for visitor in hub.visitors:
        if visitor.player == player:
            visitor.player = ""
    hub.changed()


def _seat(hub: Hub, guest: Visitor, player: str, emblem: str) -> None:
    guest.request = None
    token = hub.seats and hub.seats.take(player, time.monotonic(), emblem)
    if not token:
        guest.refuse("seat_taken")
        return
    if guest.player != player:
        free_seat(hub, guest.player)
    _unseat(hub, player)
    guest.player = player
    guest.post({"type": "seated", "token": token})
    if hub.shown_game:
        # The whole table sees it, so that nobody takes another's seat unnoticed.
        game_loop = hub.shown_game.game_loop
        game_loop.tell(game_loop.catalogue.text("table.seated", player=player), aloud=False)


def _welcome(hub: Hub, guest: Visitor, name: str, emblem: str) -> None:
    shown_game, setup_page = hub.shown_game, hub.setup_page
    try:
        check_name(name, hub.players, hub.language)
    except SetupError as error:
        guest.post({"type": "notice", "text": announce(error.refusal, Catalogue(hub.language)).text})
        return
    if shown_game and shown_game.live:
        _ask(hub, shown_game, guest, SeatRequest(name, emblem, newcomer=True))
    elif setup_page and hub.seats and len(hub.players) < MOST_PLAYERS:
        setup_page.entered.append(name)
        # Somebody of that name may have sat here in an earlier game.
        free_seat(hub, name)
        _seat(hub, guest, name, emblem)
    else:
        guest.refuse("not_now")


def _ask(hub: Hub, shown_game: ShownGame, guest: Visitor, request: SeatRequest) -> None:
    guest.request, game_loop = request, shown_game.game_loop
    kind = "newcomer" if request.newcomer else "change"
    game_loop.tell(game_loop.catalogue.text(f"table.request.{kind}", player=request.player), aloud=False)
    hub.start(_see_through(hub, shown_game, guest, request))


async def _see_through(hub: Hub, shown_game: ShownGame, guest: Visitor, request: SeatRequest) -> None:
    while guest.request is request and guest in hub.visitors:
        if hub.shown_game is not shown_game:
            guest.request = None
        elif request.player in hub.players and (request.agreed or request.newcomer):
            _seat(hub, guest, request.player, request.emblem)
        elif request.newcomer:
            await _bring_in(hub, shown_game, guest, request)
        await asyncio.sleep(_LOOK_SECONDS if guest.request is request else 0)
    hub.changed()


async def _bring_in(hub: Hub, shown_game: ShownGame, guest: Visitor, request: SeatRequest) -> None:
    """A game takes a newcomer between turns. With no host's page open, the referee asks the table."""
    game_loop = shown_game.game_loop
    choices = game_loop.snapshot().choices
    joins = [choice for choice in choices if choice.action.name == "join"]
    asked = any(choice.reply for choice in joins)
    if request.agreed and joins:
        await asyncio.to_thread(game_loop.submit, Action("join", players=(request.player,)))
    elif not request.put_to_the_table:
        if joins and not asked and not any(visitor.host for visitor in hub.visitors):
            request.put_to_the_table = True
            await asyncio.to_thread(
                game_loop.submit, Action("join", players=(request.player,), how="assumed")
            )
        return
    elif asked:
        return
    if request.player not in hub.players:
        _decline(guest)


def _decline(guest: Visitor) -> None:
    guest.request = None
    guest.refuse("declined")
