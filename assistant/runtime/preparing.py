"""From what people ask for to a game that is dealt and ready, and the memory of the cards it shows."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from assistant.announcer.catalogue import Catalogue
from assistant.decks.cards import Deal
from assistant.decks.dealing import deal
from assistant.decks.editions import WhichEditionError, edition_on_the_table, was_printed
from assistant.decks.formats import printing_of
from assistant.decks.own import heard_deck
from assistant.decks.reading import Upload, load_decks, located
from assistant.decks.seen import load_seen, remember
from assistant.languages.language import Language
from assistant.languages.names import for_player
from assistant.rules.checks import check_playing
from assistant.rules.registry import GAMES
from assistant.rules.setup import Setup, those_named
from assistant.runtime.keeping import keep_heard
from assistant.runtime.loop import GameLoop
from assistant.runtime.practising import note_played
from assistant.runtime.updates import Update
from assistant.settings import Settings
from assistant.settings.rules import names_in


@dataclass(frozen=True)
class Request:
    """Whatever is left empty takes its default. With no `seed`, cards not seen before come first.

    `edition` is the four digits of the printed set on the table, and makes the game one with printed cards.
    `named` are those whom an option names for this one game: unlike in the settings, they must be playing.
    `notify` is told of the decks' faulty rows, which are left out, and of settings that name nobody here.
    """

    game: str
    mode: str = ""
    players: tuple[str, ...] = ()
    teams: tuple[tuple[str, ...], ...] = ()
    decks: tuple[Path | Upload, ...] = ()
    seed: int | None = None
    in_order: bool = False
    turns: int | None = None
    box: bool = False
    unattended: bool = False
    edition: int | None = None
    named: tuple[str, ...] = ()
    notify: Callable[[str], None] = field(default=lambda _: None, compare=False)


def prepare(request: Request, settings: Settings) -> Setup:
    """Raises WhichEditionError if the cards are printed, and several sets could be meant."""
    if request.edition is not None:
        settings = settings.overridden({"rules.printed": True})
    game, language = GAMES[request.game], settings.spoken_language
    decks = (located(deck, language) if isinstance(deck, Path) else deck for deck in request.decks)
    request, mode = replace(request, decks=tuple(decks)), request.mode or game.default_mode
    players = request.players or tuple(player for team in request.teams for player in team)
    fewest = game.modes[mode].fewest(game.modes[mode].team_count(settings.rules))
    players = players or Catalogue(language).texts("default_names")[:fewest]
    check_playing(request.named, players)
    _warn_of_strangers(request, settings, players)
    extra = settings.rules.extra_seconds
    extra = extra | {player: seconds for player in players if (seconds := for_player(extra, player, 0))}
    # A recording is ruled the same way each time.
    seed = request.seed if request.seed is not None else 0 if request.unattended else secrets.randbelow(10**9)
    cards = _from_box(request, language) if request.box else _dealt(request, settings, seed)
    return Setup(
        game=request.game,
        mode=mode,
        players=players,
        seed=seed,
        language=language,
        turns=request.turns,
        box=request.box,
        options=settings.rules.model_copy(update={"extra_seconds": extra}),
        deal=cards,
        teams=request.teams,
        in_order=request.in_order,
        unattended=request.unattended,
    )


def _warn_of_strangers(request: Request, settings: Settings, players: tuple[str, ...]) -> None:
    """They may be away today, but a misspelt name would cost somebody their extra time in silence."""
    for section in (settings.table, settings.rules, settings.rules.value(request.game)):
        for key, name in names_in(section):
            if not those_named(players, [name]):
                request.notify(
                    Catalogue(settings.spoken_language).text("runtime.stranger", setting=key, name=name)
                )


def _from_box(request: Request, language: Language) -> Deal:
    heard, form = heard_deck(request.game, language), GAMES[request.game].deck
    decks = [*request.decks, *[heard] * heard.exists()]
    known: Deal = (
        form.from_box(load_decks(decks, request.game, language, request.notify))
        if decks
        else form.deal_type()
    )
    return known


def _dealt(request: Request, settings: Settings, seed: int) -> Deal:
    game, language, decks = request.game, settings.spoken_language, request.decks
    # A deck that was never printed, played as written, is numbered as written.
    if settings.rules.printed and (
        not request.in_order or request.edition or was_printed(game, language, decks)
    ):
        try:
            paper = edition_on_the_table(game, language, decks, request.edition, request.notify)
        except WhichEditionError as doubt:
            if not (request.unattended and doubt.assumed):
                raise
            paper = doubt.assumed
        playable: Deal = printing_of(game).for_play(paper.deal, language)
        return playable
    deck = load_decks(decks, game, language, request.notify)
    repeatable = request.seed is not None or request.unattended
    return deal(deck, seed, request.in_order, seen=() if repeatable else load_seen())


def remember_cards(game_loop: GameLoop) -> None:
    """From now on, note each card of a recap, so that later games deal it last, and keep a box's."""
    cards = game_loop.setup.deal

    def note(update: Update) -> None:
        if any(effect.type == "keep_heard" for effect in update.effects):
            keep_heard(game_loop)
        if not any(effect.type == "turn_over" for effect in update.effects):
            return
        note_played(game_loop.setup.game)
        shown = [
            (line.opening, line.answer) for item in game_loop.snapshot().view.recap for line in item.lines
        ]
        if entries := [row for row in cards.rows if row.is_among(shown)]:
            remember(entries)

    game_loop.subscribe(note)
