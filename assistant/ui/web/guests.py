"""What a phone's messages do."""

import asyncio
import secrets
import time
from collections.abc import Iterable

from assistant.audio.samples import RATE
from assistant.ui.web.hub import Hub
from assistant.ui.web.joining import sit
from assistant.ui.web.messages import FromGuest, Hear, Hello, Lending, Point, Press, Ready, Silent, Sit
from assistant.ui.web.playing import point, press
from assistant.ui.web.secret import as_wav, spoken_line
from assistant.ui.web.shown_game import ShownGame
from assistant.ui.web.visitors import Visitor

# How long a phone may take to get a line and to start playing it.
_DELIVERY_SECONDS = 0.5


async def serve_guest(hub: Hub, guest: Visitor, message: FromGuest) -> None:
    shown_game = hub.shown_game
    match message:
        case Hello() if not guest.admitted:
            _admit(hub, guest, message)
        case Sit() if guest.admitted:
            sit(hub, guest, message)
        case Ready() if guest.player:
            hub.ready[guest.player] = message.moment if message.on else ""
            hub.changed()
        case Lending() if guest.admitted:
            guest.lends = message.on
            hub.changed()
        case Silent() if guest.admitted:
            if shown_game and guest.spoken_line:
                _disregard(shown_game, *guest.spoken_line, seconds_left=0)
            guest.spoken_line = None
        case Press() if shown_game and guest.player in hub.players:
            await press(hub, shown_game, guest, message)
        case Point() if shown_game and guest.player:
            await point(shown_game, guest, message)
        case Hear() if shown_game and guest.player:
            _speak(hub, shown_game, guest, message)
        case _ if guest.admitted:
            guest.refuse("not_now")
        case _:
            guest.dismiss("wrong_code")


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
    guest.admitted, guest.phone = True, hello.phone or secrets.token_hex(8)
    hub.changed()


def _speak(hub: Hub, shown_game: ShownGame, guest: Visitor, message: Hear) -> None:
    """A phone has one line rendered at a time, and only its latest wish waits."""
    if message.line is None:
        text = shown_game.game_loop.catalogue.text("table.spoken.check")
    else:
        text = spoken_line(shown_game, guest.player, message.stamp, message.line)
    guest.speech_wanted = (message.number, text, message.rate) if text else None
    if not guest.rendering:
        guest.rendering = True
        hub.start(_render(hub, shown_game, guest))


async def _render(hub: Hub, shown_game: ShownGame, guest: Visitor) -> None:
    language, synthesiser = shown_game.game_loop.setup.language, shown_game.settings.voice.synthesiser
    try:
        while guest.speech_wanted:
            (number, text, rate), guest.speech_wanted, player = guest.speech_wanted, None, guest.player
            samples = await asyncio.to_thread(hub.voice.render, text, rate, language, synthesiser)
            if not len(samples):
                guest.refuse("no_voice")
            elif guest.player == player:
                guest.post({"type": "speech", "number": number, "wav": as_wav(samples)})
                openings = (line.opening for line in shown_game.lines_of(player))
                guest.spoken_line = _blanked(text, openings), shown_game.game_loop.audio_io.now
                _disregard(shown_game, *guest.spoken_line, len(samples) / RATE + _DELIVERY_SECONDS)
    finally:
        guest.rendering = False


def _blanked(text: str, openings: Iterable[str]) -> str:
    """A reader repeats the opening as they hear it, and that must count. The other words keep their rank."""
    for opening in filter(None, openings):
        text = text.replace(opening, " ".join("x" * len(opening.split())))
    return text


def _disregard(shown_game: ShownGame, text: str, since: float, seconds_left: float) -> None:
    """Headphones leak or come out, and any microphone may then hear the secret."""
    game_loop = shown_game.game_loop
    game_loop.disregard(text, since, game_loop.audio_io.now + seconds_left)
