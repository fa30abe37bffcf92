"""What the host's page's messages do."""

import asyncio

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.wording import announce
from assistant.decks.editions import WhichEditionError
from assistant.errors import ArbitreError
from assistant.languages.messages import worded_in
from assistant.rules.checks import SetupError
from assistant.runtime.printed import edition_label
from assistant.ui.web.hub import Hub
from assistant.ui.web.joining import answer, free_seat
from assistant.ui.web.messages import (
    Consent,
    Draft,
    Free,
    FromHost,
    Guess,
    Hear,
    Look,
    Next,
    Point,
    Press,
    Saved,
    Start,
    Switch,
    TryMicrophone,
)
from assistant.ui.web.phones import Phones
from assistant.ui.web.playing import point, press
from assistant.ui.web.secret import Peek, comfort_of, moment_of, spoken_line
from assistant.ui.web.setup_page import SetupPage
from assistant.ui.web.shown_game import ShownGame
from assistant.ui.web.visitors import Visitor


async def serve_host(hub: Hub, phones: Phones, host: Visitor, message: FromHost) -> None:
    shown_game, setup_page = hub.shown_game, hub.setup_page
    match message:
        case Switch(type="phones"):
            with worded_in(hub.language):
                _switch_phones(phones, host, message.on)
        case Switch():
            host.screen_reader = message.on
        case Free():
            free_seat(hub, message.player)
        case Consent():
            answer(hub, message)
        case Draft():
            if setup_page and not setup_page.answer:
                hub.language = message.language
                setup_page.list_players(message.players)
        case TryMicrophone() if setup_page:
            await asyncio.to_thread(setup_page.try_microphone, message.name)
        case Start() if setup_page:
            await _start(hub, setup_page, host, message)
        case Saved() if setup_page:
            await _resume_or_discard(setup_page, host, message)
        case Next() if shown_game and shown_game.offers_more:
            hub.wish = message.type
            shown_game.game_loop.leave()
        case Press() if shown_game:
            await press(hub, shown_game, host, message)
        case Point() if shown_game:
            await point(shown_game, host, message)
        case Guess() if shown_game and shown_game.live:
            if not await asyncio.to_thread(shown_game.game_loop.type, message.text):
                host.refuse("wrong_guess", text=message.text)
        case Look() if shown_game:
            _look(hub, shown_game, host, message)
        case Hear() if shown_game:
            _whisper(shown_game, host, message)
        case _:
            host.refuse("not_now")
    hub.changed()


async def host_left(hub: Hub, host: Visitor) -> None:
    hub.put_away(host)
    if hub.setup_page and not any(visitor.host for visitor in hub.visitors):
        await asyncio.to_thread(hub.setup_page.release_microphone)


def _switch_phones(phones: Phones, host: Visitor, on: bool) -> None:
    if not on:
        phones.turn_off()
        phones.forget()
        return
    try:
        phones.turn_on()
    except ArbitreError as error:
        host.refuse("no_network", detail=str(error))


async def _start(hub: Hub, setup_page: SetupPage, host: Visitor, form: Start) -> None:
    try:
        with worded_in(form.language):
            await asyncio.to_thread(setup_page.start, form, hub.uploaded_decks)
    except WhichEditionError as error:
        catalogue = Catalogue(form.language)
        editions = [(each.number, edition_label(each, catalogue)) for each in error.editions]
        host.refuse("setup", text=catalogue.text("runtime.which_edition"), editions=editions)
    except SetupError as error:
        worded = announce(error.refusal, Catalogue(form.language)).text
        explained = error.refusal.fields["reason"] in ("setup", "small_deck")
        host.refuse("setup", text=worded, detail=str(error) if explained else "")
    except ArbitreError as error:
        host.refuse("setup", text=Catalogue(form.language).text("say.refused.setup"), detail=str(error))
    else:
        hub.language = form.language


async def _resume_or_discard(setup_page: SetupPage, host: Visitor, message: Saved) -> None:
    try:
        await asyncio.to_thread(
            setup_page.resume if message.type == "resume" else setup_page.discard, message.number
        )
    except ArbitreError:
        host.refuse("saved_gone")


def _look(hub: Hub, shown_game: ShownGame, host: Visitor, look: Look) -> None:
    hub.put_away(host)
    if not look.player:
        return
    view = shown_game.game_loop.snapshot().view
    # A player whose phone is connected has their card there, and on no other screen.
    allowed = shown_game.game_loop.can_whisper if look.earpiece else look.player not in hub.present
    if allowed and shown_game.live and look.player in view.holders:
        host.peek = Peek(look.player, look.earpiece, moment_of(shown_game, view))
        hub.ready[look.player] = host.peek.moment
    else:
        host.refuse("not_now")


def _whisper(shown_game: ShownGame, host: Visitor, message: Hear) -> None:
    peek, earpiece = host.peek, shown_game.game_loop.audio_io.earpiece
    if peek and peek.earpiece and earpiece and message.line is not None:
        earpiece.speaker.rate = comfort_of(shown_game.settings, peek.player)["speech_rate"] or 1.0
        shown_game.game_loop.whisper(spoken_line(shown_game, peek.player, message.stamp, message.line))
