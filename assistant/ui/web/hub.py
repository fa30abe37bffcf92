"""What is on show, who is looking, and what each of them is sent. It lives in the server's thread."""

import asyncio
import logging
import math
import secrets
import time
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from typing import Literal, TypeAlias

from assistant.audio.phones import PhoneMicrophones
from assistant.languages.language import Language
from assistant.runtime.recognition import Hearing
from assistant.runtime.updates import Snapshot
from assistant.ui.web.invitation import Invitation
from assistant.ui.web.presses import Offer
from assistant.ui.web.saved_seats import SavedSeats
from assistant.ui.web.seats import Seats
from assistant.ui.web.secret import PhoneVoice, comfort_of, moment_of, secret_view
from assistant.ui.web.setup_page import SetupPage, UploadedDecks
from assistant.ui.web.shown_game import ShownGame
from assistant.ui.web.views import Json, button_view, clock_view, game_view, hearing_of
from assistant.ui.web.visitors import Visitor

Wish: TypeAlias = Literal["again", "new"]

TRIAL_SEAT = "trial"

_TICK_SECONDS = 0.1
_PULSE_SECONDS = 1.0


class Hub:
    """With no `shown_game` or `setup_page`, pages wait and show the `progress`. No `seats`, no phones.

    During a `trial` of a phone's microphone there is no game, and one seat.
    """

    def __init__(self, language: Language, url: str) -> None:
        self.language = language
        self.url = url
        self.shown_game: ShownGame | None = None
        self.setup_page: SetupPage | None = None
        self.progress = ""
        self.wish: Wish | None = None
        self.seats: Seats | None = None
        self.saved_seats = SavedSeats()
        self.ready: dict[str, str] = {}  # The moment at which each player last was.
        self.invitation: Invitation | None = None
        self.secure_ports: dict[str, int] = {}  # By address.
        self.trial: PhoneMicrophones | None = None
        self.uploaded_decks = UploadedDecks()
        self.voice = PhoneVoice()
        self.visitors: list[Visitor] = []
        self.last_watched = -math.inf
        self._tasks: set[asyncio.Task[None]] = set()
        self._changed = asyncio.Event()
        self._pulsed_at = 0.0
        self._signs: object = None
        self._run = secrets.token_hex(4)  # By which a page knows that the program was restarted.

    @property
    def players(self) -> list[str]:
        if self.trial:
            return [TRIAL_SEAT]
        if self.shown_game:
            return _players(self.shown_game.game_loop.snapshot())
        return self.setup_page.players if self.setup_page else []

    @property
    def present(self) -> set[str]:
        """The players whose phone is connected."""
        return {visitor.player for visitor in self.visitors if visitor.player}

    @property
    def microphones(self) -> PhoneMicrophones | None:
        """Where the phones' sound goes, if anything is listening."""
        audio_io = self.shown_game and self.shown_game.game_loop.audio_io
        return audio_io.phones if audio_io and audio_io.wants_phones else self.trial

    def offers_for(self, visitor: Visitor, snapshot: Snapshot) -> list[Offer]:
        if not (self.shown_game and (visitor.host or visitor.player in _players(snapshot))):
            return []
        offers = self.shown_game.offers(snapshot, visitor.number, None if visitor.host else visitor.player)
        view = snapshot.view
        if not visitor.host and _asks_ready(snapshot):
            moment = moment_of(self.shown_game, view)
            if any(self.ready.get(player) != moment for player in self.present.intersection(view.holders)):
                return [offer for offer in offers if offer.choice.action.name != "start"]
        return offers

    def start(self, job: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def changed(self) -> None:
        self._changed.set()

    async def broadcast(self) -> None:
        """At each change, and ten times a second for what changes without a word, such as the level."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_TICK_SECONDS if self.visitors else None):
                    await self._changed.wait()
            changed = self._changed.is_set()
            self._changed.clear()
            try:
                self._send(changed)
            except Exception:
                logging.getLogger(__name__).exception("The pages could not be brought up to date")

    def bring_up_to_date(self) -> None:
        self._send(changed=True)

    def put_away(self, visitor: Visitor) -> None:
        peek, visitor.peek = visitor.peek, None
        if peek and peek.earpiece and self.shown_game:
            self.shown_game.game_loop.whisper("")

    def _send(self, changed: bool) -> None:
        shown_game, now = self.shown_game, time.monotonic()
        if shown_game:
            shown_game.game_loop.audio_io.speaker.muted = any(
                visitor.screen_reader for visitor in self.visitors
            )
        admitted = [visitor for visitor in self.visitors if visitor.admitted]
        if not admitted:
            return
        self.last_watched = now
        snapshot = shown_game.game_loop.snapshot() if shown_game else None
        signs, self._signs = self._signs, self._quiet_signs(snapshot, now)
        if changed or signs != self._signs:
            self._send_states(admitted, snapshot)
            if self.seats and not self.trial:
                self.saved_seats.save(self.seats.seating)
        level = snapshot.level if snapshot else self.setup_page.level if self.setup_page else 0.0
        pulse: Json = {"type": "pulse", "clock": clock_view(snapshot.view.clock) if snapshot else None}
        due = now - self._pulsed_at >= _PULSE_SECONDS
        if due:
            self._pulsed_at = now
        for visitor in admitted:
            if visitor.host:
                visitor.post(pulse | {"level": round(level, 3)})
            elif due:
                visitor.post(pulse)

    def _quiet_signs(self, snapshot: Snapshot | None, now: float) -> object:
        if snapshot is None or self.shown_game is None:
            return self.setup_page and self.setup_page.microphone
        seats = self.seats
        available = [player for player in _players(snapshot) if seats and seats.available(player, now)]
        return (
            hearing_of(snapshot),
            snapshot.speaking,
            snapshot.system_choices,
            snapshot.fetching,
            self.shown_game.game_loop.can_whisper,
            available,
            [visitor.buttons.settled(now) for visitor in self.visitors],
            self.microphones,
        )

    def _send_states(self, visitors: Sequence[Visitor], snapshot: Snapshot | None) -> None:
        shown_game, setup_page = self.shown_game, self.setup_page
        common: Json = {"type": "state", "language": self.language, "game": None, "buttons": []}
        if shown_game and snapshot:
            moment = moment_of(shown_game, snapshot.view)
            common |= {
                "game": game_view(shown_game, snapshot, self.url),
                "seats": self._seats(_players(snapshot), moment),
                "asks_ready": _asks_ready(snapshot) and moment,
            }
        elif setup_page and not setup_page.answer:
            common |= {"seats": self._seats(setup_page.players, setup_page.id), "asks_ready": setup_page.id}
        for visitor in visitors:
            state = common | (self._for_host if visitor.host else self._for_guest)(visitor, snapshot)
            if shown_game and snapshot:
                state["buttons"] = self._buttons(visitor, shown_game, snapshot)
            if not state.get("you") or visitor.host:
                state["invitation"] = self.invitation and self.invitation.shown
            visitor.post(state)

    def _for_guest(self, guest: Visitor, snapshot: Snapshot | None) -> Json:
        shown_game, setup_page, player = self.shown_game, self.setup_page, guest.player
        state: Json = {
            "microphone": self._microphone_offer(guest),
            "request": guest.request and guest.request.shown,
        }
        if shown_game and snapshot and player in _players(snapshot):
            state["you"] = you = _private(shown_game, player)
            if you["secret"] and self.seats:
                self.seats.note_seen(player, guest.known_as)
        elif setup_page and player in setup_page.players:
            state["you"] = {"player": player, "secret": None, **comfort_of(setup_page.settings, player)}
        return state

    def _buttons(self, visitor: Visitor, shown_game: ShownGame, snapshot: Snapshot) -> list[Json]:
        offers, now = self.offers_for(visitor, snapshot), time.monotonic()
        visitor.buttons.show(offers, now)
        settled, catalogue = visitor.buttons.settled(now), shown_game.game_loop.catalogue
        return [button_view(offer, snapshot.view.recap, catalogue, offer.key in settled) for offer in offers]

    def _microphone_offer(self, guest: Visitor) -> Json:
        """With no `port` there is no HTTPS. A phone takes the `free_seat` of a trial by itself."""
        free = self.trial and self.seats and not self.seats.taken(TRIAL_SEAT)
        return {
            "port": self.secure_ports.get(guest.reached_at),
            "wanted": bool(guest.player and self.microphones),
            "trial": bool(self.trial),
            "free_seat": TRIAL_SEAT if free else "",
        }

    def _seats(self, players: Sequence[str], moment: str) -> list[Json]:
        seats, present, now = self.seats, self.present, time.monotonic()
        lent = {visitor.player for visitor in self.visitors if visitor.lends}
        return [
            {
                "player": player,
                "emblem": seats.seating.emblems.get(player, "") if seats else "",
                "ready": self.ready.get(player) == moment,
                "microphone": player in lent,
                "phone": "here" if player in present else "away" if seats and seats.taken(player) else "none",
                "available": bool(seats and seats.available(player, now)),
            }
            for player in players
        ]

    def _for_host(self, visitor: Visitor, snapshot: Snapshot | None) -> Json:
        shown_game, setup_page = self.shown_game, self.setup_page
        state: Json = {"progress": self.progress, "phones": self.seats is not None, "run": self._run}
        if not (shown_game and snapshot):
            visitor.peek = None
            return state | {
                "setup_page": setup_page.shown() if setup_page and not setup_page.answer else None
            }
        view, peek = snapshot.view, visitor.peek
        if peek:
            on_phone = peek.player in self.present and not peek.earpiece
            if (
                on_phone
                or peek.moment != moment_of(shown_game, view)
                or not _still_holds(peek.player, snapshot)
            ):
                self.put_away(visitor)
        if peek := visitor.peek:
            state["you"] = _private(shown_game, peek.player, words=not peek.earpiece) | {
                "earpiece": peek.earpiece
            }
        types = view.secrets == "none" or snapshot.hearing == Hearing.OFF
        return state | {
            "earpiece": shown_game.game_loop.can_whisper,
            "requests": [guest.request.shown for guest in self.visitors if guest.request],
            "offers_more": shown_game.offers_more,
            "takes_guesses": shown_game.live and types and not visitor.peek,
            "typed": shown_game.live and snapshot.guessable and types,
        }


def _players(snapshot: Snapshot) -> list[str]:
    return [player for side in snapshot.view.sides for player in side.players]


def _asks_ready(snapshot: Snapshot) -> bool:
    """While everybody reads or draws, no phone may move play on until all say that they are ready."""
    starts = (choice for choice in snapshot.choices if choice.action.name == "start")
    return snapshot.view.secrets == "each" and any(not choice.seats for choice in starts)


def _still_holds(player: str, snapshot: Snapshot) -> bool:
    """A reader of printed cards holds nothing between two faces, and keeps the screen all the same."""
    view = snapshot.view
    return player in view.holders or (view.secrets == "reader" and view.phase == "turn")


def _private(shown_game: ShownGame, player: str, words: bool = True) -> Json:
    secret = secret_view(shown_game, player, words)
    return {"player": player, "secret": secret, **comfort_of(shown_game.settings, player)}
