"""What a phone's messages do."""

import asyncio
import time

from assistant.ui.web.hub import Hub
from assistant.ui.web.messages import FromGuest, Hear, Hello, Press, Sit
from assistant.ui.web.secret import spoken_line
from assistant.ui.web.stage import Stage
from assistant.ui.web.visitors import Visitor

_renderings: set[asyncio.Task[None]] = set()


async def serve_guest(hub: Hub, guest: Visitor, message: FromGuest) -> None:
    stage = hub.stage
    match message:
        case Hello() if not guest.admitted:
            _admit(hub, guest, message)
        case Sit() if guest.admitted:
            _sit(hub, guest, message.player)
        case Press() if stage and guest.player in hub.players:
            await press(stage, guest, message)
        case Hear() if stage and guest.player:
            _speak(hub, stage, guest, message)
        case _ if guest.admitted:
            guest.refuse("not_now")
        case _:
            guest.dismiss("wrong_code")


async def press(stage: Stage, visitor: Visitor, message: Press) -> None:
    """Presses are taken one at a time, so that the second of two alike finds its key stale."""
    async with stage.pressing:
        action = stage.action_for(message, None if visitor.host else visitor.player)
        if action is None:
            visitor.refuse("too_late")
        else:
            await asyncio.to_thread(stage.party.submit, action)


def free_seat(hub: Hub, player: str) -> None:
    if hub.seats:
        hub.seats.free(player)
    _unseat(hub, player)


def _unseat(hub: Hub, player: str) -> None:
    for visitor in hub.visitors:
        if visitor.player == player:
            visitor.player = ""
    hub.changed()


def _admit(hub: Hub, guest: Visitor, hello: Hello) -> None:
    seats = hub.seats
    if seats is None:
        guest.dismiss("phones_off")
        return
    guest.player = seats.player_of(hello.token)
    if guest.player:
        seats.confirm(guest.player)
    elif refusal := seats.refusal(hello.code, guest.address, time.monotonic()):
        guest.dismiss(refusal)
        return
    guest.admitted = True
    hub.changed()


def _sit(hub: Hub, guest: Visitor, player: str) -> None:
    token = hub.seats.take(player, time.monotonic()) if hub.seats and player in hub.players else None
    if player and token is None:
        guest.refuse("seat_taken")
        return
    if guest.player and guest.player != player:
        free_seat(hub, guest.player)
    _unseat(hub, player)
    guest.player = player
    guest.post({"type": "seated", "token": token or ""})
    if player and hub.stage:
        # The whole table sees it, so that nobody takes another's seat unnoticed.
        party = hub.stage.party
        party.tell(party.catalogue.text("table.seated", player=player), aloud=False)


def _speak(hub: Hub, stage: Stage, guest: Visitor, message: Hear) -> None:
    """A phone has one line rendered at a time, and only its latest wish waits."""
    if message.line is None:
        text = stage.party.catalogue.text("table.spoken.check")
    else:
        text = spoken_line(stage, guest.player, message.stamp, message.line)
    guest.speech_wanted = (message.number, text, message.rate) if text else None
    if not guest.rendering:
        guest.rendering = True
        task = asyncio.create_task(_render(hub, stage, guest))
        _renderings.add(task)
        task.add_done_callback(_renderings.discard)


async def _render(hub: Hub, stage: Stage, guest: Visitor) -> None:
    language, synthesiser = stage.party.setup.language, stage.settings.voice.synthesiser
    try:
        while guest.speech_wanted:
            (number, text, rate), guest.speech_wanted, player = guest.speech_wanted, None, guest.player
            wav = await asyncio.to_thread(hub.voice.render, text, rate, language, synthesiser)
            if not wav:
                guest.refuse("no_voice")
            elif guest.player == player:
                guest.post({"type": "speech", "number": number, "wav": wav})
    finally:
        guest.rendering = False
