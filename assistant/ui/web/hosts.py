"""What the host's page's messages do."""

import asyncio

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.wording import announce
from assistant.decks.editions import WhichEditionError
from assistant.errors import ArbitreError
from assistant.rules.checks import SetupError
from assistant.runtime.printed import edition_label
from assistant.ui.web.guests import free_seat, press
from assistant.ui.web.hub import Hub
from assistant.ui.web.lobby import Lobby
from assistant.ui.web.messages import (
    Free,
    FromHost,
    Guess,
    Hear,
    Look,
    Next,
    Press,
    Saved,
    Start,
    Switch,
    TryMicrophone,
)
from assistant.ui.web.phones import Phones
from assistant.ui.web.secret import Peek, comfort_of, moment_of, spoken_line
from assistant.ui.web.stage import Stage
from assistant.ui.web.visitors import Visitor


async def serve_host(hub: Hub, phones: Phones, host: Visitor, message: FromHost) -> None:
    stage, lobby = hub.stage, hub.lobby
    match message:
        case Switch(type="phones"):
            _switch_phones(phones, host, message.on)
        case Switch():
            host.screen_reader = message.on
        case Free():
            free_seat(hub, message.player)
        case TryMicrophone() if lobby:
            await asyncio.to_thread(lobby.try_microphone, message.name)
        case Start() if lobby:
            await _start(hub, lobby, host, message)
        case Saved() if lobby:
            await _resume_or_discard(lobby, host, message)
        case Next() if stage and stage.offers_more:
            hub.wish = message.type
            stage.party.leave()
        case Press() if stage:
            await press(stage, host, message)
        case Guess() if stage and stage.live:
            if not await asyncio.to_thread(stage.party.type, message.text):
                host.refuse("wrong_guess", text=message.text)
        case Look() if stage:
            _look(hub, stage, host, message)
        case Hear() if stage:
            _whisper(stage, host, message)
        case _:
            host.refuse("not_now")
    hub.changed()


async def host_left(hub: Hub, host: Visitor) -> None:
    hub.put_away(host)
    if hub.lobby and not any(visitor.host for visitor in hub.visitors):
        await asyncio.to_thread(hub.lobby.release_microphone)


def _switch_phones(phones: Phones, host: Visitor, on: bool) -> None:
    if not on:
        phones.turn_off()
        return
    try:
        phones.turn_on()
    except ArbitreError as error:
        host.refuse("no_network", detail=str(error))


async def _start(hub: Hub, lobby: Lobby, host: Visitor, form: Start) -> None:
    try:
        await asyncio.to_thread(lobby.start, form, hub.shelf)
    except WhichEditionError as error:
        catalogue = Catalogue(form.language)
        editions = [(each.number, edition_label(each, catalogue)) for each in error.editions]
        host.refuse("setup", text=catalogue.text("party.which_edition"), editions=editions)
    except SetupError as error:
        worded = announce(error.refusal, Catalogue(form.language)).text
        explained = error.refusal.fields["reason"] in ("setup", "small_deck")
        host.refuse("setup", text=worded, detail=str(error) if explained else "")
    except ArbitreError as error:
        host.refuse("setup", text=Catalogue(form.language).text("say.refused.setup"), detail=str(error))
    else:
        hub.language = form.language


async def _resume_or_discard(lobby: Lobby, host: Visitor, message: Saved) -> None:
    try:
        await asyncio.to_thread(lobby.resume if message.type == "resume" else lobby.discard, message.number)
    except ArbitreError:
        host.refuse("saved_gone")


def _look(hub: Hub, stage: Stage, host: Visitor, look: Look) -> None:
    hub.put_away(host)
    if not look.player:
        return
    view = stage.party.snapshot().view
    # A player whose phone is connected has their card there, and on no other screen.
    allowed = stage.party.can_whisper if look.earpiece else look.player not in hub.present
    if allowed and stage.live and look.player in view.holders:
        host.peek = Peek(look.player, look.earpiece, moment_of(stage, view))
    else:
        host.refuse("not_now")


def _whisper(stage: Stage, host: Visitor, message: Hear) -> None:
    peek, earpiece = host.peek, stage.party.room.earpiece
    if peek and peek.earpiece and earpiece and message.line is not None:
        _, earpiece.speaker.rate = comfort_of(stage, peek.player)
        stage.party.whisper(spoken_line(stage, peek.player, message.stamp, message.line))
