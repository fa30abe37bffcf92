"""Between games: the set-up page's offer, its uploaded decks and its microphone check."""

import secrets
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeAlias

from assistant.announcer.catalogue import Catalogue
from assistant.audio.microphone import Microphone
from assistant.audio.routes import device_names
from assistant.audio.trouble import DeviceError
from assistant.decks.checking import check
from assistant.decks.reading import Upload, read_deck
from assistant.errors import ArbitreError
from assistant.languages.language import LANGUAGES, Language
from assistant.languages.messages import say
from assistant.rules.kind import GameKind
from assistant.rules.registry import GAMES
from assistant.rules.setup import Setup
from assistant.runtime import unfinished
from assistant.runtime.saved import Journal
from assistant.settings import Settings
from assistant.ui.web.messages import Start, form_rules
from assistant.ui.web.new_game import NewGame, new_game_for
from assistant.ui.web.preferences import kept_rules

Answer: TypeAlias = NewGame | Journal

_DECKS_KEPT = 16
_REMARKS_SHOWN = 20

_SILENT_SECONDS = 1.5


class SetupPage:
    """The first answer stands. Any thread may use it, and most of its methods block.

    `saved` are the games that may be resumed. `last` is the one just played, and `fault` what stopped it.
    """

    def __init__(self, settings: Settings, last: Setup | None = None, fault: str = "") -> None:
        self.answer: Answer | None = None
        self.settings = settings
        self.entered: list[str] = []
        self._listed = last.players if last else ()
        self.saved = unfinished.on_offer()
        self._last, self._fault = last, fault
        self.id = secrets.token_hex(4)
        self._devices: dict[str, list[str]] = {"input": [], "output": []}
        self._microphone: Microphone | None = None
        self._absent = self._closed = False
        self._lock = threading.Lock()

    @property
    def players(self) -> list[str]:
        """Those on the host's form, and those `entered` on phones that it has yet to take in."""
        return list(dict.fromkeys([*self._listed, *self.entered]))

    def list_players(self, players: Sequence[str]) -> None:
        self._listed = tuple(players)
        self.entered = [name for name in self.entered if name not in players]

    @property
    def level(self) -> float:
        microphone = self._microphone
        return microphone.level if microphone else 0.0

    @property
    def microphone(self) -> str:
        """ "on", "off" until it is tried, "absent", or the name of its trouble."""
        microphone = self._microphone
        if microphone is None:
            return "absent" if self._absent else "off"
        mute = microphone.silent_seconds > _SILENT_SECONDS and not microphone.silence.ever_sounded
        return str(microphone.trouble or ("silent" if mute else "on"))

    def shown(self) -> dict[str, object]:
        settings, rules = self.settings, self.settings.rules
        return {
            "id": self.id,
            "entered": list(self.entered),
            "games": {name: _game_view(game) for name, game in GAMES.items()},
            "rules": {name: rules.value(name) for name in form_rules()},
            "kept": kept_rules(),
            "printed": rules.printed,
            "people": {
                "extra_seconds": rules.extra_seconds,
                "text_size": settings.table.text_size,
                "speech_rate": settings.table.speech_rate,
                **{
                    mark: dict.fromkeys(rules.value(f"{game.name}.{option}"), True)
                    for game in GAMES.values()
                    for mark, option in game.form.marks.items()
                },
            },
            "sound": {"microphone": settings.sound.microphone, "earpiece": settings.sound.earpiece},
            "devices": self._devices,
            "microphone": self.microphone,
            "saved": [_saved_view(game) for game in self.saved],
            "last": _outline(self._last),
            "fault": self._fault,
        }

    def try_microphone(self, name: str) -> None:
        with self._lock:
            self._release()
            if self._closed:
                return
            with suppress(DeviceError):
                self._devices = {"input": device_names("input"), "output": device_names("output")}
            with suppress(DeviceError):
                self._microphone = Microphone(name or None)
            self._absent = self._microphone is None

    def release_microphone(self) -> None:
        with self._lock:
            self._release()

    def start(self, form: Start, uploaded_decks: "UploadedDecks") -> None:
        """Raises ArbitreError if the game cannot be played."""
        decks = [uploaded_decks.get(deck) for deck in form.decks]
        new_game = new_game_for(form, decks, self.settings)
        self.answer = self.answer or new_game

    def resume(self, number: int) -> None:
        """Raises ArbitreError if that game is no longer to be had."""
        with self._changing_saved():
            if not (self.answer or self._closed):
                self.answer = unfinished.reopen(number)

    def discard(self, number: int) -> None:
        """Raises ArbitreError if that game is no longer as it was shown."""
        with self._changing_saved():
            for game in self.saved:
                if game.number == number:
                    unfinished.discard(game)
            self.saved = tuple(game for game in self.saved if game.number != number)

    @contextmanager
    def _changing_saved(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except ArbitreError:
                self.saved = unfinished.on_offer()
                raise

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._release()

    def _release(self) -> None:
        microphone, self._microphone = self._microphone, None
        if microphone:
            microphone.close()


class UploadedDecks:
    """The decks uploaded this evening. They stay in memory."""

    def __init__(self) -> None:
        self._decks: dict[str, Upload] = {}

    def add(self, upload: Upload, game: str, language: Language, instead_of: str = "") -> dict[str, object]:
        """What the page shows of it. Raises ArbitreError if it is no deck."""
        reading = read_deck(upload, game)
        report = check(reading, language)
        deck = instead_of if instead_of in self._decks else secrets.token_hex(8)
        if reading.entries:
            self._decks = dict([*self._decks.items(), (deck, upload)][-_DECKS_KEPT:])
        remarks = [*report.problems, *report.warnings]
        return {
            "id": deck,
            "game": reading.game,
            "rows": len(reading.entries),
            "playable": bool(reading.entries),
            "faulty": bool(report.problems),
            "remarks": remarks[:_REMARKS_SHOWN],
            "more": max(0, len(remarks) - _REMARKS_SHOWN),
        }

    def get(self, deck: str) -> Upload:
        if deck not in self._decks:
            raise say.error("web.deck_gone")
        return self._decks[deck]


def _game_view(game: GameKind) -> dict[str, object]:
    modes = {
        name: {
            "least": mode.players[0],
            "most": mode.players[-1],
            "secrets": mode.secrets,
            "groups": mode.groups,
            "groups_option": mode.groups_option,
            "count_option": mode.count_option,
            "smallest_team": mode.smallest_team,
        }
        for name, mode in game.modes.items()
    }
    return {"modes": modes, "marks": list(game.form.marks)}


def _saved_view(game: unfinished.Unfinished) -> dict[str, object]:
    """In each language, since the page's can change."""
    words = {code: [game.title(Catalogue(code)), game.details(Catalogue(code))] for code in LANGUAGES}
    return {"number": game.number, "words": words, "fault": game.fault}


def _outline(setup: Setup | None) -> dict[str, object] | None:
    return (
        {"game": setup.game, "mode": setup.mode, "players": setup.players, "teams": setup.teams}
        if setup
        else None
    )
