"""The unfinished games: list them, choose one, discard one."""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import datetime

from assistant.announcer.catalogue import Catalogue
from assistant.announcer.wording import side_name
from assistant.decks.cards import Deal
from assistant.errors import ArbitreError
from assistant.languages.messages import say
from assistant.rules.setup import Setup
from assistant.rules.views import SideView
from assistant.runtime.saved import Journal, read_saved
from assistant.runtime.saved_files import Slot, slots


@dataclass(frozen=True)
class Unfinished:
    """A saved game as a list shows it. `setup` has no cards, and is None if there is a `fault`."""

    number: int
    date: datetime
    setup: Setup | None = None
    sides: tuple[SideView, ...] = ()
    begun: bool = True
    set_aside: int = 0
    in_play: bool = False
    fault: str = ""

    @property
    def players(self) -> tuple[str, ...]:
        """Those who were playing when it stopped, in the order in which they came."""
        playing = [player for side in self.sides for player in side.players]
        first = [player for player in (self.setup.players if self.setup else ()) if player in playing]
        return tuple(dict.fromkeys([*first, *playing]))

    def title(self, catalogue: Catalogue) -> str:
        if not self.setup:
            return catalogue.text("saved.unreadable")
        game, mode = self.setup.game, self.setup.mode
        mode_name = catalogue.text(f"mode.{game}.{mode}").lower()
        return catalogue.text(
            "saved.title", game=game.title(), mode=mode_name, players=catalogue.join(self.players)
        )

    def details(self, catalogue: Catalogue) -> str:
        """The score, the date and anything amiss, as sentences."""
        date = self.date
        month = catalogue.texts("saved.months")[date.month - 1]
        sentences = [
            self.setup and (self._score(catalogue) if self.begun else catalogue.text("saved.not_begun")),
            catalogue.text(
                "saved.date", count=date.day, month=month, year=date.year, hour=date.hour, minute=date.minute
            ),
            self.set_aside and catalogue.text("saved.damaged", count=self.set_aside),
            self.in_play and catalogue.text("saved.in_play"),
        ]
        return " ".join(sentence for sentence in sentences if sentence)

    def _score(self, catalogue: Catalogue) -> str:
        if len(self.sides) == 1:
            return catalogue.text("say.score", scores=self.sides[0].score)
        scores = (
            catalogue.text(
                "say.side_score", side=side_name(side.team, side.players, catalogue), score=side.score
            )
            for side in sorted(self.sides, key=lambda side: -side.score)
        )
        return catalogue.text("say.score", scores=catalogue.text("list.separator").join(scores))


def unfinished_games() -> list[Unfinished]:
    """The one played last comes first, and those left before their first move come last."""
    return sorted(_each_game(), key=lambda game: not game.begun)


def on_offer() -> tuple[Unfinished, ...]:
    """Those worth asking about before a new game."""
    return tuple(game for game in _each_game() if game.begun and not game.in_play)


def reopen(number: int | None = None) -> Journal | None:
    """That game, or else the first listed that nobody is playing. Close it, if it is not to be played."""
    if number is None:
        empty = []
        for game in (game for game in _each_game() if not game.in_play):
            if game.begun:
                return reopen(game.number)
            empty.append(game)
        return reopen(empty[0].number) if empty else None
    slot = _taken(number)
    try:
        return Journal(read_saved(slot.path), slot)
    except ArbitreError:
        slot.close()
        raise


def find(number: int) -> Unfinished:
    with closing(_taken(number)) as slot:
        return _summary(slot)


def discard(game: Unfinished) -> None:
    """For good, unless it has changed since it was listed."""
    with closing(_taken(game.number)) as slot:
        try:
            if _date(slot) != game.date:
                raise say.error("saved.played_since", number=game.number)
            slot.remove()
        except OSError as error:
            raise say.error("files.cannot_remove", path=slot.path, reason=error) from None


def _taken(number: int) -> Slot:
    slot = next((slot for slot in slots() if slot.number == number), None)
    if slot is None:
        raise say.error("saved.absent", number=number)
    if not slot.take():
        raise say.error("saved.in_play", number=number)
    return slot


def _each_game() -> Iterator[Unfinished]:
    for slot in slots():
        free = slot.take()
        slot.close()
        with suppress(FileNotFoundError):  # It has just ended, in another window.
            yield replace(_summary(slot), in_play=not free)


def _summary(slot: Slot) -> Unfinished:
    date = _date(slot)
    try:
        saved = read_saved(slot.path)
        sides = saved.replayed().table_view(saved.at).sides
    except ArbitreError as error:
        return Unfinished(slot.number, date, fault=str(error))
    return Unfinished(
        slot.number, date, replace(saved.setup, deal=Deal()), sides, saved.begun, saved.set_aside
    )


def _date(slot: Slot) -> datetime:
    return datetime.fromtimestamp(slot.path.stat().st_mtime).astimezone()
